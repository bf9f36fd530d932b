tickcheck_tests(reference_tests FOLDERS . time USES reference)
target_include_directories(reference_tests PRIVATE ${PROJECT_SOURCE_DIR}/reference)
target_compile_definitions(reference_tests PRIVATE TICKCHECK_ASSERTIONS=$<BOOL:${TICKCHECK_ASSERTIONS}>)

add_subdirectory(examples)

# ThreadSanitizer goes with no other sanitizer, so this builds the reference again, alone.
add_test(NAME Threads.RaceNowhereUnderThreadSanitizer
         COMMAND ${CMAKE_CTEST_COMMAND} --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/threads ${CMAKE_CURRENT_BINARY_DIR}/threads
                 --build-generator Ninja --build-noclean
                 --build-options -DCMAKE_CXX_COMPILER=clang++-19 "-DCMAKE_CXX_FLAGS=-O1 -gline-tables-only -fsanitize=thread"
                                 -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=16
                 --test-command threaded_town)
set_tests_properties(Threads.RaceNowhereUnderThreadSanitizer PROPERTIES LABELS full TIMEOUT 1800)

add_test(NAME Portability.SameHashesFromEveryCompiler
         COMMAND ${CMAKE_COMMAND} -DWORK=${CMAKE_CURRENT_BINARY_DIR}/portability
                 -P ${CMAKE_CURRENT_SOURCE_DIR}/portability/same_hashes.cmake)
set_tests_properties(Portability.SameHashesFromEveryCompiler PROPERTIES LABELS full TIMEOUT 1800)
