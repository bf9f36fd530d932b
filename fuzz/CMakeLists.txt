include(fuzzer.cmake)
find_package(fmt REQUIRED)

add_subdirectory(targets)

if(TICKCHECK_FUZZER)
  foreach(subject IN ITEMS reference engine_textbook engine_mutant formats)
    tickcheck_report_coverage(tickcheck_${subject})
  endforeach()
endif()
