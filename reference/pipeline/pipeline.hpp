// The order of a tick.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/workers.hpp"
#include "collision/resolver.hpp"
#include "world/space.hpp"

namespace tickcheck::reference::core {

// What the built-in systems work on.
struct Machinery {
  State state;
  Space space;
  Workers workers;
  Resolver resolver;

  explicit Machinery(const WorldDef& def) : state(def), workers(def.threads), resolver(state, space, workers) {}
};

// A system, as the lag report sees it.
struct Declaration {
  std::string name;
  std::vector<std::string> reads;
  std::vector<std::string> writes;
};

class Pipeline {
 public:
  void add(SystemDef system);
  void run(World& world, Machinery& machinery) const;
  // In the order in which they run.
  std::vector<Declaration> declarations() const;

 private:
  template <class BuiltIn, class Added>
  void in_order(BuiltIn built_in, Added added) const;

  std::vector<std::unique_ptr<SystemDef>> added_;  // by stage; events point to their names
};

LagReport report_lag(const std::vector<Declaration>& systems, double tick_hz);

}  // namespace tickcheck::reference::core
