#include <fmt/core.h>

#include <algorithm>

#include "checks/builtin.hpp"
#include "checks/judging/compare.hpp"
#include "generate/cases.hpp"
#include "model/edit.hpp"
#include "model/rect.hpp"

namespace tickcheck {
namespace {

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

bool draws_alike(const Frame& a, const Frame& b, double epsilon) {
  std::vector<Drawn> ours = a.render;
  std::vector<Drawn> theirs = b.render;
  std::ranges::sort(ours, {}, &Drawn::id);
  std::ranges::sort(theirs, {}, &Drawn::id);
  return std::ranges::equal(ours, theirs, [&](const Drawn& our, const Drawn& their) {
    return our.id == their.id && largest_part(our.position - their.position) <= epsilon;
  });
}

std::optional<Violation> compare_frames(const Trace& a, const Trace& b, double epsilon) {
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
    if (ours == theirs || ((epsilon > 0 || ours.alpha == theirs.alpha) && draws_alike(ours, theirs, epsilon))) continue;
    return Violation{
        .kind = "drawing-differs",
        .message = fmt::format("frame {} has alpha {}, and {} or another drawing when the scenario is run again", i + 1,
                               ours.alpha.value_or(0), theirs.alpha.value_or(0)),
        .tick = tick};
  }
  return std::nullopt;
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
    for (const Run& other : runs.subspan(1)) {
      if (judgement.violation || other.scenario != first.scenario) continue;
      judgement.exercised = anything_moved(first);
      Comparison comparison(engine.epsilon, Comparison::Depth::Everything);
      comparison.add(first.trace, other.trace);
      judgement.violation = comparison.violation("runs-differ", "when the same scenario is run again");
      if (!judgement.violation) judgement.violation = compare_frames(first.trace, other.trace, engine.epsilon);
    }
    return judgement;
  }
};

}  // namespace

const Property& determinism() {
  static const Determinism property;
  return property;
}

}  // namespace tickcheck
