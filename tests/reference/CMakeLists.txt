tickcheck_tests(reference_tests tickcheck::reference)
