tickcheck_harness_library(tickcheck_fuzz_targets)
target_include_directories(tickcheck_fuzz_targets PRIVATE ${PROJECT_SOURCE_DIR}/fuzz ${PROJECT_SOURCE_DIR}/reference)
target_link_libraries(tickcheck_fuzz_targets PUBLIC tickcheck_campaign)
target_link_libraries(tickcheck_fuzz_targets PRIVATE
  tickcheck::reference
  tickcheck_catalog
  tickcheck_engine_reference
  tickcheck_formats
  tickcheck_import
  fmt::fmt
)
