tickcheck_tests(policy_table_tests tickcheck::properties tickcheck::reference tickcheck_catalog
                tickcheck_engine_reference tickcheck_formats)
target_compile_definitions(policy_table_tests PRIVATE TIME_PAGE="${PROJECT_SOURCE_DIR}/docs/time.md")
