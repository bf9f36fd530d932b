// Which loop policy suits a capture, and why.
#pragma once

#include "app/loops/comparison.hpp"

namespace tickcheck {

std::string loop_verdict(const LoopComparison& comparison);

}  // namespace tickcheck
