// The plain reference as an engine under test.
#pragma once

#include "engines/host/entry.hpp"

namespace tickcheck {

EngineEntry plain_entry();

// Whether no dynamic body overlaps another body at the start. The tuned reference then gives the same bits.
bool starts_apart(const Scenario& scenario);

// The first tick or frame in which the tuned reference's trace is another, in words. It alone draws between ticks.
std::optional<std::string> where_twins_differ(const Trace& plain, const Trace& tuned);

}  // namespace tickcheck
