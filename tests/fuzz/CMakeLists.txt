tickcheck_tests(fuzz_tests FOLDERS . USES fuzz_driver engines correct_engines)
target_include_directories(fuzz_tests PRIVATE ${PROJECT_SOURCE_DIR}/fuzz)

# Real campaigns need the fuzzers of the `sanitize` build. That build runs the short ones, and `--full` all.
set(campaigns python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/campaign_test.py)
if(TICKCHECK_FUZZER)
  tickcheck_program(faulty_fuzz SOURCES faulty/faulty.cpp USES samples)
  target_include_directories(faulty_fuzz PRIVATE ${PROJECT_SOURCE_DIR}/fuzz)
  tickcheck_link_fuzzer(faulty_fuzz)
  add_test(NAME Campaigns COMMAND ${campaigns} Short)
else()
  foreach(suite IN ITEMS Short Faults Endings Commands Verdicts TwoFuzzers Hosts)
    add_test(NAME FullCampaigns.${suite} COMMAND ${campaigns} ${suite})
    set_tests_properties(FullCampaigns.${suite} PROPERTIES LABELS full TIMEOUT 900)
  endforeach()
endif()

get_directory_property(campaign_tests TESTS)
set_tests_properties(${campaign_tests} PROPERTIES ENVIRONMENT
                     "PROGRAM=$<TARGET_FILE:tickcheck>;FUZZERS=${PROJECT_BINARY_DIR}/../sanitize/bin")
