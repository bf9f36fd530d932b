tickcheck_tests(support_tests FOLDERS support USES model)
tickcheck_tests(model_tests FOLDERS model USES model)
tickcheck_tests(generate_tests FOLDERS generate USES engines properties)
tickcheck_tests(check_tests FOLDERS checks USES properties)
tickcheck_tests(runner_tests FOLDERS runner USES gtest engines)
tickcheck_tests(formats_tests FOLDERS formats formats/import USES app engines)
tickcheck_tests(engine_tests
  FOLDERS engines engines/host engines/libraries engines/mutant engines/reference engines/textbook
  USES app engines correct_engines)
tickcheck_tests(verdict_tests FOLDERS engines/verdicts USES properties engines correct_engines)
tickcheck_tests(report_tests FOLDERS report report/pages USES app engines)
target_include_directories(report_tests PRIVATE ${PROJECT_SOURCE_DIR}/fuzz)
tickcheck_tests(app_tests FOLDERS app app/compare app/doctor USES app engines correct_engines)
tickcheck_tests(kit_tests FOLDERS app/kits USES app engines)
add_dependencies(kit_tests platformer_headless)
tickcheck_tests(play_tests FOLDERS play USES app engines)
add_dependencies(play_tests tickcheck castle)
add_dependencies(engine_tests tickcheck)
add_dependencies(app_tests tickcheck)

add_test(NAME FullBrowser COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/report/pages/browser/run.sh $<TARGET_FILE:tickcheck>
                                  ${CMAKE_CURRENT_BINARY_DIR}/browser)
add_test(NAME FullFirefox COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/report/pages/browser/run.sh $<TARGET_FILE:tickcheck>
                                  ${CMAKE_CURRENT_BINARY_DIR}/firefox firefox)
set_tests_properties(FullBrowser FullFirefox PROPERTIES LABELS full TIMEOUT 1200)

# `./run test --full` also builds print_cases with clang, in the `sanitize` build.
tickcheck_program(print_cases SOURCES generate/portability/print_cases.cpp USES checks formats)
add_test(NAME FullSameCasesWithEitherCompiler
         COMMAND ${CMAKE_COMMAND} -DOURS=$<TARGET_FILE:print_cases>
                 -DTHEIRS=${PROJECT_BINARY_DIR}/../sanitize/bin/print_cases
                 -P ${CMAKE_CURRENT_SOURCE_DIR}/generate/portability/same_cases.cmake)
set_tests_properties(FullSameCasesWithEitherCompiler PROPERTIES LABELS full TIMEOUT 600)
