tickcheck_tests(time_tests tickcheck::reference)
