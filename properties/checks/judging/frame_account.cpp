#include "checks/judging/frame_account.hpp"

#include <algorithm>

#include "model/timing.hpp"

namespace tickcheck {

std::vector<FrameAccount> account_for_frames(const Run& run) {
  const Scenario& scenario = run.scenario;
  const double step_ms = tick_ms(scenario);
  const double cap = scenario.max_frame_ms / step_ms;
  const std::vector<double> scales = frame_scales(scenario);
  std::vector<FrameAccount> frames;
  int tick = 0;
  for (std::size_t i = 0; i < scales.size(); ++i) {
    const double frame_ms = std::max((*scenario.frames_ms)[i], 0.0);
    const int taken = run.trace.frames[i].steps;
    const double due = clamped_ms(scenario, frame_ms) * scales[i] / step_ms;
    tick += taken;
    frames.push_back({.number = static_cast<int>(i) + 1,
                      .last_tick = tick,
                      .taken = taken,
                      .due = due,
                      .unclamped = frame_ms * scales[i] / step_ms,
                      .least_due = std::min(due, cap),
                      .rounding = (taken + std::max(scales[i], 1.0)) * 0.001 / step_ms,
                      .scale = scales[i],
                      .near_cap = std::max(frame_ms / step_ms, due) >= cap - 1 - 1e-9,
                      .calm = scales[i] == 1 && due > 0 && due <= 1.01});
  }
  return frames;
}

}  // namespace tickcheck
