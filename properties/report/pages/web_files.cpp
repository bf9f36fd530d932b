#include "report/pages/web_files.hpp"

#include <algorithm>
#include <set>

namespace tickcheck {
namespace {

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
  text.remove_prefix(line.size());
  return line;
}

std::string_view imported_file(std::string_view import_line) {
  const std::string_view rest = import_line.substr(import_line.find("\"./") + 3);
  return rest.substr(0, rest.find('"'));
}

void append_module(std::string_view file_name, std::set<std::string_view>& seen, std::string& script) {
  if (!seen.insert(file_name).second) return;
  for (std::string_view text = web_file(file_name); !text.empty();) {
    const std::string_view line = take_line(text);
    if (line.starts_with("import ")) {
      append_module(imported_file(line), seen, script);
    } else {
      script += line;
    }
  }
}

}  // namespace

std::string bundled_script(std::string_view file_name) {
  std::set<std::string_view> seen;
  std::string script;
  append_module(file_name, seen, script);
  return script;
}

}  // namespace tickcheck
