tickcheck_harness_library(tickcheck_engine_isolated)
target_link_libraries(tickcheck_engine_isolated PUBLIC tickcheck::properties
                                                PRIVATE tickcheck_engine_process tickcheck_formats fmt::fmt)
