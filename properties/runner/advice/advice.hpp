// What probably causes each kind of finding, and what mends it.
#pragma once

#include "tickcheck/check.hpp"

namespace tickcheck {

// From the finding alone. Empty for a kind that no built-in property has.
std::string advice_for(const Finding& finding);
// For a finding of `play`.
std::string advice_for_play(std::string_view kind);

// The finding's own, or for one that was saved without any, what it would get now.
inline std::string advice_in(const Finding& finding) {
  return finding.advice.empty() ? advice_for(finding) : finding.advice;
}

}  // namespace tickcheck
