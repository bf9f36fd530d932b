option(TICKCHECK_ASSERTIONS "Check the reference's invariants as it runs, which is slow" OFF)

file(GLOB sources CONFIGURE_DEPENDS base/*.cpp broadphase/*.cpp world/*.cpp collision/*.cpp collision/*/*.cpp
     systems/*.cpp pipeline/*.cpp api/*.cpp snapshot/*.cpp time/*.cpp)
add_library(tickcheck_reference STATIC ${sources})
add_library(tickcheck::reference ALIAS tickcheck_reference)
tickcheck_target_defaults(tickcheck_reference)
target_include_directories(tickcheck_reference PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                               PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(tickcheck_reference PRIVATE TICKCHECK_ASSERTIONS=$<BOOL:${TICKCHECK_ASSERTIONS}>)
# At -O2, g++ leaves most loops over the two axes as loops.
target_compile_options(tickcheck_reference PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fpeel-loops>)
# The flag and not the imported target, so that an installed copy needs no other package.
find_package(Threads REQUIRED)
target_link_libraries(tickcheck_reference PRIVATE ${CMAKE_THREAD_LIBS_INIT})
set_target_properties(tickcheck_reference PROPERTIES EXPORT_NAME reference)

if(PROJECT_IS_TOP_LEVEL AND EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/examples/CMakeLists.txt)
  add_subdirectory(examples)
endif()
