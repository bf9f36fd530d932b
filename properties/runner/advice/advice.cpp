#include "runner/advice/advice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "checks/judging/compare.hpp"
#include "checks/judging/timeline.hpp"
#include "model/edit.hpp"
#include "runner/advice/remedies.hpp"

namespace tickcheck {
namespace {

std::string remedy_text(std::string_view kind) {
  const Remedy* remedy = find_remedy(kind);
  if (remedy == nullptr) return "";
  if (remedy->example.empty()) return std::string(remedy->text);
  return fmt::format("{} See reference/{}.", remedy->text, remedy->example);
}

// How far the body went in the tick of the fault, and how thick the thing is that it went through.
std::string step_and_thickness(const Finding& finding) {
  const Violation& violation = finding.violation;
  if (finding.traces.empty() || violation.ids.size() < 2 || violation.tick < 1) return "";
  if (violation.tick > std::ssize(finding.traces.front().ticks)) return "";
  const Run run{finding.scenarios.front(), finding.traces.front()};
  const Timeline timeline(run, finding.engine);
  const int mover = timeline.find(violation.ids[0]);
  const int other = timeline.find(violation.ids[1]);
  if (mover < 0 || mover >= timeline.movers() || other < 0) return "";
  const BodyState* end = timeline.state(violation.tick, mover);
  const std::optional<Vec2> start = timeline.start(violation.tick, mover);
  if (end == nullptr || !start) return "";
  const Vec2 step = absolute(end->position - *start);
  const int axis = step.x >= step.y ? 0 : 1;
  return fmt::format(
      "The body is {:.4g} px long and moved {:.4g} px in that tick, and what it crossed is {:.4g} px thick. ",
      timeline.actor(mover).size()[axis], step[axis], timeline.actor(other).size()[axis]);
}

std::string own_numbers(const Finding& finding) {
  const std::string& kind = finding.violation.kind;
  if (finding.scenarios.empty()) return "";
  const Scenario& world = finding.scenarios.front();
  const bool needs_two_walls = count_movers(world) == 1 && count_bodies(world) == 3 && world.gravity == Vec2{};
  if ((kind == "crossed-wall" || kind == "inside-wall") && needs_two_walls)
    return "This takes two walls, so first see whether the body stops at the first wall in a list, and not at the "
           "nearest. ";
  if (kind.starts_with("crossed-")) return step_and_thickness(finding);
  if (kind == "inside-wall")
    return fmt::format("It may sink by {:.4g} px. ", finding.tolerance.value_or(finding.engine.tolerance));
  if (kind == "too-many-steps")
    return fmt::format("No frame should count for more than {:.4g} ms. ", world.max_frame_ms);
  const bool runs_backward = world.frames_ms && std::ranges::any_of(*world.frames_ms, [](double ms) { return ms < 0; });
  return runs_backward ? "A frame here has a negative time, as when a clock is set back. " : "";
}

// Shrinking leaves a few bodies, unless the fault needs the rest or the time ran out.
std::string hint_of_capacity(const Finding& finding) {
  constexpr int many_bodies = 32;
  const int bodies = finding.scenarios.empty() ? 0 : count_bodies(finding.scenarios.front());
  if (bodies < many_bodies) return "";
  return fmt::format(
      "This case has {} bodies. If it takes so many, look first for a buffer or a cap of about that size. ", bodies);
}

}  // namespace

std::string advice_for(const Finding& finding) {
  std::string_view kind = finding.violation.kind;
  if (!kind.ends_with(rounding_suffix)) {
    const std::string remedy = remedy_text(kind);
    return remedy.empty() ? "" : hint_of_capacity(finding) + own_numbers(finding) + remedy;
  }
  kind.remove_suffix(rounding_suffix.size());
  const std::string remedy = remedy_text(kind);
  if (remedy.empty()) return "";
  return "The runs differ by rounding alone, which matters only for lockstep and replays; if you need neither, declare "
         "an "
         "`epsilon` of 0.01. " +
         remedy;
}

std::string advice_for_play(std::string_view kind) { return remedy_text(kind); }

}  // namespace tickcheck
