find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
include(GoogleTest)

# tickcheck_tests(TARGET FOLDERS folder... USES library...)
# A test program. Suites named Full* run only under `./run test --full`.
function(tickcheck_tests target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;USES")
  tickcheck_program(${target} USES ${arg_USES})
  tickcheck_add_folders(${target} ${arg_FOLDERS})
  # Optimising assertions takes far longer than running them.
  target_compile_options(${target} PRIVATE -O0)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(${target} PRIVATE PROJECT_FOLDER="${PROJECT_SOURCE_DIR}"
                                               PROGRAMS_FOLDER="$<TARGET_FILE_DIR:tickcheck>")
  target_link_libraries(${target} PRIVATE fmt::fmt nlohmann_json::nlohmann_json GTest::gmock GTest::gtest_main)
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES TEST_FILTER "-Full*")
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES TEST_FILTER "Full*"
                       PROPERTIES LABELS full TIMEOUT 3600)
endfunction()

tickcheck_library(correct_engines FOLDERS correct_engines USES model)
tickcheck_program(castle USES support)
tickcheck_add_folders(castle castle)
target_link_libraries(castle PRIVATE fmt::fmt)

add_subdirectory(reference)
add_subdirectory(properties)
add_subdirectory(fuzz)
add_subdirectory(package)

if(TARGET tickcheck_bench)
  tickcheck_tests(bench_tests FOLDERS bench USES benchmarks)
  target_include_directories(bench_tests PRIVATE ${PROJECT_SOURCE_DIR}/bench)
  add_dependencies(bench_tests tickcheck_bench)
endif()

add_test(NAME Layout COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/layout_test.py)
