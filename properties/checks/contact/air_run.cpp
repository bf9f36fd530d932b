#include "checks/contact/air_run.hpp"

#include "model/edit.hpp"

namespace tickcheck {

std::vector<Scenario> plan_with_air_run(Scenario world) {
  Scenario air = world;
  remove_bodies(air, [](const Body& body) { return !is_mover(body); });
  if (count_bodies(world) < 2 || count_bodies(air) == 0) return {};
  if (air == world) return {std::move(world)};
  return {std::move(world), std::move(air)};
}

Flight learn_flight(std::span<const Run> runs, const Greeting& engine) {
  const Timeline air(runs.back(), engine);
  const Vec2 gravity = air.scenario().gravity;
  const std::optional<int> axis = gravity_axis(air.scenario());
  Flight flight{{.longest_moves = std::vector<Vec2>(air.movers())}};
  TrackerSettings& learnt = flight.settings;
  for (Tracker tracker(air); tracker.advance();) {
    for (int mover = 0; mover < air.movers(); ++mover) {
      const Step& step = tracker.step(mover);
      if (!step.is_simple() || step.movers_near > 0) continue;
      if (step.deviation && runs.size() > 1)
        flight.first_stray_tick = std::min(flight.first_stray_tick, tracker.tick());
      learnt.longest_moves[mover] = greatest(learnt.longest_moves[mover], absolute(step.move()));
      // An engine may cap a fall only after the move of the tick in which it was given a velocity.
      if (!axis || step.has_input || step.is_placed || step.fall == Vec2{}) continue;
      const double fallen = step.move()[*axis] * std::copysign(1, gravity[*axis]) - tracker.slack();
      learnt.least_terminal_velocity =
          std::max(learnt.least_terminal_velocity, fallen / step.seconds - length(step.fall));
    }
  }
  return flight;
}

}  // namespace tickcheck
