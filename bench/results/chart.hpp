#pragma once

#include <string>

#include "results/results.hpp"

namespace tickcheck::bench {

// An SVG picture of the family `step`: each engine's ratio and spread, beside what it got wrong.
std::string draw_chart(const Results& results);

}  // namespace tickcheck::bench
