// Adds up what the cases of a check covered.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "model/edit.hpp"
#include "runner/evaluate.hpp"
#include "tickcheck/check.hpp"

namespace tickcheck {

inline Coverage coverage_of_no_case(const Property& property, const Greeting& engine) {
  const std::vector<std::string_view> situations = property.situations(engine);
  return {.unreached = {situations.begin(), situations.end()}};
}

// Only a case that exercised the property counts for its size.
inline void add_to_coverage(Coverage& coverage, const Evaluation& tried) {
  for (const std::string_view situation : tried.judgement.reached) std::erase(coverage.unreached, situation);
  if (!tried.judgement.exercised) return;
  const auto& [scenario, trace] = tried.runs.front();
  coverage.most_bodies = std::max(coverage.most_bodies, count_bodies(scenario));
  const int ticks = scenario.frames_ms ? static_cast<int>(trace.ticks.size()) : scenario.ticks;
  coverage.most_ticks = std::max(coverage.most_ticks, ticks);
  coverage.most_frames = std::max(coverage.most_frames, static_cast<int>(trace.frames.size()));
}

}  // namespace tickcheck
