# GoogleTest is used only in the header, so a user's suite brings its own.
tickcheck_harness_library(tickcheck_gtest)
add_library(tickcheck::gtest ALIAS tickcheck_gtest)
target_link_libraries(tickcheck_gtest PUBLIC tickcheck_properties PRIVATE tickcheck_report tickcheck_formats fmt::fmt)
