#include "checks/judging/free_flight.hpp"

namespace tickcheck {
namespace {

// A body can be hurt by what does not stop it: a kinematic one by a wall, any one by a sensor.
bool may_be_hurt(const Motion& motion, int mover, const Rect& area) {
  const Timeline& timeline = motion.timeline();
  bool found = false;
  timeline.for_each_static(motion.tick(), area,
                           [&](int wall) { found = found || timeline.actor(wall).body->damage > 0; });
  const auto hurts = [&](int other) {
    const Actor& actor = timeline.actor(other);
    return other != mover && actor.body->damage > 0 && motion.move(other).range.swept_by(actor.size()).touches(area);
  };
  return found || motion.any_mover_near(area, hurts);
}

// False once the flight is over.
bool compare_tick(const Motion& motion, const Motion& in_emptier, int alone, FreeFlight& flight) {
  const Timeline& emptier = in_emptier.timeline();
  const Timeline& full = motion.timeline();
  const int tick = motion.tick();
  const Actor& actor = emptier.actor(alone);
  const int mover = full.find(actor.id());
  if (tick < actor.born) return true;
  const std::optional<Vec2> from = emptier.start(tick, alone);
  const BodyState* end = emptier.state(tick, alone);
  if (mover < 0 || !from || end == nullptr || full.actor(mover).body->ai) return false;
  if (!motion.is_clear(mover, *from, end->position)) return false;
  // A bounce can end where it began, with nothing near the box between the two ends.
  const Rect path = in_emptier.window(alone);
  if (!in_emptier.is_clear(alone, path.low, path.high)) return false;
  const Rect area = Rect::spanning(*from, end->position).swept_by(actor.size()).grown(2 * full.slack());
  if (actor.body->hp && (may_be_hurt(motion, mover, area) || may_be_hurt(in_emptier, alone, area))) return false;
  flight.comparison.add(tick, full.state(tick, mover), end);
  flight.moved = flight.moved || emptier.has_moved(tick, alone);
  return true;
}

}  // namespace

FreeFlight compare_free_flight(Motion motion, const Timeline& emptier) {
  FreeFlight flight{Comparison(free_flight_allowance(motion.timeline()), Comparison::Depth::Outcome)};
  std::vector<int> flying;
  flying.reserve(emptier.movers());
  for (int mover = 0; mover < emptier.movers(); ++mover) flying.push_back(mover);
  for (Motion in_emptier(emptier); !flying.empty() && motion.advance() && in_emptier.advance();) {
    std::erase_if(flying, [&](int mover) { return !compare_tick(motion, in_emptier, mover, flight); });
  }
  return flight;
}

}  // namespace tickcheck
