find_package(benchmark QUIET)
if(NOT benchmark_FOUND)
  return()
endif()

tickcheck_library(benchmarks FOLDERS scenes measure results program USES app recording PACKAGES benchmark::benchmark)
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
string(STRIP "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}}" flags)
configure_file(program/build.hpp.in build.hpp ESCAPE_QUOTES)
target_include_directories(tickcheck_benchmarks PRIVATE ${CMAKE_CURRENT_BINARY_DIR} ${PROJECT_SOURCE_DIR}/fuzz)

tickcheck_program(tickcheck_bench SOURCES main/tickcheck_bench.cpp USES benchmarks engines)
tickcheck_subject_main(bench_main main/subject.cpp benchmarks)
