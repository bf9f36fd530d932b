#include <algorithm>

#include "checks/builtin.hpp"
#include "checks/judging/compare.hpp"
#include "checks/judging/motion.hpp"
#include "checks/judging/situations.hpp"
#include "generate/cases.hpp"
#include "model/edit.hpp"

namespace tickcheck {
namespace {

constexpr std::string_view walls_reversed = "a collision with the walls in another order";
constexpr std::string_view movers_reversed = "a collision with the movers in another order";
constexpr std::string_view hp_at_stake = "damage with the bodies in another order";

// Reverses the movers or the walls among themselves, and leaves the others in their places.
Scenario with_reversed(Scenario scenario, bool movers) {
  std::vector<Body*> chosen;
  for (Body& body : scenario.bodies) {
    if (is_mover(body) == movers) chosen.push_back(&body);
  }
  for (std::size_t i = 0; i < chosen.size() / 2; ++i) std::swap(*chosen[i], *chosen[chosen.size() - 1 - i]);
  return scenario;
}

// Puts the walls last if one is first, and first otherwise. Neither kind changes its own order.
Scenario with_kinds_exchanged(Scenario scenario) {
  const bool movers_first = !is_mover(scenario.bodies.front());
  std::ranges::stable_partition(scenario.bodies, [&](const Body& body) { return is_mover(body) == movers_first; });
  return scenario;
}

std::vector<BodyId> ids_in_order(const Scenario& scenario, bool movers) {
  std::vector<BodyId> ids;
  for (const Body& body : scenario.bodies) {
    if (is_mover(body) == movers) ids.push_back(body.id);
  }
  return ids;
}

std::optional<Violation> blame_order(const Comparison& comparison, const Scenario& first, const Scenario& second) {
  if (ids_in_order(first, true) != ids_in_order(second, true)) {
    return comparison.violation("mover-order", "when the movers are created in another order");
  }
  if (ids_in_order(first, false) != ids_in_order(second, false)) {
    return comparison.violation("wall-order", "when the walls are created in another order");
  }
  return comparison.violation("mixed-order", "when the order of walls and movers between each other changes");
}

bool anyone_is_hurt(const Timeline& timeline) {
  for (int mover = 0; mover < timeline.movers(); ++mover) {
    const BodyState* last = timeline.state(timeline.ticks(), mover);
    if (last != nullptr && last->hp != timeline.actor(mover).body->hp) return true;
  }
  return false;
}

class OrderIndependence final : public Property {
 public:
  std::string_view name() const override { return "order-independence"; }
  std::string_view summary() const override {
    return "the order in which bodies are created changes no trajectory and no hp";
  }

  Scenario generate(const CaseSource& source, const Greeting& engine) const override {
    return generate_case(source, engine, {.theme = Theme::Ties, .frames_share = 0.1});
  }

  // A case is in a random order, so its reverse is another random order, in which every pair has changed places.
  std::vector<Scenario> plan(const Scenario& scenario, const Greeting& /*engine*/) const override {
    if (scenario.bodies.size() < 2) return {};
    const auto movers = static_cast<std::size_t>(std::ranges::count_if(scenario.bodies, is_mover));
    const std::size_t walls = scenario.bodies.size() - movers;
    std::vector<Scenario> orders{without_rewinds(scenario)};
    if (walls > 1) orders.push_back(with_reversed(orders.front(), false));
    if (movers > 1) orders.push_back(with_reversed(orders.front(), true));
    if (walls > 0 && movers > 0) orders.push_back(with_kinds_exchanged(orders.front()));
    return orders;
  }

  Judgement judge(std::span<const Run> runs, const Greeting& engine) const override {
    Judgement judgement;
    for (std::size_t i = 1; i < runs.size(); ++i) {
      const Run& other = runs[i];
      Comparison comparison(engine.epsilon, Comparison::Depth::Outcome);
      comparison.add(runs.front().trace, other.trace);
      judgement.margin = std::min(judgement.margin, comparison.margin());
      if (!comparison.differs()) continue;
      std::optional<Violation> found = blame_order(comparison, runs.front().scenario, other.scenario);
      if (!is_worse(*found, judgement.violation)) continue;
      judgement.violation = std::move(found);
      judgement.witnesses = {0, i};
    }
    const Timeline timeline(runs.front(), engine);
    judgement.exercised = runs.size() > 1 && has_encounter(timeline);
    if (!judgement.exercised) return judgement;
    mark_reached(judgement, walls_reversed, ids_in_order(timeline.scenario(), false).size() > 1);
    mark_reached(judgement, movers_reversed, ids_in_order(timeline.scenario(), true).size() > 1);
    mark_reached(judgement, hp_at_stake, anyone_is_hurt(timeline));
    return judgement;
  }

  std::vector<std::string_view> situations(const Greeting& engine) const override {
    return those_that_apply({{walls_reversed}, {movers_reversed}, {hp_at_stake, engine.has(Feature::Damage)}});
  }
};

}  // namespace

const Property& order_independence() {
  static const OrderIndependence property;
  return property;
}

}  // namespace tickcheck
