// Keeps a linked engine out of our own process, so that its crash or hang is a finding and not our end.
#pragma once

#include <functional>
#include <memory>

#include "tickcheck/check.hpp"

namespace tickcheck {

using EngineMaker = std::function<std::unique_ptr<Engine>()>;

// The engine is made, and runs, in forked copies of this program: threads that it starts would not survive a fork.
// What `make` throws is thrown here. An engine that is a process already is given as it is, with these timeouts.
std::unique_ptr<Engine> make_isolated(const EngineMaker& make, double timeout_s, double start_timeout_s);

// As `check`. Sending each scenario to an isolated engine is slow, so the whole check first runs in one forked copy,
// at full speed. Only if that crashes or hangs is it repeated, a scenario at a time. An earlier build
// cannot be reached from that copy, so with one, only a property that fails without it is repeated in that way.
CheckResult check_isolated(const Property& property, Engine& engine, const CheckSettings& settings);

}  // namespace tickcheck
