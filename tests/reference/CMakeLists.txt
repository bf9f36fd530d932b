tickcheck_tests(reference_tests tickcheck::reference)
target_compile_definitions(reference_tests PRIVATE SNAPSHOT_FILE="${CMAKE_CURRENT_SOURCE_DIR}/version_1.snapshot")
target_include_directories(reference_tests PRIVATE ${PROJECT_SOURCE_DIR}/reference)
