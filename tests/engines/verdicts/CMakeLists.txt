tickcheck_tests(verdict_tests tickcheck::properties tickcheck_formats tickcheck_correct_engines tickcheck_engine_mutant
                tickcheck_engine_textbook tickcheck_engine_box2d)
