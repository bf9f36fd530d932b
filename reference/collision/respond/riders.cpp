#include "collision/respond/riders.hpp"

namespace tickcheck::reference::core {
namespace {

Fixed world_speed(const State& state, const Body& body, int axis) {
  return saturate(multiply(body.velocity[axis], state.time_rate(body)), fastest);
}

}  // namespace

void Riders::Ride::include(const Ride& other) {
  *this = !supported ? other
                     : Ride{true, aboard || other.aboard, std::min(least_speed, other.least_speed),
                            std::max(most_speed, other.most_speed), std::max(sinking, other.sinking)};
}

void Riders::find_rides(const State& state) {
  chain_.build(graph_, graph_.all_pairs(), down_.axis, [&](const Pair& pair) {
    const Aabb& a = graph_.nodes[pair.a].box;
    const Aabb& b = graph_.nodes[pair.b].box;
    const Normal normal = normal_between(a, b);
    return !pair.sensor && adjoin(a, b) && !overlap(a, b) && graph_.is_solid(pair, normal) ? normal : Normal{};
  });
  rides_.assign(graph_.nodes.size(), {});
  chain_.walk(-down_.sign, [&](const Link& link) {
    const Body& body = state.bodies[graph_.nodes[link.behind(down_.sign)].ref];
    Ride ride = ride_on(state, link.ahead(down_.sign));
    if (!ride.supported || body.kind != Kind::Dynamic || state.gravity_scale(body) <= 0) return;
    ride.aboard = ride.aboard && std::ranges::binary_search(state.contacts, graph_.key_of(graph_.pairs[link.pair]));
    if (ride.aboard || !rises_from(body.move[down_.axis], ride)) rides_[link.behind(down_.sign)].include(ride);
  });
}

Riders::Ride Riders::ride_on(const State& state, NodeIndex support) const {
  if (graph_.nodes[support].kind != Kind::Kinematic) return rides_[support];
  const Body& platform = state.bodies[graph_.nodes[support].ref];
  const int across = down_.across();
  const Fixed speed = platform.move[across] != 0 ? world_speed(state, platform, across) : 0;
  return {platform.move != Vec{}, true, speed, speed, platform.move[down_.axis] * down_.sign};
}

// A rising platform pushes its rider later on. A sinking one is followed, and by a hair more, so that it is stood on.
bool Riders::carry(State& state) {
  down_ = state.down();
  if (!down_) return false;
  const int across = graph_.carry_axis = down_.across();
  find_rides(state);
  bool any = false;
  for (NodeIndex node = 0; node < rides_.size(); ++node) {
    const Ride& ride = rides_[node];
    if (!ride.supported) continue;
    Body& body = state.bodies[graph_.nodes[node].ref];
    if (!ride.aboard) {
      get_on(state, body, ride.speed());
      body.move[across] -= part_within(body.move[across], state.step_length.distance_at(ride.speed()));
    }
    Fixed& fall = body.move[down_.axis];
    if (!rises_from(fall, ride))
      fall = body.box.confine(down_.axis, std::max(fall * down_.sign, ride.sinking + 1) * down_.sign);
    body.move[across] = body.box.confine(across, body.move[across] + state.step_length.distance_at(ride.speed()));
    graph_.nodes[node].carried_speed = ride.speed();
    any = true;
  }
  return any;
}

void Riders::change_frames(State& state) {
  down_ = state.down();
  if (!down_) return;
  find_rides(state);
  for (NodeIndex node = 0; node < rides_.size(); ++node) {
    const Fixed before = graph_.nodes[node].carried_speed;
    const Fixed now = rides_[node].aboard ? rides_[node].speed() : 0;
    if ((before == 0) == (now == 0)) continue;
    Body& body = state.bodies[graph_.nodes[node].ref];
    if (before != 0) {
      const Normal ahead = Normal::along(down_.across(), before > 0 ? 1 : -1);
      if ((body.blocked & side_bit(ahead)) == 0) add_speed(state, body, before);
      continue;
    }
    // One that bounces gets off in the next step, and must then have the velocity that it came with.
    const Fixed rate = state.time_rate(body);
    const Fixed next_velocity =
        body.velocity[down_.axis] + state.gravity_gain(down_.axis, rate, state.gravity_scale(body));
    if (rises_from(state.step_length.distance_at(saturate(multiply(next_velocity, rate), fastest)), rides_[node])) {
      add_speed(state, body, -now);
    } else {
      get_on(state, body, now);
    }
  }
}

// A platform takes along whatever lands on it, so a body that is slower in its direction comes to rest on it. One that
// is faster keeps the difference.
void Riders::get_on(const State& state, Body& body, Fixed speed) const {
  add_speed(state, body, -part_within(world_speed(state, body, down_.across()), speed));
}

void Riders::add_speed(const State& state, Body& body, Fixed speed) const {
  const Fixed rate = state.time_rate(body);
  Fixed& velocity = body.velocity[down_.across()];
  if (rate != 0) velocity = saturate(velocity + Wide{speed} * one / rate, fastest);
}

}  // namespace tickcheck::reference::core
