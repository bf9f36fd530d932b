find_package(nlohmann_json REQUIRED)

tickcheck_tests(cli_tests tickcheck_cli tickcheck_builtin_engines tickcheck_formats nlohmann_json::nlohmann_json)
target_compile_definitions(cli_tests PRIVATE TICKCHECK_PROGRAM="$<TARGET_FILE:tickcheck>")
add_dependencies(cli_tests tickcheck)

add_test(NAME RunScript COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run_script_test.sh ${PROJECT_SOURCE_DIR}/run)
