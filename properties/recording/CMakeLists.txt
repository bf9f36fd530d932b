tickcheck_harness_library(tickcheck_recording)
add_library(tickcheck::recording ALIAS tickcheck_recording)
set_target_properties(tickcheck_recording PROPERTIES EXPORT_NAME recording)
target_link_libraries(tickcheck_recording PUBLIC tickcheck_model tickcheck::reference
                                          PRIVATE tickcheck_catalog tickcheck_engine_reference tickcheck_formats)
