// The checks of a whole world that assertions make.
#pragma once

#include <span>

#include "world/state.hpp"

namespace tickcheck::reference::core {

// Asserts what holds between two systems.
void assert_valid(const State& state);

// Whether no pair is missing from the sorted list. It takes quadratic time, and so passes a large world unseen.
bool lists_all_that_can_meet(const Bodies& bodies, std::span<const PairKey> pairs);

}  // namespace tickcheck::reference::core
