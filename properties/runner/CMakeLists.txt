find_package(rapidcheck REQUIRED)

tickcheck_harness_library(tickcheck_properties)
add_library(tickcheck::properties ALIAS tickcheck_properties)
target_link_libraries(tickcheck_properties PUBLIC tickcheck_checks rapidcheck PRIVATE fmt::fmt)
