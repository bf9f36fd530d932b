// Comparing two runs that pressed the same buttons.
#pragma once

#include <optional>
#include <string>

#include "model/play/finding.hpp"

namespace tickcheck::play {

// The greatest difference between their numbers, in px. Infinite if they are not of one form.
double difference_of(const Shape& a, const Shape& b);

enum class Compared { Bodies, Everything };

// The first tick that both runs report, and in which they differ. The fault's message says how, and it has no kind yet.
// With an epsilon, only the bodies are compared, since noise may move anything else to another tick.
std::optional<Fault> first_difference(const PlayRun& a, const PlayRun& b, double epsilon, Compared compared);

}  // namespace tickcheck::play
