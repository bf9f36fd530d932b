// The files that a command makes scenarios of. Every kind of input file is told apart and read here.
#pragma once

#include <string>
#include <vector>

#include "cli/flags.hpp"
#include "cli/program.hpp"

namespace tickcheck {

struct LoadedScenario {
  std::string source;  // for messages
  Scenario scenario;
};

class InputFiles {
 public:
  void declare(Flags& flags, const std::string& name, const std::string& help);

  // A finding stands for its shrunk scenario. Both throw InputError.
  std::vector<LoadedScenario> load(const Context& context) const;
  LoadedScenario load_one(const Context& context) const;

 private:
  std::vector<std::string> paths_;
};

}  // namespace tickcheck
