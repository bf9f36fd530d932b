// A saved run.
#pragma once

#include <string>
#include <string_view>

#include "results/results.hpp"

namespace tickcheck::bench {

std::string format_results(const Results& results);
// Throws an InputError that names `source`. The ratios in the text are for other programs, and are worked out anew.
Results parse_results(std::string_view text, std::string_view source);

}  // namespace tickcheck::bench
