cmake_minimum_required(VERSION 3.25)
project(tickcheck VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Finds game-loop faults in any 2D engine, and the smallest world that shows each")

# A project that pulls us in gets the reference alone, which needs no other library.
option(TICKCHECK_HARNESS "Build the properties and the tickcheck program" ${PROJECT_IS_TOP_LEVEL})
option(TICKCHECK_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(TICKCHECK_WARNINGS "Compile with our warnings" ${PROJECT_IS_TOP_LEVEL})
option(TICKCHECK_INSTALL "Add our files to what is installed" ${PROJECT_IS_TOP_LEVEL})
option(TICKCHECK_WERROR "Treat warnings as errors" OFF)
option(TICKCHECK_FUZZER "Build the libFuzzer driver; needs clang and its sanitizers" OFF)

include(properties/cmake/targets.cmake)
include(properties/cmake/embed.cmake)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  # clang 19 blames us for a deprecated call inside the std::stable_sort of libstdc++ 12. g++ still checks our own.
  add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
endif()

add_subdirectory(reference)

if(TICKCHECK_HARNESS)
  find_package(fmt REQUIRED)
  add_subdirectory(properties)
  add_subdirectory(bench)
  add_subdirectory(fuzz)
  if(TICKCHECK_TESTS)
    enable_testing()
    add_subdirectory(tests)
  endif()
endif()

if(TICKCHECK_INSTALL)
  include(properties/cmake/install.cmake)
endif()
