if(NOT TARGET tickcheck_bench)
  return()
endif()

tickcheck_tests(bench_tests
  tickcheck_bench_program
  tickcheck_bench_measure
  tickcheck_bench_results
  tickcheck_engine_reference
  tickcheck_formats
  tickcheck_report
  fmt::fmt
)
add_dependencies(bench_tests tickcheck_bench)
target_compile_definitions(bench_tests PRIVATE
  BENCH_PROGRAM="$<TARGET_FILE:tickcheck_bench>"
  BENCH_SAVED_RUN="${CMAKE_CURRENT_SOURCE_DIR}/results-1.json"
)
