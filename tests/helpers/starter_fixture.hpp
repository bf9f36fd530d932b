// The Python starter, with changes.
#pragma once

#include <fstream>
#include <utility>

#include "helpers/program_fixture.hpp"

namespace tickcheck {

struct TextEdit {
  std::string from;
  std::string to;
};

class StarterFixture : public ProgramFixture {
 protected:
  static constexpr const char* python_command = "python3 tickcheck_adapter.py";

  static std::string content_of(const std::string& path) {
    std::ifstream file(path);
    return {std::istreambuf_iterator<char>(file), {}};
  }

  void write_python_starter(const std::vector<TextEdit>& edits = {}) const {
    std::filesystem::remove("tickcheck_adapter.py");
    ASSERT_EQ(call({"init", "python"}).status, 0);
    std::string text = content_of("tickcheck_adapter.py");
    for (const auto& [from, to] : edits) {
      ASSERT_NE(text.find(from), std::string::npos) << from;
      text.replace(text.find(from), from.size(), to);
    }
    folder.write("tickcheck_adapter.py", text);
  }
};

}  // namespace tickcheck
