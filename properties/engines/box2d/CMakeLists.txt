find_package(box2d 2.4 QUIET)

tickcheck_harness_library(tickcheck_engine_box2d)
target_link_libraries(tickcheck_engine_box2d PUBLIC tickcheck_model PRIVATE tickcheck_rigid_body)
if(box2d_FOUND)
  target_link_libraries(tickcheck_engine_box2d PRIVATE box2d::box2d)
  # Without this, the engine is listed as not set up.
  target_compile_definitions(tickcheck_engine_box2d PRIVATE TICKCHECK_BOX2D_VERSION="${box2d_VERSION}")
endif()
