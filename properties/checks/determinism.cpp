#include <fmt/core.h>

#include <algorithm>

#include "checks/builtin.hpp"
#include "checks/judging/compare.hpp"
#include "checks/judging/motion.hpp"
#include "checks/judging/situations.hpp"
#include "generate/cases.hpp"
#include "model/edit.hpp"
#include "model/rect.hpp"

namespace tickcheck {
namespace {

constexpr std::string_view repeated_collision = "a collision that is run again";
constexpr std::string_view repeated_inputs = "inputs that are run again";
constexpr std::string_view repeated_frames = "frame times that are run again";

// A world to run in between. It has the same ids in another order, going other ways, and stops early, so state that
// leaks from one world into the next differs from that which the scenario itself leaves.
Scenario decoy_of(Scenario scenario) {
  std::ranges::reverse(scenario.bodies);
  bool turn = false;
  for (Body& body : scenario.bodies) {
    if (!is_mover(body)) continue;
    turn = !turn;
    if (turn) body.velocity = Vec2{} - body.velocity;
  }
  cut_duration(scenario, (duration(scenario) + 1) / 2);
  return scenario;
}

template <typename IsAlike>
bool draws_alike(const Frame& a, const Frame& b, IsAlike is_alike) {
  std::vector<Drawn> ours = a.render;
  std::vector<Drawn> theirs = b.render;
  std::ranges::sort(ours, {}, &Drawn::id);
  std::ranges::sort(theirs, {}, &Drawn::id);
  return std::ranges::equal(ours, theirs, [&](const Drawn& our, const Drawn& their) {
    return our.id == their.id && is_alike(our.position, their.position);
  });
}

std::optional<Violation> compare_frames(const Trace& a, const Trace& b, double epsilon) {
  const auto within_epsilon = [&](Vec2 ours, Vec2 theirs) { return largest_part(ours - theirs) <= epsilon; };
  std::optional<Violation> found;
  int tick = 0;
  for (std::size_t i = 0; i < a.frames.size(); ++i) {
    const Frame& ours = a.frames[i];
    const Frame& theirs = b.frames[i];
    tick += std::min(ours.steps, theirs.steps);
    if (ours.steps != theirs.steps) {
      return Violation{
          .kind = "steps-differ",
          .message = fmt::format("in frame {} the count of steps was {}, and {} when the scenario was run again", i + 1,
                                 ours.steps, theirs.steps),
          .tick = tick + 1,
          .size = static_cast<double>(std::abs(ours.steps - theirs.steps)),
          .unit = "steps"};
    }
    if (ours == theirs || ((epsilon > 0 || ours.alpha == theirs.alpha) && draws_alike(ours, theirs, within_epsilon)))
      continue;
    const bool by_rounding =
        std::abs(ours.alpha.value_or(0) - theirs.alpha.value_or(0)) < 1e-6 && draws_alike(ours, theirs, is_rounding);
    if (by_rounding && found) continue;
    found = Violation{
        .kind = fmt::format("drawing-differs{}", by_rounding ? rounding_suffix : ""),
        .message = fmt::format("frame {} {} when the scenario is run again", i + 1,
                               ours.alpha == theirs.alpha
                                   ? "is drawn otherwise"
                                   : fmt::format("has alpha {:.4g}, and one that is {:.4g} off", ours.alpha.value_or(0),
                                                 std::abs(ours.alpha.value_or(0) - theirs.alpha.value_or(0)))),
        .tick = tick};
    if (!by_rounding) break;
  }
  return found;
}

class Determinism final : public Property {
 public:
  std::string_view name() const override { return "determinism"; }
  std::string_view summary() const override { return "one scenario gives one trace, whatever ran before it"; }

  Scenario generate(const CaseSource& source, const Greeting& engine) const override {
    return generate_case(source, engine, {.frames_share = 0.4, .rewinds_share = 0.15});
  }

  std::vector<Scenario> plan(const Scenario& scenario, const Greeting& /*engine*/) const override {
    return {scenario, scenario, decoy_of(scenario), scenario};
  }

  Judgement judge(std::span<const Run> runs, const Greeting& engine) const override {
    const Run& first = runs.front();
    Judgement judgement;
    const auto is_visible = [](const std::optional<Violation>& found) {
      return found && !found->kind.ends_with(rounding_suffix);
    };
    const auto consider = [&](std::optional<Violation> found) {
      if (!judgement.violation || (is_visible(found) && !is_visible(judgement.violation)))
        judgement.violation = std::move(found);
    };
    for (const Run& other : runs.subspan(1)) {
      if (other.scenario != first.scenario) continue;
      judgement.exercised = anything_moved(first);
      Comparison comparison(engine.epsilon, Comparison::Depth::Everything);
      comparison.add(first.trace, other.trace);
      consider(comparison.violation("runs-differ", "when the same scenario is run again"));
      consider(compare_frames(first.trace, other.trace, engine.epsilon));
    }
    if (!judgement.exercised) return judgement;
    mark_reached(judgement, repeated_collision,
                 first.scenario.rewinds.empty() && has_encounter(Timeline(first, engine)));
    mark_reached(judgement, repeated_inputs, !first.scenario.inputs.empty());
    mark_reached(judgement, repeated_frames, first.scenario.frames_ms.has_value());
    return judgement;
  }

  std::vector<std::string_view> situations(const Greeting& engine) const override {
    return those_that_apply({{repeated_collision}, {repeated_inputs}, {repeated_frames, engine.has(Feature::Loop)}});
  }
};

}  // namespace

const Property& determinism() {
  static const Determinism property;
  return property;
}

}  // namespace tickcheck
