// Shrinking a large or a long case to the least size that shows its fault. Each count is found by bisection, where
// taking things out piece by piece would cost thousands of slow tries.
#pragma once

#include <functional>

#include "runner/evaluate.hpp"

namespace tickcheck {

// `attempt` tells whether a candidate shows the same fault, and then makes `best` its evaluation. Gives whether any
// did. With `keep_places`, tiles are not joined, since they are those of a user's level.
bool shrink_size(const Evaluation& best, bool keep_places, const std::function<bool(const Scenario&)>& attempt);

}  // namespace tickcheck
