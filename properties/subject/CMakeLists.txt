include(add_engine.cmake)

tickcheck_harness_library(tickcheck_subject)
add_library(tickcheck::subject ALIAS tickcheck_subject)
target_link_libraries(tickcheck_subject PUBLIC tickcheck_catalog tickcheck::properties
                                        PRIVATE tickcheck_engine_isolated tickcheck_formats tickcheck_report)

# A library that holds the `main` of one of a user's programs.
function(tickcheck_subject_main kind)
  set(target tickcheck_${kind}_main)
  add_library(${target} STATIC mains/${kind}_main.cpp)
  add_library(tickcheck::${kind}_main ALIAS ${target})
  tickcheck_target_defaults(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/properties)
  target_link_libraries(${target} PUBLIC tickcheck_subject PRIVATE ${ARGN})
endfunction()

tickcheck_subject_main(check tickcheck_cli)
tickcheck_subject_main(fuzz tickcheck_fuzz_driver)
target_include_directories(tickcheck_fuzz_main PRIVATE ${PROJECT_SOURCE_DIR}/fuzz)
if(TARGET tickcheck_bench_program)
  tickcheck_subject_main(bench tickcheck_bench_program)
endif()
