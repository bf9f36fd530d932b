find_package(CLI11 REQUIRED)

tickcheck_harness_library(tickcheck_cli)
target_link_libraries(tickcheck_cli PUBLIC tickcheck_catalog tickcheck_report tickcheck::properties)
target_link_libraries(tickcheck_cli PRIVATE tickcheck_survey)
target_link_libraries(tickcheck_cli PRIVATE tickcheck_engine_process tickcheck_engine_isolated tickcheck_doctor
                                            tickcheck_starters)
target_link_libraries(tickcheck_cli PRIVATE tickcheck_formats $<BUILD_INTERFACE:CLI11::CLI11> fmt::fmt)
target_link_libraries(tickcheck_cli PRIVATE tickcheck_loops tickcheck_viewer)
target_link_libraries(tickcheck_cli PRIVATE tickcheck_import)
target_link_libraries(tickcheck_cli PRIVATE tickcheck_campaign)
set_source_files_properties(program.cpp PROPERTIES COMPILE_DEFINITIONS TICKCHECK_VERSION="${PROJECT_VERSION}")
# CLI11 takes longer to optimise than all the commands together, and runs once.
set_source_files_properties(flags.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(tickcheck main/main.cpp)
tickcheck_target_defaults(tickcheck)
target_include_directories(tickcheck PRIVATE ${PROJECT_SOURCE_DIR}/properties)
target_link_libraries(tickcheck PRIVATE tickcheck_cli tickcheck_builtin_engines)
