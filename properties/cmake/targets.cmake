# What every target of ours has in common. All of it is private, so none of it reaches a consumer.
function(tickcheck_target_defaults target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  if(NOT CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    return()
  endif()
  # Fused multiply-adds would make one seed give other cases on other processors.
  target_compile_options(${target} PRIVATE -ffp-contract=off)
  if(TICKCHECK_WARNINGS)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion
                                             -Wno-missing-field-initializers -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)
  endif()
  if(TICKCHECK_WERROR)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
endfunction()

# Adds the .cpp files of each folder. In a unity build, a folder is compiled as one file.
function(tickcheck_add_folders target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(folder IN LISTS ARGN)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    string(MAKE_C_IDENTIFIER ${folder} group)
    target_sources(${target} PRIVATE ${sources})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# tickcheck_library(NAME FOLDERS folder... [USES target...] [PACKAGES target...])
# The static library tickcheck_NAME. USES are ours, and PACKAGES are other people's.
function(tickcheck_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;USES;PACKAGES")
  set(target tickcheck_${name})
  add_library(${target} STATIC)
  add_library(tickcheck::${name} ALIAS ${target})
  tickcheck_target_defaults(${target})
  tickcheck_add_folders(${target} ${arg_FOLDERS})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/properties/include>
                                       PRIVATE ${PROJECT_SOURCE_DIR}/properties ${CMAKE_CURRENT_SOURCE_DIR})
  list(TRANSFORM arg_USES PREPEND tickcheck_)
  target_link_libraries(${target} PUBLIC ${arg_USES} PRIVATE ${arg_PACKAGES} fmt::fmt)
endfunction()

# tickcheck_program(TARGET SOURCES file... [USES target...])
function(tickcheck_program target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
  add_executable(${target} ${arg_SOURCES})
  tickcheck_target_defaults(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/properties ${CMAKE_CURRENT_SOURCE_DIR})
  list(TRANSFORM arg_USES PREPEND tickcheck_)
  target_link_libraries(${target} PRIVATE ${arg_USES})
endfunction()

# A library that holds only the `main` of one of the programs that tickcheck_add_engine makes for a user.
function(tickcheck_subject_main name source)
  tickcheck_library(${name} USES ${ARGN})
  target_sources(tickcheck_${name} PRIVATE ${source})
endfunction()
