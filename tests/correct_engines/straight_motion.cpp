#include "correct_engines/straight_motion.hpp"

#include <cmath>
#include <limits>

namespace tickcheck::correct {
namespace {

// A body that is hit more often than this waits for the next tick. Wedged bodies would trade hits for ever.
constexpr int most_hits_a_tick = 8;

// A body's position is worked out from its last hit, so that other bodies' hits add no rounding to it.
struct Flight {
  Actor* actor = nullptr;
  double since = 0;  // the share of the tick at which the actor's box was last brought up to date
  int hits = 0;

  Box box_at(double time) const { return {actor->box.position + actor->move * (time - since), actor->box.size}; }
  void fly_to(double time) {
    actor->box = box_at(time);
    since = time;
  }
};

struct Collision {
  Flight* a = nullptr;
  Flight* b = nullptr;
  int axis = 0;
  double touch_time = 0;
  double sink_time = 0;  // when it would be more than rounding; in this order, a tile's face comes before its seam
};

// Of two boxes that already overlap, neither may go deeper on the axis where they overlap least.
std::optional<int> deepening_axis(const Box& a, Vec2 move, const Box& b) {
  const Vec2 apart = (b.position + b.size * 0.5) - (a.position + a.size * 0.5);
  const Vec2 depth = (a.size + b.size) * 0.5 - Vec2{std::abs(apart.x), std::abs(apart.y)};
  const int axis = depth.x < depth.y ? 0 : 1;
  return move[axis] * apart[axis] > 0 ? std::optional(axis) : std::nullopt;
}

std::optional<Collision> predict(Flight& a, Flight& b, double now) {
  const Vec2 move = a.actor->move - b.actor->move;
  if (move == Vec2{}) return std::nullopt;
  const Box from = a.box_at(now);
  const Box other = b.box_at(now);
  const auto inside = passage(from, move, other, rounding);
  if (!inside || inside->leave <= 0 || inside->enter >= 1 - now) return std::nullopt;
  if (inside->enter < 0) {
    const auto axis = deepening_axis(from, move, other);
    return axis ? std::optional(Collision{&a, &b, *axis, now, now}) : std::nullopt;
  }
  const int axis = inside->axis;
  const double gap = move[axis] > 0 ? other.position[axis] - (from.position[axis] + from.size[axis])
                                    : from.position[axis] - (other.position[axis] + other.size[axis]);
  // On an exact diagonal, a corner and the face beside it are sunk into together. The corner waits.
  const int across = 1 - axis;
  const double offset = from.position[across] + move[across] * inside->enter - other.position[across];
  const bool corner = std::min(offset + from.size[across], other.size[across] - offset) < 2 * rounding;
  const double wait = corner ? rounding / std::abs(move[axis]) : 0;
  return Collision{&a, &b, axis, now + std::max(0.0, gap / std::abs(move[axis])), now + inside->enter + wait};
}

double inverse_mass(const Actor& actor) { return actor.kind == Kind::Dynamic ? 1 / actor.mass : 0; }

// Applied alike to the velocities and to what is left of the moves.
void exchange_impulse(Actor& a, Actor& b, Vec2 Actor::* motion, int axis, double restitution) {
  const Vec2 closing = a.*motion - b.*motion;
  Vec2 change;
  change[axis] = (1 + restitution) * closing[axis];
  const double grip = std::sqrt(a.friction * b.friction) * std::abs(change[axis]);
  change[1 - axis] = std::clamp(closing[1 - axis], -grip, grip);
  const double share = inverse_mass(a) / (inverse_mass(a) + inverse_mass(b));
  a.*motion = a.*motion - change * share;
  b.*motion = b.*motion + change * (1 - share);
}

void respond(Actor& a, Actor& b, int axis, Response response, double resting_speed) {
  if (response == Response::StopDead) {
    a.move = b.move = a.velocity = b.velocity = {};
    return;
  }
  double restitution = response == Response::Bounce ? 1 : std::max(a.restitution, b.restitution);
  if (std::abs((a.velocity - b.velocity)[axis]) <= resting_speed) restitution = 0;
  if ((a.velocity - b.velocity)[axis] * (a.move - b.move)[axis] > 0) {
    exchange_impulse(a, b, &Actor::velocity, axis, restitution);
  }
  exchange_impulse(a, b, &Actor::move, axis, restitution);
}

// Whether these two meet at the same instant as the collision, as a body does both tiles at a seam.
bool is_level_with(const Collision& collision, Flight& a, Flight& b, double now) {
  if (&a != collision.a && &a != collision.b && &b != collision.a && &b != collision.b) return false;
  const auto other = predict(a, b, now);
  return other && other->axis == collision.axis && other->touch_time <= now + 1e-9;
}

using FlightPairs = std::vector<std::pair<Flight*, Flight*>>;

FlightPairs colliding_pairs(std::vector<Flight>& flights, bool pairs) {
  FlightPairs found;
  for (auto a = flights.begin(); a != flights.end(); ++a) {
    for (auto b = a + 1; b != flights.end(); ++b) {
      if (can_collide(*a->actor, *b->actor, pairs)) found.emplace_back(&*a, &*b);
    }
  }
  return found;
}

std::optional<Collision> next_collision(const FlightPairs& candidates) {
  std::optional<Collision> next;
  for (const auto& [a, b] : candidates) {
    const auto collision = predict(*a, *b, std::max(a->since, b->since));
    if (collision && (!next || collision->sink_time < next->sink_time)) next = collision;
  }
  return next;
}

}  // namespace

std::optional<Passage> passage(const Box& mover, Vec2 move, const Box& other, double depth) {
  constexpr double never = std::numeric_limits<double>::infinity();
  Passage inside{-never, never, 0};
  for (const int axis : {0, 1}) {
    const double from = other.position[axis] - (mover.position[axis] + mover.size[axis]) + depth;
    const double to = other.position[axis] + other.size[axis] - mover.position[axis] - depth;
    if (move[axis] == 0) {
      if (from >= 0 || to <= 0) return std::nullopt;
      continue;
    }
    const double enter = (move[axis] > 0 ? from : to) / move[axis];
    if (enter > inside.enter) inside = {enter, inside.leave, axis};
    inside.leave = std::min(inside.leave, (move[axis] > 0 ? to : from) / move[axis]);
  }
  return inside.enter < inside.leave ? std::optional(inside) : std::nullopt;
}

Outcome move_straight(Actors& actors, Response response, bool pairs, double resting_speed) {
  std::vector<Flight> flights;
  flights.reserve(actors.size());
  for (Actor& actor : actors) flights.push_back({&actor});
  const FlightPairs candidates = colliding_pairs(flights, pairs);
  Outcome outcome;
  double now = 0;
  while (const auto collision = next_collision(candidates)) {
    // A graze may have begun before the last hit. Going back to it would change a past that other movers relied on.
    now = pairs ? std::max(now, collision->touch_time) : collision->touch_time;
    for (Flight* flight : {collision->a, collision->b}) {
      if (flight->actor->kind != Kind::Static) flight->fly_to(now);
    }
    for (const auto& [a, b] : candidates) {
      if (is_level_with(*collision, *a, *b, now)) outcome.press(*a->actor, *b->actor);
    }
    respond(*collision->a->actor, *collision->b->actor, collision->axis, response, resting_speed);
    outcome.press(*collision->a->actor, *collision->b->actor);
    for (Flight* flight : {collision->a, collision->b}) {
      if (++flight->hits < most_hits_a_tick) continue;
      flight->actor->move = {};
      flight->actor->velocity[collision->axis] = 0;
    }
  }
  for (Flight& flight : flights) flight.fly_to(1);
  return outcome;
}

}  // namespace tickcheck::correct
