// What must hold of any trace before a property can judge it.
#pragma once

#include "tickcheck/property.hpp"

namespace tickcheck {

// Throws EngineUnusable unless the trace has the ticks and frames that its scenario asks for.
void require_fitting_lengths(const Run& run);

// A number that is not finite, a body that is listed twice or was never made, or one that is missing from a world in
// which nothing can die.
std::optional<Violation> first_unsound_state(const Run& run);

// Whether, by this tick, a run that was not sure to keep within the engine's limits has left them. The engine has
// promised nothing from then on.
bool is_past_limits(std::span<const Run> runs, const Greeting& engine, int tick);

}  // namespace tickcheck
