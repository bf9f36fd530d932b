tickcheck_tests(real_engine_tests tickcheck_builtin_engines tickcheck_engine_npm tickcheck_engine_process
                tickcheck_formats tickcheck::properties)
