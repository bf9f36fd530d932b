# The fuzzer of an ordinary build, which does most of the searching. It links the harness as the program does, and a
# second copy of our engines that reports coverage and has the reference's assertions on. Of clang, it needs only
# libFuzzer's archive.
file(GLOB archives /usr/lib/llvm-*/lib/clang/*/lib/linux/libclang_rt.fuzzer_no_main-${CMAKE_SYSTEM_PROCESSOR}.a
     /usr/lib*/clang/*/lib/linux/libclang_rt.fuzzer_no_main-${CMAKE_SYSTEM_PROCESSOR}.a
     /usr/lib*/clang/*/lib/${CMAKE_SYSTEM_PROCESSOR}-*/libclang_rt.fuzzer_no_main.a)
list(SORT archives COMPARE NATURAL)
list(POP_BACK archives libfuzzer)
if(NOT libfuzzer OR NOT CMAKE_CXX_COMPILER_ID MATCHES "^(GNU|Clang)$")
  message(STATUS "tickcheck: no tickcheck_fuzz, since libFuzzer was not found")
  return()
endif()

# As objects, these take the place of the libraries' own.
set(invariants_sources ${reference_sources})
list(FILTER invariants_sources INCLUDE REGEX /invariants.cpp$)
list(REMOVE_ITEM reference_sources ${invariants_sources})
get_target_property(samples_sources tickcheck_samples SOURCES)
foreach(part IN ITEMS reference invariants samples)
  set(target tickcheck_covered_${part})
  add_library(${target} OBJECT EXCLUDE_FROM_ALL ${${part}_sources})
  tickcheck_target_defaults(${target})
  set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endforeach()
foreach(target IN ITEMS tickcheck_covered_reference tickcheck_covered_invariants)
  target_compile_definitions(${target} PRIVATE TICKCHECK_ASSERTIONS=1)
  target_include_directories(${target} PRIVATE $<TARGET_PROPERTY:tickcheck_reference,INCLUDE_DIRECTORIES>)
endforeach()
target_include_directories(tickcheck_covered_samples PRIVATE $<TARGET_PROPERTY:tickcheck_samples,INCLUDE_DIRECTORIES>)
# The checks of invariants report none: theirs guides nothing, and was a third of all.
tickcheck_report_coverage(tickcheck_covered_reference)
tickcheck_report_coverage(tickcheck_covered_samples)
set_target_properties(tickcheck_covered_samples PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS samples_sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME group)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()

tickcheck_builtin_fuzzer(tickcheck_fuzz)
target_link_libraries(tickcheck_fuzz PRIVATE tickcheck_covered_reference tickcheck_covered_invariants
                                             tickcheck_covered_samples tickcheck_fuzz_driver
                                             ${libfuzzer} ${CMAKE_THREAD_LIBS_INIT} ${CMAKE_DL_LIBS})
target_sources(tickcheck_fuzz PRIVATE main/comparisons.cpp)
foreach(hook IN ITEMS cmp1 cmp2 cmp4 cmp8 const_cmp1 const_cmp2 const_cmp4 const_cmp8 switch)
  target_link_options(tickcheck_fuzz PRIVATE LINKER:--wrap=__sanitizer_cov_trace_${hook})
endforeach()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  target_sources(tickcheck_fuzz PRIVATE main/gcc_coverage.cpp)
  target_link_options(tickcheck_fuzz PRIVATE LINKER:--wrap=__sanitizer_cov_trace_pc)
endif()
