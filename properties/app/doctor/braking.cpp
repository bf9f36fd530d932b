// Engines that slow a body down by themselves, as a character controller does when no key is held.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "app/doctor/examinations.hpp"

namespace tickcheck::doctor {
namespace {

// How much further a body goes in the first half of these steps than in the second.
double loss_over(std::span<const double> steps) {
  const auto sum = [](std::span<const double> part) { return std::reduce(part.begin(), part.end()); };
  return sum(steps.first(steps.size() / 2)) - sum(steps.last(steps.size() / 2));
}

// The least impulse in each tick with which a body flies as far along the axis as it would unbraked.
std::optional<double> measure_thrust(EngineUnderTest& engine, int axis) {
  Scenario scenario = engine.rest();
  scenario.bodies[0].velocity[axis] = engine.speed();
  const auto share_flown = [&](double thrust) {
    Vec2 along;
    along[axis] = thrust;
    engine.set_thrust(along);
    const double flown = last_position(engine.run(scenario))[axis] - scenario.bodies[0].box.position[axis];
    return flown / (engine.speed() * scenario.ticks / scenario.tick_hz);
  };
  if (share_flown(0) > 0.9) return 0;
  if (engine.greeting().clock == ClockKind::Variable || share_flown(engine.speed()) < 0.7) return std::nullopt;
  double low = 0;
  double high = engine.speed();
  for (int halving = 0; halving < 10; ++halving) {
    const double middle = (low + high) / 2;
    (share_flown(middle) < 1 ? low : high) = middle;
  }
  return high;
}

}  // namespace

bool slows_down(const std::vector<double>& steps) {
  // The first step is left out, since many an integrator makes it unlike the rest.
  const std::span<const double> later = std::span(steps).subspan(1);
  if (std::ranges::all_of(later, [](double step) { return step == 0; })) return steps.front() != 0;
  // Braking never makes a step longer, so a step that grows shows how much the positions are rounded.
  const bool whole_pixels = std::ranges::all_of(later, [](double step) { return step == std::round(step); });
  double rounding = whole_pixels ? 1 : 0;
  for (std::size_t i = 1; i < later.size(); ++i) rounding = std::max(rounding, later[i] - later[i - 1]);
  // Braking acts from the start. A cap on speed, which a falling body comes up against later, does not.
  const bool from_the_start = rounding > 0.01 || loss_over(later.first(later.size() / 2)) > 1e-4;
  return from_the_start && loss_over(later) > 2 * rounding + 1e-3;
}

void suggest_damping(EngineUnderTest& engine, Remarks& remarks, std::string_view seen) {
  if (engine.greeting().damping) return;
  engine.amend([](Greeting& greeting) { greeting.damping = true; });
  remarks.push_back(suggestion("damping", seen, R"("damping": true)"));
}

void offset_braking(EngineUnderTest& engine) {
  const std::optional<double> across = measure_thrust(engine, 0);
  const std::optional<double> down = engine.rest().gravity == Vec2{} ? measure_thrust(engine, 1) : 0.0;
  engine.set_thrust(across && down ? std::optional(Vec2{*across, *down}) : std::nullopt);
}

}  // namespace tickcheck::doctor
