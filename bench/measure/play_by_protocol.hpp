// Plays by an engine behind the protocol, which times its own steps so that JSON is not what is timed.
#pragma once

#include <optional>
#include <string>

#include "engines/host/process_engine.hpp"
#include "measure/play.hpp"

namespace tickcheck::bench {

std::optional<std::string> why_not_by_protocol(const BenchScene& scene);

// An answer comes whole or not at all, so after a timeout the engine is asked for fewer ticks.
Play play_by_protocol(const BenchScene& scene, ProcessEngine& engine, const PlayLimits& limits);

}  // namespace tickcheck::bench
