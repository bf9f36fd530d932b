#include "model/timing.hpp"

#include <algorithm>
#include <cmath>

namespace tickcheck {
namespace {

// An allowance for rounding, so that three frames of 1000/60 ms count as three whole ticks.
int whole_steps(double steps) { return static_cast<int>(std::min(steps + 1e-9, 2e9)); }

}  // namespace

double clamped_ms(const Scenario& scenario, double frame_ms) {
  return std::clamp(frame_ms, 0.0, scenario.max_frame_ms);
}

std::vector<double> frame_scales(const Scenario& scenario) {
  constexpr double unchanged = -1;
  std::vector<double> scales(scenario.frames_ms ? scenario.frames_ms->size() : 0, unchanged);
  for (const TimeScale& change : scenario.time_scales) {
    if (static_cast<std::size_t>(change.frame) <= scales.size()) scales[change.frame - 1] = change.scale;
  }
  double current = 1;
  for (double& scale : scales) current = scale = scale == unchanged ? current : scale;
  return scales;
}

int step_bound(const Scenario& scenario) { return whole_steps(scenario.max_frame_ms * scenario.tick_hz / 1000) + 1; }

int last_tick(const Scenario& scenario) {
  return scenario.frames_ms ? first_tick_of_frames(scenario).back() - 1 : scenario.ticks;
}

std::vector<int> first_tick_of_frames(const Scenario& scenario) {
  const std::vector<double> scales = frame_scales(scenario);
  std::vector<int> first{1};
  double total_ms = 0;
  for (std::size_t i = 0; i < scales.size(); ++i) {
    total_ms += clamped_ms(scenario, (*scenario.frames_ms)[i]) * scales[i];
    first.push_back(whole_steps(total_ms / tick_ms(scenario)) + 1);
  }
  return first;
}

bool has_steady_frames(const Scenario& scenario) {
  if (!scenario.frames_ms || scenario.frames_ms->empty() || !scenario.time_scales.empty()) return false;
  const double frame_ms = scenario.frames_ms->front();
  if (frame_ms <= 0 || frame_ms > std::min(scenario.max_frame_ms, 1000.0)) return false;
  return frame_ms == 1000 / std::round(1000 / frame_ms) &&
         std::ranges::all_of(*scenario.frames_ms, [&](double other) { return other == frame_ms; });
}

}  // namespace tickcheck
