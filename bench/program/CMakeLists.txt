tickcheck_bench_library(tickcheck_bench_program)
target_link_libraries(tickcheck_bench_program PUBLIC tickcheck_catalog)
target_link_libraries(tickcheck_bench_program PRIVATE
  tickcheck_bench_measure
  tickcheck_bench_results
  tickcheck_cli
  tickcheck_engine_reference
  tickcheck_formats
  tickcheck_report
  benchmark::benchmark
)

string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
string(STRIP "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}}" flags)
configure_file(build.hpp.in build.hpp ESCAPE_QUOTES)
target_include_directories(tickcheck_bench_program PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
