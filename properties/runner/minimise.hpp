// From a failed case to the smallest one that shows the same fault.
#pragma once

#include <functional>
#include <limits>
#include <string>

#include "runner/evaluate.hpp"

namespace tickcheck {

class BaseScenario;

// A kind may end in its circumstance, as "crossed-wall-in-a-crowd" does. Shrinking may lose that part, and then shows
// the plain fault. A campaign files findings by kind, so there it must stay.
enum class Circumstance { MayGo, Stays };
bool is_circumstance_of(const std::string& kind, const std::string& plain);

struct ShrinkSettings {
  // What the case grew from. Its walls then stay where they are, and movers stay out of all of them.
  const BaseScenario* base_scenario = nullptr;
  Circumstance circumstance = Circumstance::MayGo;
  double seconds = std::numeric_limits<double>::infinity();
  int tries_each = 1;  // of one smaller case; more for a fault that shows only now and then
  std::function<bool(const Evaluation& smaller)> accept{};  // has the last word on each step
};

// The kind of violation stays, and so does enough of its size to be seen. If the engine or the judge throws on the
// way, it gives what it has reached.
Evaluation minimise(const Property& property, Engine& engine, const Greeting& greeting, Evaluation failed,
                    const ShrinkSettings& settings);

}  // namespace tickcheck
