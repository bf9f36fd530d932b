tickcheck_harness_library(tickcheck_viewer)
target_link_libraries(tickcheck_viewer PUBLIC tickcheck_model)
target_link_libraries(tickcheck_viewer PRIVATE tickcheck_checks tickcheck_formats tickcheck_loops tickcheck_report)
target_link_libraries(tickcheck_viewer PRIVATE tickcheck_survey fmt::fmt)

file(GLOB web_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/web web/*.js web/*.css web/*.html)
tickcheck_embed_files(tickcheck_viewer web_file ${CMAKE_CURRENT_SOURCE_DIR}/web ${web_files})
