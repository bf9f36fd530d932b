find_package(nlohmann_json REQUIRED)

tickcheck_tests(process_tests tickcheck_cli tickcheck_builtin_engines tickcheck_correct_engines tickcheck_doctor
                tickcheck_engine_process nlohmann_json::nlohmann_json)
target_compile_definitions(process_tests PRIVATE TICKCHECK_PROGRAM="$<TARGET_FILE:tickcheck>"
                                                 PROCESS_TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
add_dependencies(process_tests tickcheck)
