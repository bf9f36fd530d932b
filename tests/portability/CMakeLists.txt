add_test(NAME Portability.SameHashesFromEveryCompiler
         COMMAND ${CMAKE_COMMAND} -DWORK=${CMAKE_CURRENT_BINARY_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/same_hashes.cmake)
set_tests_properties(Portability.SameHashesFromEveryCompiler PROPERTIES LABELS full TIMEOUT 1800)
