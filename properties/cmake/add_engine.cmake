# tickcheck_add_engine(NAME SOURCES file... [LIBRARIES target...])
#
# One of the sources defines tickcheck::subject(). The targets are:
#
#   NAME_check   the tickcheck program, for this engine
#   NAME_tests   a GoogleTest case for each property, known to CTest; needs GoogleTest
#   NAME_bench   the benchmarks; needs Google Benchmark
#   NAME_fuzz    a libFuzzer target, guided by the coverage of the sources; needs clang, and is built only when named
function(tickcheck_add_engine name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
    message(FATAL_ERROR "Usage: tickcheck_add_engine(NAME SOURCES file... [LIBRARIES target...])")
  endif()

  add_library(${name}_engine OBJECT ${arg_SOURCES})
  target_link_libraries(${name}_engine PUBLIC tickcheck::subject ${arg_LIBRARIES})

  _tickcheck_add_program(${name}_check ${name}_engine tickcheck::check_main)
  _tickcheck_add_tests(${name})
  if(TARGET tickcheck::bench_main)
    _tickcheck_add_program(${name}_bench ${name}_engine tickcheck::bench_main)
  else()
    message(STATUS "tickcheck: no ${name}_bench, since Google Benchmark was not found")
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    add_executable(${name}_fuzz EXCLUDE_FROM_ALL ${arg_SOURCES})
    target_link_libraries(${name}_fuzz PRIVATE tickcheck::fuzz_main ${arg_LIBRARIES})
    tickcheck_report_coverage(${name}_fuzz)
    tickcheck_link_fuzzer(${name}_fuzz)
  else()
    message(STATUS "tickcheck: no ${name}_fuzz, since libFuzzer needs clang")
  endif()
endfunction()

function(_tickcheck_add_program program engine main)
  add_executable(${program})
  target_link_libraries(${program} PRIVATE ${engine} ${main})
endfunction()

function(_tickcheck_add_tests name)
  if(NOT TARGET GTest::gtest)
    find_package(GTest QUIET)
  endif()
  if(NOT TARGET GTest::gtest)
    message(STATUS "tickcheck: no ${name}_tests, since GoogleTest was not found")
    return()
  endif()
  add_executable(${name}_tests ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/tests_main.cpp)
  string(MAKE_C_IDENTIFIER ${name} suite)
  target_compile_definitions(${name}_tests PRIVATE TICKCHECK_SUITE="${suite}")
  target_link_libraries(${name}_tests PRIVATE ${name}_engine tickcheck::gtest GTest::gtest)
  include(GoogleTest)
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()
