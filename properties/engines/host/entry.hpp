// How a built-in engine is listed and made.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "tickcheck/engine.hpp"

namespace tickcheck {

struct OptionSpec {
  std::string name;
  std::string default_value;
  std::vector<std::string> values;  // empty when the engine checks the value itself, and throws InputError
  std::string summary;
};

struct EngineEntry {
  std::string name;
  std::string summary;
  std::vector<OptionSpec> options;
  // Gets a value for every option, already checked against `values`. Empty when the engine is not set up.
  std::function<std::unique_ptr<Engine>(const Options&)> make;
};

}  // namespace tickcheck
