// Engines that break no property, each in its own way. A property that fails one of them raises a false alarm.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "tickcheck/engine.hpp"

namespace tickcheck::correct {

std::vector<std::string> engine_names();
// Takes those names, and "in-list-order": an engine that moves its bodies one at a time in the order of their creation.
// That breaks `order-independence`, and nothing else. Throws std::invalid_argument for any other name.
std::unique_ptr<Engine> make_engine(const std::string& name);

}  // namespace tickcheck::correct
