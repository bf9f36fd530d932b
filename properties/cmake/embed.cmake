# Puts files into a target, so that an installed program needs none beside it. The names are relative to `folder`.
# The target declares, in namespace tickcheck, the function that gives their content:
#
#   std::string_view NAME(std::string_view file_name);  // throws std::out_of_range for any other name
#
# The source is written when configuring, so that a linter finds it without a build. Editing a file configures again.
function(tickcheck_embed_files target name folder)
  set(lookups "")
  foreach(file IN LISTS ARGN)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${file})
    file(SIZE ${folder}/${file} size)
    file(READ ${folder}/${file} bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND lookups "  if (file_name == \"${file}\") return {\"${bytes}\", ${size}};  // NOLINT\n")
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include <stdexcept>
#include <string>
#include <string_view>

namespace tickcheck {

std::string_view @name@(std::string_view file_name) {  // NOLINT
@lookups@  throw std::out_of_range("no embedded file " + std::string(file_name));
}

}  // namespace tickcheck
]])
  target_sources(${target} PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
