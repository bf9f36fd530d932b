// From a failed case to the smallest one that shows the same fault.
#pragma once

#include "runner/evaluate.hpp"
#include "tickcheck/check.hpp"

namespace tickcheck {

class BaseScenario;

// A kind may end in its circumstance, as "crossed-wall-in-a-crowd" does. A campaign files findings by kind, so it keeps
// that part too.
enum class Circumstance { MayGo, Stays };

// The kind of violation stays, and so does enough of its size to be seen. For a case that grew on a base scenario,
// walls stay where they are, and movers out of all its walls.
Evaluation minimise(const Property& property, Engine& engine, const Greeting& greeting, Evaluation failed,
                    const BaseScenario* base_scenario, Circumstance circumstance);

Finding make_finding(const Property& property, const Engine& engine, const Greeting& greeting, Evaluation failed,
                     std::uint64_t seed);

}  // namespace tickcheck
