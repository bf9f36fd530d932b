#include "cli/input_files.hpp"

#include <fmt/core.h>

#include "formats/files.hpp"
#include "formats/finding_json.hpp"
#include "formats/scenario_json.hpp"
#include "formats/unicode.hpp"

namespace tickcheck {
namespace {

Scenario load_input_file(const std::string& path) {
  const std::string text = read_text(path);
  return looks_like_finding(text) ? parse_finding(text, path).scenarios.front() : parse_scenario(text, path);
}

}  // namespace

void InputFiles::declare(Flags& flags, const std::string& name, const std::string& help) {
  flags.files(name, help, paths_);
}

std::vector<LoadedScenario> InputFiles::load(const Context& /*context*/) const {
  std::vector<LoadedScenario> loaded;
  loaded.reserve(paths_.size());
  for (const std::string& path : paths_) loaded.push_back({printable(path), load_input_file(path)});
  return loaded;
}

LoadedScenario InputFiles::load_one(const Context& context) const {
  if (paths_.size() != 1) throw InputError(fmt::format("expected one file, but got {}", paths_.size()));
  return std::move(load(context).front());
}

}  // namespace tickcheck
