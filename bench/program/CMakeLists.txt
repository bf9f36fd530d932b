tickcheck_bench_library(tickcheck_bench_program)
target_link_libraries(tickcheck_bench_program PUBLIC tickcheck_catalog)
target_link_libraries(tickcheck_bench_program PRIVATE
  tickcheck_bench_measure
  tickcheck_bench_results
  tickcheck_formats
  tickcheck_report
  benchmark::benchmark
)
