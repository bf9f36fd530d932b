include(fuzzer.cmake)
find_package(fmt REQUIRED)

add_subdirectory(targets)
add_subdirectory(driver)

if(NOT TICKCHECK_FUZZER)
  return()
endif()

foreach(subject IN ITEMS reference engine_textbook engine_mutant formats level tiled ldtk capture import)
  tickcheck_report_coverage(tickcheck_${subject})
endforeach()

# A fuzzer of the built-in engines. It looks for its seeds beside itself.
function(tickcheck_builtin_fuzzer target)
  add_executable(${target} ${ARGN} main.cpp)
  tickcheck_target_defaults(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/properties ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${target} PRIVATE tickcheck_builtin_engines)
  tickcheck_link_fuzzer(${target})
  add_custom_command(TARGET ${target} POST_BUILD VERBATIM
                     COMMAND ${CMAKE_COMMAND} -E create_symlink ${CMAKE_CURRENT_SOURCE_DIR}/seeds $<TARGET_FILE:${target}>.seeds)
endfunction()

tickcheck_builtin_fuzzer(tickcheck_fuzz)

# For `./run coverage`. Its own copy of the reference, which counts branches, takes the place of the library's.
get_target_property(reference_sources tickcheck_reference SOURCES)
add_library(tickcheck_counted_reference OBJECT EXCLUDE_FROM_ALL ${reference_sources})
target_compile_features(tickcheck_counted_reference PRIVATE cxx_std_20)
target_include_directories(tickcheck_counted_reference PRIVATE $<TARGET_PROPERTY:tickcheck_reference,INCLUDE_DIRECTORIES>)
target_compile_options(tickcheck_counted_reference PRIVATE -O0 -fno-sanitize=all -fprofile-instr-generate -fcoverage-mapping)
tickcheck_builtin_fuzzer(tickcheck_coverage EXCLUDE_FROM_ALL $<TARGET_OBJECTS:tickcheck_counted_reference>)
target_link_options(tickcheck_coverage PRIVATE -fprofile-instr-generate)
