// The files that a command makes scenarios of, and the flags that say how to read them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/flags.hpp"
#include "app/program.hpp"
#include "formats/import/importer.hpp"

namespace tickcheck {

class InputFiles {
 public:
  void declare(Flags& flags, const std::string& name, const std::string& help);

  // A finding stands for its shrunk scenario, and a capture gives its frame times to every other file.
  // All throw InputError.
  std::vector<LoadedScenario> load(const Context& context) const;
  LoadedScenario load_one(const Context& context) const;
  std::optional<Scenario> load_one_if_given(const Context& context) const;

  struct Text {
    std::string path;
    std::string text;
  };
  // For a command that also takes a file that is no scenario. Null unless one file is given. Loading then uses this
  // text, since a pipe can be read only once.
  const Text* read_only_file();

 private:
  std::vector<std::string> paths_;
  std::optional<Text> only_file_;
  ImportChoices choices_;
};

}  // namespace tickcheck
