tickcheck_tests(check_tests tickcheck::properties)
