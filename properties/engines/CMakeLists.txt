# Several libraries, so that a user's programs link no engine of ours that they do not need.
tickcheck_library(host FOLDERS host USES runner formats)
tickcheck_library(recording FOLDERS reference USES host reference)
tickcheck_library(samples FOLDERS samples/textbook samples/mutant plain ${PROJECT_SOURCE_DIR}/reference/plain USES model)
target_include_directories(tickcheck_samples PRIVATE ${PROJECT_SOURCE_DIR}/reference ${PROJECT_SOURCE_DIR}/reference/include)

tickcheck_library(engines USES recording samples)
target_sources(tickcheck_engines PRIVATE builtin.cpp libraries/adapter.cpp libraries/godot.cpp libraries/npm.cpp libraries/touches.cpp)

# The adapter libraries/NAME.cpp. Without TICKCHECK_HAS_LIBRARY, it lists its engine as not set up.
function(tickcheck_optional_engine name)
  add_library(tickcheck_engine_${name} OBJECT libraries/${name}.cpp)
  tickcheck_target_defaults(tickcheck_engine_${name})
  target_include_directories(tickcheck_engine_${name} PRIVATE .. ../include)
  target_sources(tickcheck_engines PRIVATE $<TARGET_OBJECTS:tickcheck_engine_${name}>)
endfunction()

# For a library with no usable CMake package. Nothing is cached, so that a library may come and go.
function(tickcheck_find_engine name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "HEADER;FOLDER" "LIBRARIES")
  tickcheck_optional_engine(${name})
  find_path(headers ${arg_HEADER} PATH_SUFFIXES ${arg_FOLDER} NO_CACHE)
  foreach(library IN LISTS arg_LIBRARIES)
    find_library(path_of_${library} ${library} NO_CACHE)
    if(NOT headers OR NOT path_of_${library})
      return()
    endif()
    list(APPEND paths ${path_of_${library}})
  endforeach()
  target_include_directories(tickcheck_engine_${name} SYSTEM PRIVATE ${headers})
  target_compile_definitions(tickcheck_engine_${name} PRIVATE TICKCHECK_HAS_LIBRARY)
  target_link_libraries(tickcheck_engines PRIVATE ${paths})
endfunction()

tickcheck_find_engine(chipmunk HEADER chipmunk/chipmunk.h LIBRARIES chipmunk)
tickcheck_find_engine(bullet HEADER btBulletDynamicsCommon.h FOLDER bullet LIBRARIES BulletDynamics BulletCollision LinearMath)
tickcheck_find_engine(ode HEADER ode/ode.h LIBRARIES ode)

tickcheck_optional_engine(box2d3_native)
add_subdirectory(libraries/box2d3)

tickcheck_optional_engine(box2d)
find_package(box2d 2.4 QUIET)
if(box2d_FOUND)
  target_compile_definitions(tickcheck_engine_box2d PRIVATE TICKCHECK_HAS_LIBRARY TICKCHECK_BOX2D_VERSION="${box2d_VERSION}")
  target_link_libraries(tickcheck_engine_box2d PRIVATE box2d::box2d)
  target_link_libraries(tickcheck_engines PRIVATE box2d::box2d)
endif()

# The program finds the adapters that are scripts relative to itself. From there, Node looks upward and finds build/node_modules.
file(GLOB scripts CONFIGURE_DEPENDS libraries/npm/*.mjs libraries/godot.gd)
set(folder ${PROJECT_BINARY_DIR}/share/tickcheck/engines)
add_custom_command(OUTPUT ${folder}/copied
                   COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
                   COMMAND ${CMAKE_COMMAND} -E copy_if_different ${scripts} ${folder}
                   COMMAND ${CMAKE_COMMAND} -E touch ${folder}/copied
                   DEPENDS ${scripts} COMMENT "Copying the adapters that are scripts" VERBATIM)
target_sources(tickcheck_engines PRIVATE ${folder}/copied)
