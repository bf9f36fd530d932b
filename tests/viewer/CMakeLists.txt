find_package(nlohmann_json REQUIRED)

tickcheck_tests(viewer_tests tickcheck_viewer tickcheck_campaign tickcheck_cli tickcheck_builtin_engines tickcheck_formats
                nlohmann_json::nlohmann_json)

add_test(NAME FullBrowser COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/browser/run.sh $<TARGET_FILE:tickcheck>
                                  ${CMAKE_CURRENT_BINARY_DIR}/browser)
set_tests_properties(FullBrowser PROPERTIES LABELS full TIMEOUT 1200)
