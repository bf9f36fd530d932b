# Builds the scenes, as a project that uses the reference would, with several compilers, and compares what they print.
function(print_scenes name compiler flags)
  find_program(found_${name} ${compiler} REQUIRED)
  set(build ${WORK}/${name})
  execute_process(COMMAND ${CMAKE_COMMAND} -S ${CMAKE_CURRENT_LIST_DIR}/scenes -B ${build} -G Ninja
                          -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=16
                          -DCMAKE_CXX_COMPILER=${found_${name}} -DCMAKE_CXX_FLAGS=${flags}
                  OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND ${CMAKE_COMMAND} --build ${build} -- --quiet COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND ${ARGN} ${build}/scenes OUTPUT_FILE ${WORK}/${name}.txt COMMAND_ERROR_IS_FATAL ANY)
endfunction()

find_program(qemu qemu-aarch64 REQUIRED)
print_scenes(gcc-O0 g++ -O0)
print_scenes(gcc-O3 g++ "-O3 -march=native")
print_scenes(clang-O0 clang++-19 -O0)
print_scenes(clang-O3 clang++-19 "-O3 -march=native")
print_scenes(aarch64-O3 aarch64-linux-gnu-g++ "-O3 -static" ${qemu})

file(STRINGS ${WORK}/gcc-O0.txt expected)
list(LENGTH expected count)
foreach(name gcc-O3 clang-O0 clang-O3 aarch64-O3)
  file(STRINGS ${WORK}/${name}.txt printed)
  foreach(want got IN ZIP_LISTS expected printed)
    if(NOT want STREQUAL got)
      message(FATAL_ERROR "${name} differs from gcc-O0:\n  ${got}\n  ${want}")
    endif()
  endforeach()
  message(STATUS "${name} agrees with gcc-O0 on ${count} scenes")
endforeach()
