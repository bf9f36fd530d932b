#include "engines/host/catalog.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/suggest.hpp"

namespace tickcheck {
namespace {

template <typename Named>
std::vector<std::string_view> names_in(const std::vector<Named>& items) {
  std::vector<std::string_view> names;
  names.reserve(items.size());
  for (const Named& item : items) names.push_back(item.name);
  return names;
}

void check_option(const EngineEntry& entry, const std::string& name, const std::string& value) {
  const auto option = std::ranges::find(entry.options, name, &OptionSpec::name);
  if (option == entry.options.end()) {
    throw InputError(fmt::format("engine {}: {}", entry.name, unknown_name("option", name, names_in(entry.options))));
  }
  const std::vector<std::string_view> values(option->values.begin(), option->values.end());
  if (!values.empty() && std::ranges::find(values, value) == values.end()) {
    throw InputError(fmt::format("engine {}, option {}: {}", entry.name, name, unknown_name("value", value, values)));
  }
}

}  // namespace

const EngineEntry* Catalog::find(std::string_view name) const {
  const auto entry = std::ranges::find(engines, name, &EngineEntry::name);
  return entry == engines.end() ? nullptr : &*entry;
}

std::unique_ptr<Engine> Catalog::make(std::string_view name, const Options& options) const {
  const EngineEntry* entry = find(name);
  if (entry == nullptr) throw InputError(unknown_name("engine", name, names_in(engines)));
  for (const auto& [option, value] : options) check_option(*entry, option, value);
  if (!entry->make) {
    throw EngineUnusable(
        fmt::format("the engine {} is not set up; `./run engines` installs and builds it, "
                    "and install.md says how for an installed copy",
                    name));
  }
  Options complete = options;
  for (const OptionSpec& option : entry->options) complete.try_emplace(option.name, option.default_value);
  return entry->make(complete);
}

}  // namespace tickcheck
