#include "program/contender.hpp"

#include <algorithm>

#include "results/results.hpp"

namespace tickcheck::bench {

bool has_option(const EngineEntry& entry, std::string_view name) {
  return std::ranges::find(entry.options, name, &OptionSpec::name) != entry.options.end();
}

Contender from_catalog(const Catalog& catalog, const std::string& name, const Options& options) {
  const EngineEntry* entry = catalog.find(name);
  // The catalog knows best what to say about an engine that cannot be made.
  if (entry == nullptr || !entry->make) catalog.make(name);
  const auto make = [&catalog, name, options](Options chosen) {
    chosen.insert(options.begin(), options.end());
    // An event for each system and body is for the checks. No game asks for them, and no other engine makes them.
    if (name == baseline_engine) chosen.try_emplace("updates", "off");
    return catalog.make(name, chosen);
  };
  Contender contender{name, make, entry != nullptr && has_option(*entry, "continuous")};
  if (name == "ode") contender.tunings = {{{"space", "sweep-and-prune"}}, {{"space", "hash"}}};
  return contender;
}

}  // namespace tickcheck::bench
