tickcheck_harness_library(tickcheck_model)
target_include_directories(tickcheck_model PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/properties/include>)
target_link_libraries(tickcheck_model PRIVATE fmt::fmt)
