// The tables that a run is shown as.
#pragma once

#include "results/document.hpp"
#include "results/results.hpp"

namespace tickcheck::bench {

Document describe(const Results& results);
Document compare(const Results& before, const Results& after);

}  // namespace tickcheck::bench
