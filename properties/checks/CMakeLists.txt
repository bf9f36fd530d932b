# No engine is linked here: a judge that shared an engine's geometry would share its bugs.
tickcheck_harness_library(tickcheck_checks)
file(GLOB judging CONFIGURE_DEPENDS judging/*.cpp)
target_sources(tickcheck_checks PRIVATE ${judging})
target_link_libraries(tickcheck_checks PUBLIC tickcheck_generate PRIVATE fmt::fmt)
