# Box2D 3 names its target as 2.4 does. An imported target is seen only in the folder that found it, so it has its own.
find_package(box2d3 3.1 QUIET NAMES box2d)
if(NOT box2d3_FOUND)
  return()
endif()

get_target_property(builds box2d::box2d IMPORTED_CONFIGURATIONS)
list(FILTER builds INCLUDE REGEX "^REL")
if(NOT builds)
  string(APPEND box2d3_VERSION " (debug build)")
endif()
add_library(tickcheck_box2d3 INTERFACE)
target_link_libraries(tickcheck_box2d3 INTERFACE box2d::box2d)
target_link_libraries(tickcheck_engines PRIVATE $<LINK_ONLY:tickcheck_box2d3>)
target_link_libraries(tickcheck_engine_box2d3_native PRIVATE tickcheck_box2d3)
target_compile_definitions(tickcheck_engine_box2d3_native PRIVATE TICKCHECK_HAS_LIBRARY
  TICKCHECK_BOX2D3_VERSION="${box2d3_VERSION}")
