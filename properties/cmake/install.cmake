# Installing and packaging. The libraries of the harness, and the packages that they need, are found by following the
# links of a few roots, so a new library needs no line here.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/tickcheck)
set(installed_targets "")

# Installs the roots and the libraries of ours that they link, as the export set `group`. Sets `group`_packages.
function(tickcheck_install_group group component)
  set(pending ${ARGN})
  set(packages "")
  while(pending)
    list(POP_FRONT pending name)
    if(NOT name MATCHES "^tickcheck")
      if(name MATCHES "^([A-Za-z0-9_]+)::")
        list(APPEND packages ${CMAKE_MATCH_1})
      elseif(name STREQUAL "rapidcheck")
        list(APPEND packages ${name})
      endif()
      continue()
    endif()
    string(REPLACE "::" "_" target ${name})
    if(NOT TARGET ${target} OR target IN_LIST installed_targets)
      continue()
    endif()
    list(APPEND installed_targets ${target})
    string(REGEX REPLACE "^tickcheck_" "" short_name ${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${short_name})
    install(TARGETS ${target} EXPORT tickcheck-${group} COMPONENT ${component}
            ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR} COMPONENT ${component}
            INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    get_property(links TARGET ${target} PROPERTY LINK_LIBRARIES)
    list(APPEND pending ${links})
  endwhile()
  install(EXPORT tickcheck-${group} NAMESPACE tickcheck:: DESTINATION ${package_folder} COMPONENT ${component})
  list(REMOVE_DUPLICATES packages)
  set(${group}_packages ${packages} PARENT_SCOPE)
  set(installed_targets ${installed_targets} PARENT_SCOPE)
endfunction()

# `./run` builds the program alone, and installing after that should work too.
add_custom_target(tickcheck_installables)
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/installables-$<CONFIG>.txt
     CONTENT "$<TARGET_GENEX_EVAL:tickcheck_installables,$<TARGET_PROPERTY:tickcheck_installables,FILES>>")
install(CODE "
  file(READ [[${PROJECT_BINARY_DIR}/installables-$<CONFIG>.txt]] files)
  foreach(file IN LISTS files)
    if(NOT EXISTS \"\${file}\")
      execute_process(COMMAND [[${CMAKE_COMMAND}]] --build [[${CMAKE_BINARY_DIR}]] --config [[$<CONFIG>]]
                              --target tickcheck_installables COMMAND_ERROR_IS_FATAL ANY)
    endif()
  endforeach()" ALL_COMPONENTS)

tickcheck_install_group(reference reference tickcheck_reference)
install(DIRECTORY reference/include/ TYPE INCLUDE COMPONENT reference)

if(TICKCHECK_HARNESS)
  tickcheck_install_group(harness harness tickcheck_properties tickcheck_gtest tickcheck_subject tickcheck_recording
                          tickcheck_check_main tickcheck_fuzz_main)
  if(TARGET tickcheck_bench_main)
    tickcheck_install_group(bench harness tickcheck_bench_main)
  endif()
  install(DIRECTORY properties/include/ TYPE INCLUDE COMPONENT harness)
  install(FILES properties/cmake/add_engine.cmake properties/cmake/tests_main.cpp fuzz/fuzzer.cmake
          DESTINATION ${package_folder} COMPONENT harness)

  install(TARGETS tickcheck RUNTIME COMPONENT program)
  install(DIRECTORY docs/ TYPE DOC COMPONENT program)
  # The program looks for these beside its own folder.
  install(DIRECTORY properties/engines/libraries/npm/ DESTINATION share/tickcheck/engines COMPONENT program
          FILES_MATCHING PATTERN *.mjs PATTERN package*.json PATTERN node_modules EXCLUDE)
  install(FILES properties/engines/libraries/godot.gd DESTINATION share/tickcheck/engines COMPONENT program)
  list(APPEND installed_targets tickcheck)
  if(TARGET tickcheck_fuzz)
    # The program looks for the fuzzer there, and the fuzzer for its seeds beside itself.
    install(TARGETS tickcheck_fuzz RUNTIME DESTINATION libexec COMPONENT program)
    install(DIRECTORY fuzz/seeds/ DESTINATION libexec/tickcheck_fuzz.seeds COMPONENT program)
    list(APPEND installed_targets tickcheck_fuzz)
  else()
    install(CODE [[message(STATUS "tickcheck: no fuzzer is installed, since libFuzzer was not found")]] COMPONENT program)
  endif()
endif()

list(REMOVE_ITEM installed_targets tickcheck_properties tickcheck_gtest tickcheck_subject)  # these are no files
add_dependencies(tickcheck_installables ${installed_targets})
list(TRANSFORM installed_targets REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE installed_files)
set_target_properties(tickcheck_installables PROPERTIES FILES "${installed_files}")

configure_file(${CMAKE_CURRENT_LIST_DIR}/tickcheck-config.cmake.in package/tickcheck-config.cmake @ONLY)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/package/tickcheck-config-version.cmake
                                 COMPATIBILITY SameMajorVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package_folder} COMPONENT reference)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ DEB)
  set(CPACK_VERBATIM_VARIABLES ON)
  set(CPACK_PACKAGE_VENDOR tickcheck)
  set(CPACK_PACKAGE_CONTACT tickcheck)
  set(CPACK_PACKAGE_FILE_NAME tickcheck-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_PACKAGE_DESCRIPTION "The tickcheck program, the reference library, and the harness for C++ engines.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS
      "librapidcheck-dev, libfmt-dev, libpugixml-dev, libssl-dev, zlib1g-dev, libzstd-dev, libgtest-dev, libbenchmark-dev")
  include(CPack)
endif()
