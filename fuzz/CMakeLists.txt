include(fuzzer.cmake)

# The part that runs in the tickcheck program. It defines what app/fuzzing.hpp declares, so the two link each other.
tickcheck_library(campaign FOLDERS campaign commands USES app)
target_link_libraries(tickcheck_app PRIVATE tickcheck_campaign)
set_target_properties(tickcheck_app PROPERTIES LINK_INTERFACE_MULTIPLICITY 3)

# The part that runs under libFuzzer.
tickcheck_library(fuzz_driver FOLDERS targets search driver USES campaign recording samples)
target_include_directories(tickcheck_fuzz_driver PRIVATE ${PROJECT_SOURCE_DIR}/reference)
tickcheck_subject_main(fuzz_main main/subject.cpp fuzz_driver)

# A fuzzer of the built-in engines. It looks for its seeds beside itself.
function(tickcheck_builtin_fuzzer target)
  tickcheck_program(${target} SOURCES ${ARGN} main/tickcheck_fuzz.cpp USES engines)
  add_custom_command(TARGET ${target} POST_BUILD VERBATIM
                     COMMAND ${CMAKE_COMMAND} -E create_symlink ${CMAKE_CURRENT_SOURCE_DIR}/seeds $<TARGET_FILE:${target}>.seeds)
endfunction()

get_target_property(reference_sources tickcheck_reference SOURCES)

if(NOT TICKCHECK_FUZZER)
  include(optimised_fuzzer.cmake)
  return()
endif()

# The sanitized fuzzer. The readers report coverage only here, since they would slow the talk with an engine's process.
foreach(subject IN ITEMS reference samples)
  tickcheck_report_edges(tickcheck_${subject})
endforeach()
foreach(subject IN ITEMS support formats)
  tickcheck_report_coverage(tickcheck_${subject})
endforeach()
tickcheck_builtin_fuzzer(tickcheck_fuzz)
tickcheck_link_fuzzer(tickcheck_fuzz)

# For `./run coverage`. Its own copy of the reference, which counts branches, takes the place of the library's.
add_library(tickcheck_counted_reference OBJECT EXCLUDE_FROM_ALL ${reference_sources})
target_compile_features(tickcheck_counted_reference PRIVATE cxx_std_20)
target_include_directories(tickcheck_counted_reference PRIVATE $<TARGET_PROPERTY:tickcheck_reference,INCLUDE_DIRECTORIES>)
target_compile_options(tickcheck_counted_reference PRIVATE -O0 -fno-sanitize=all -fprofile-instr-generate -fcoverage-mapping)
tickcheck_builtin_fuzzer(tickcheck_coverage EXCLUDE_FROM_ALL $<TARGET_OBJECTS:tickcheck_counted_reference>)
tickcheck_link_fuzzer(tickcheck_coverage)
target_link_options(tickcheck_coverage PRIVATE -fprofile-instr-generate)
