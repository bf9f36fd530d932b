# As a project that adds us as a subdirectory has it. CTest also gets a case for each property.
tickcheck_add_engine(boxes SOURCES engine/boxes.cpp)
tickcheck_target_defaults(boxes_engine)

add_test(NAME RunScript COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run_script_test.sh ${PROJECT_SOURCE_DIR}/run)
add_test(NAME Package.warnings COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/warnings_test.py ${CMAKE_CXX_COMPILER})

function(tickcheck_package_test name)
  add_test(NAME Package.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package_test.sh ${name} ${PROJECT_SOURCE_DIR}
                                        ${PROJECT_BINARY_DIR})
endfunction()

tickcheck_package_test(own_engine)
if(TICKCHECK_INSTALL)
  foreach(name IN ITEMS installed packages fetched installed_harness fetched_harness)
    tickcheck_package_test(${name})
    # Installing writes a manifest in the build folder.
    set_tests_properties(Package.${name} PROPERTIES LABELS full TIMEOUT 3600 RESOURCE_LOCK build_folder)
  endforeach()
  if(TARGET tickcheck_fuzz)
    add_test(NAME FullPackage.fuzzer COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package_test.sh fuzzer ${PROJECT_SOURCE_DIR}
                                             ${PROJECT_BINARY_DIR})
    set_tests_properties(FullPackage.fuzzer PROPERTIES LABELS full TIMEOUT 600 RESOURCE_LOCK build_folder)
  endif()
endif()
