// Running a user's scenario, just as it is.
#pragma once

#include "app/input_files.hpp"

namespace tickcheck {

// Throws InputError if the engine cannot be sent the scenario, and EngineUnusable if it gives no trace.
Trace trace_of_file(const LoadedScenario& file, Engine& engine, const Context& context);

}  // namespace tickcheck
