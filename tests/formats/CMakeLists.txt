find_package(nlohmann_json REQUIRED)

tickcheck_tests(formats_tests tickcheck_formats nlohmann_json::nlohmann_json)
target_compile_definitions(formats_tests PRIVATE FORMAT_FILES="${CMAKE_CURRENT_SOURCE_DIR}/files/")
