find_package(GTest REQUIRED)
find_package(fmt REQUIRED)
include(GoogleTest)

# A test program made of the .cpp files in the current folder. Suites named Full* run only under `./run test --full`.
function(tickcheck_tests target)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${target} ${sources})
  tickcheck_target_defaults(${target})
  # Optimising assertions takes far longer than running them.
  target_compile_options(${target} PRIVATE -O0)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/properties ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${target} PRIVATE ${ARGN} GTest::gmock GTest::gtest_main)
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES TEST_FILTER "-Full*")
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES TEST_FILTER "Full*"
                       PROPERTIES LABELS full TIMEOUT 3600)
endfunction()

add_subdirectory(model)
add_subdirectory(reference)
add_subdirectory(formats)
add_subdirectory(report)
add_subdirectory(engines/textbook)
add_subdirectory(engines/box2d)
add_subdirectory(correct_engines)
add_subdirectory(engines/mutant)
add_subdirectory(time)
add_subdirectory(examples)
add_subdirectory(portability)
