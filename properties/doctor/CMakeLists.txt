tickcheck_harness_library(tickcheck_doctor)
target_link_libraries(tickcheck_doctor PUBLIC tickcheck_model PRIVATE tickcheck::properties fmt::fmt)
