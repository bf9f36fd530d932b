// A comparison of loop policies, for people and for programs.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "app/loops/comparison.hpp"

namespace tickcheck {

std::string loops_text(const LoopComparison& comparison);
std::string loops_json(const LoopComparison& comparison);

// The wording that the text and the page share.
inline constexpr std::array<std::string_view, 5> policy_figure_headings{"drift ms", "most steps", "dropped ms",
                                                                        "judder ms", "jump px"};
std::array<std::string, 5> policy_figures(const PolicyOutcome& outcome);
std::vector<std::pair<std::string, std::string>> policy_terms();
std::string describe_trial(const LoopTrial& trial);
std::string describe_spiral(const Spiral& spiral);

}  // namespace tickcheck
