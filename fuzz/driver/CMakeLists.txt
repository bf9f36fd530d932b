tickcheck_harness_library(tickcheck_fuzz_driver)
add_library(tickcheck::fuzz_driver ALIAS tickcheck_fuzz_driver)
target_include_directories(tickcheck_fuzz_driver PRIVATE ${PROJECT_SOURCE_DIR}/fuzz)
target_link_libraries(tickcheck_fuzz_driver PUBLIC tickcheck_cli)
target_link_libraries(tickcheck_fuzz_driver PRIVATE
  tickcheck_campaign
  tickcheck_engine_mutant
  tickcheck_engine_process
  tickcheck_formats
  tickcheck_fuzz_targets
  fmt::fmt
)
