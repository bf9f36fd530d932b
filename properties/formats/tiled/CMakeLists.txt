find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)

tickcheck_harness_library(tickcheck_tiled)
target_link_libraries(tickcheck_tiled PUBLIC tickcheck_level)
target_link_libraries(tickcheck_tiled PRIVATE pugixml::pugixml ZLIB::ZLIB zstd::libzstd_shared fmt::fmt)
