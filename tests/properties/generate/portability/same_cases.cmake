# Compares what print_cases prints in two builds, OURS and THEIRS.
foreach(build OURS THEIRS)
  execute_process(COMMAND ${${build}} OUTPUT_VARIABLE printed COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "\n" ";" lines_${build} "${printed}")
endforeach()

foreach(ours theirs IN ZIP_LISTS lines_OURS lines_THEIRS)
  if(NOT ours STREQUAL theirs)
    message(FATAL_ERROR "One seed gives two cases. Look for an expression that draws from the dice twice.\n"
                        "  ${OURS}: ${ours}\n  ${THEIRS}: ${theirs}")
  endif()
endforeach()
list(LENGTH lines_OURS count)
if(count LESS 1000)
  message(FATAL_ERROR "Only ${count} cases were printed.")
endif()
