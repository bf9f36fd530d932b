#include "engines/builtin.hpp"

#include "engines/libraries/box2d.hpp"
#include "engines/libraries/box2d3_native.hpp"
#include "engines/libraries/bullet.hpp"
#include "engines/libraries/chipmunk.hpp"
#include "engines/libraries/godot.hpp"
#include "engines/libraries/npm.hpp"
#include "engines/libraries/ode.hpp"
#include "engines/plain/plain_engine.hpp"
#include "engines/reference/reference_engine.hpp"
#include "engines/samples/mutant/mutant.hpp"
#include "engines/samples/textbook/textbook.hpp"

namespace tickcheck {

Catalog builtin_catalog() {
  Catalog catalog;
  catalog.engines.push_back(reference_engine());
  catalog.engines.push_back(plain_entry());
  catalog.engines.push_back(textbook_entry());
  catalog.engines.push_back(box2d_entry());
  catalog.engines.push_back(box2d3_native_entry());
  catalog.engines.push_back(chipmunk_entry());
  catalog.engines.push_back(bullet_entry());
  catalog.engines.push_back(ode_entry());
  catalog.engines.push_back(godot_entry());
  for (const EngineEntry& entry : npm_entries()) catalog.engines.push_back(entry);
  catalog.engines.push_back(mutant_entry());
  for (const auto& fault : mutant_faults()) {
    catalog.mutants.push_back({std::string(fault.name), std::string(fault.property), std::string(fault.summary)});
  }
  for (const auto& fault : large_mutant_faults()) {
    catalog.mutants.push_back({std::string(fault.name), std::string(fault.property), std::string(fault.summary), true});
  }
  for (const auto& fault : deep_mutant_faults()) {
    catalog.mutants.push_back({.name = std::string(fault.name),
                               .property = std::string(fault.property),
                               .summary = std::string(fault.summary),
                               .is_deep = true});
  }
  return catalog;
}

}  // namespace tickcheck
