tickcheck_harness_library(tickcheck_rigid_body)
target_link_libraries(tickcheck_rigid_body PUBLIC tickcheck_model)

# The adapter in the current folder, for a library with no usable CMake package. If the header or a library is missing,
# TICKCHECK_HAS_LIBRARY is not defined, and the engine is listed as not set up. Nothing is cached, so that a library
# may come and go.
function(tickcheck_rigid_body_engine target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "HEADER;FOLDER" "LIBRARIES")
  tickcheck_harness_library(${target})
  target_link_libraries(${target} PUBLIC tickcheck_model PRIVATE tickcheck_rigid_body)
  find_path(headers ${arg_HEADER} PATH_SUFFIXES ${arg_FOLDER} NO_CACHE)
  foreach(name IN LISTS arg_LIBRARIES)
    find_library(path_of_${name} ${name} NO_CACHE)
    if(NOT headers OR NOT path_of_${name})
      return()
    endif()
    list(APPEND paths ${path_of_${name}})
  endforeach()
  target_include_directories(${target} SYSTEM PRIVATE ${headers})
  target_link_libraries(${target} PRIVATE ${paths})
  target_compile_definitions(${target} PRIVATE TICKCHECK_HAS_LIBRARY)
endfunction()
