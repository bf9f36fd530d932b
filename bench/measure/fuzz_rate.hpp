// How many worlds a second a campaign gets through, beside `check` on the same engine.
#pragma once

#include <iosfwd>
#include <string>

#include "support/child.hpp"
#include "tickcheck/engine.hpp"

namespace tickcheck::bench {

// Runs a campaign of one job on `worlds`, from no corpus. The time of its stretched worlds counts, and so does that of
// the sanitized fuzzer, if there is one. Throws EngineUnusable.
double measure_fuzz_rate(const std::string& fuzzer, const Arguments& engine_flags, double seconds);

// Speaks the protocol for a linked engine, so that there is an engine in another process to measure.
void answer_scenarios(Engine& engine, std::istream& in, std::ostream& out);

}  // namespace tickcheck::bench
