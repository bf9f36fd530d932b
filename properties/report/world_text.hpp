// A finding's world, short enough to read in a terminal.
#pragma once

#include <span>
#include <string>

#include "tickcheck/scenario.hpp"

namespace tickcheck {

// As JSON. Crowds of like bodies, streams of like inputs and long lists of frames are left out of it, and each gets a
// line in words after it. The `named` bodies are always shown.
std::string abridged_world(const Scenario& scenario, std::span<const BodyId> named);

}  // namespace tickcheck
