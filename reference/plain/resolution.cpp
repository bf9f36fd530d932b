// The second phase of collision: all bodies move at once, and hits are taken in order of time.
//
// Prevents `no-tunneling` faults: a hit only ever shortens a move, and all pairs are then tested again. No body is put
// anywhere that the swept test has not seen, so none is pushed into a wall.
#include "plain/plain.hpp"

namespace tickcheck::reference::plain {
namespace {

using core::gap, core::part_within, core::share, core::skin;

// One pass, in which each body goes as far along its wish as it can.
class Sweep {
 public:
  Sweep(std::vector<Body>& bodies, const std::vector<Pair>& pairs, Presses& presses, int pass)
      : bodies_(bodies), pairs_(pairs), presses_(presses), pass_(pass), paths_(bodies.size()), stops_(bodies.size()) {}

  // Returns what is left of the moves that were stopped by a body going the same way.
  std::vector<Vec> run(const std::vector<Vec>& wishes) {
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
      for (const int axis : {0, 1}) paths_[i][axis] = {wishes[i][axis], wishes[i][axis]};
    }
    const Touches touches = find_touches(bodies_, pairs_);
    while (slow_to_the_body_ahead(touches, wishes)) {
    }
    while (take_earliest_hit()) {
    }
    std::vector<Vec> left(bodies_.size());
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
      for (const int axis : {0, 1}) {
        bodies_[i].box.shift(axis, paths_[i][axis].travel);
        if (stops_[i][axis].follows) left[i][axis] = paths_[i][axis].rate - paths_[i][axis].travel;
      }
    }
    for (const auto& [pair, normal, when] : level_faces_) {
      if (gap(bodies_[pair.first].box, bodies_[pair.second].box, normal) <= skin) press(presses_, pair, normal, when);
    }
    return left;
  }

 private:
  struct Stops {
    int count = 0;
    bool follows = false;
  };

  // Puts the presses of both passes in one order, for the events.
  std::int64_t moment(Instant time) const { return (pass_ * end_of_move + time) >> (instant_bits - 30); }

  // Bodies that touch from the start need no swept test: none may go faster than the one ahead of it. Only the motion
  // into a face is taken away, so nothing sticks to a wall. Tells whether it slowed any.
  bool slow_to_the_body_ahead(const Touches& touches, const std::vector<Vec>& wishes) {
    bool slowed = false;
    for (const auto& [pair, normal] : touches) {
      for (const int sign : {1, -1}) {
        const auto [behind, ahead] = low_and_high(pair, normal.sign * sign);
        const Fixed room = std::max<Fixed>(paths_[ahead][normal.axis].rate * sign, 0);
        if (wishes[behind][normal.axis] * sign > room) press(presses_, pair, normal, moment(0));
        if (paths_[behind][normal.axis].rate * sign <= room) continue;
        paths_[behind][normal.axis] = {room * sign, room * sign};
        slowed = true;
      }
    }
    return slowed;
  }

  // Prevents `order-independence` faults: time decides which hit counts first, and not the place in a list.
  bool take_earliest_hit() {
    std::optional<std::pair<Pair, Hit>> earliest;
    for (const auto& [a, b] : pairs_) {
      const std::optional<Hit> hit = first_hit(bodies_[a].box, paths_[a], bodies_[b].box, paths_[b]);
      if (hit && (!earliest || hit->turn < earliest->second.turn)) earliest = {{a, b}, *hit};
    }
    if (earliest) take(earliest->first, earliest->second);
    return earliest.has_value();
  }

  // Whichever is moving into the other stops on that axis, with their faces exactly together, and slides on along the
  // other axis.
  void take(Pair pair, const Hit& hit) {
    const int axis = hit.normal.axis;
    const auto [low, high] = low_and_high(pair, hit.normal.sign);
    const Run lows = paths_[low][axis];
    const Run highs = paths_[high][axis];
    const bool low_closes = lows.rate_at(hit.time) > 0;
    const bool high_closes = highs.rate_at(hit.time) < 0;
    const Aabb& a = bodies_[pair.first].box;
    const Aabb& b = bodies_[pair.second].box;
    const bool sunk = core::overlap(a, b) && core::normal_between(a, b) == hit.normal;
    const Fixed apart = sunk ? 0 : gap(a, b, hit.normal);
    press(presses_, pair, hit.normal, moment(hit.time));
    if (low_closes) press_level_faces(low, Normal::along(axis, 1), hit.time);
    if (high_closes) press_level_faces(high, Normal::along(axis, -1), hit.time);
    if (low_closes && high_closes) {
      const Fixed to_impact = share(apart, lows.rate, lows.rate - highs.rate);
      stop(low, axis, to_impact, highs);
      stop(high, axis, to_impact - apart, lows);
    } else if (low_closes) {
      stop(low, axis, highs.at(hit.time) + apart, highs);
    } else {
      stop(high, axis, lows.at(hit.time) - apart, lows);
    }
  }

  // A ring of bodies could shave slivers off each other's moves for ever. After so many stops, one stays where it was.
  void stop(std::size_t body, int axis, Fixed distance, const Run& other) {
    constexpr int most_stops = 16;
    Run& run = paths_[body][axis];
    run.travel = ++stops_[body][axis].count > most_stops ? 0 : part_within(distance, run.travel);
    run.stop = share(end_of_move, run.travel, run.rate);
    stops_[body][axis].follows = other.rate != 0 && (other.rate > 0) == (run.rate > 0);
  }

  // Prevents `symmetry` faults: a body that lands across two tiles hits both at once, but the first hit stops it, so
  // the swept test would never find the second. This notes a press on every face that is level with the one just hit.
  // A face that is moving off as fast counts only if the two end the pass together. It changes no move.
  void press_level_faces(std::size_t own, Normal heading, Instant time) {
    const auto box_of = [&](std::size_t body) {
      Aabb box = bodies_[body].box;
      box.shift({paths_[body][0].at(time), paths_[body][1].at(time)});
      return box;
    };
    const auto speed_of = [&](std::size_t body) { return paths_[body][heading.axis].rate_at(time) * heading.sign; };
    for (const Pair& pair : pairs_) {
      if (pair.first != own && pair.second != own) continue;
      const std::size_t other = pair.first == own ? pair.second : pair.first;
      const bool known = presses_.contains(pair) && presses_[pair].sign[heading.axis] != 0;
      // At its time of impact a body is one skin deep.
      const bool level = std::abs(gap(box_of(own), box_of(other), heading) + skin) <= skin &&
                         core::overlap_on(box_of(own), box_of(other), heading.across());
      if (known || !level || core::overlap(bodies_[own].box, bodies_[other].box)) continue;
      const Normal normal = pair.first == own ? heading : heading.reversed();
      if (speed_of(own) > speed_of(other) + skin) {
        press(presses_, pair, normal, moment(time));
      } else {
        level_faces_.emplace_back(pair, normal, moment(time));
      }
    }
  }

  std::vector<Body>& bodies_;
  const std::vector<Pair>& pairs_;
  Presses& presses_;
  int pass_;
  std::vector<Path> paths_;
  std::vector<std::array<Stops, 2>> stops_;
  std::vector<std::tuple<Pair, Normal, std::int64_t>> level_faces_;
};

// A body that is pushed takes the move that goes with its new speed, and that move is then swept like any other.
// This is the last point at which a move may grow. Tells whether any body pushes another.
bool pass_on_pushes(std::vector<Body>& bodies, const Touches& touches, Presses& presses, Seconds tick) {
  const bool any_push = std::ranges::any_of(touches, [&](const auto& touch) {
    const auto& [pair, normal] = touch;
    const Fixed closing = bodies[pair.first].move[normal.axis] - bodies[pair.second].move[normal.axis];
    return !bodies[pair.second].is_wall && closing * normal.sign > 0;
  });
  if (!any_push) return false;
  for (const int axis : {0, 1}) {
    const std::vector<Fixed> velocities = solve_impacts(bodies, axis, touches, presses, 0);
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      const Fixed wanted = tick.distance_at(velocities[i]);
      if (velocities[i] != bodies[i].velocity[axis] && wanted != part_within(wanted, bodies[i].move[axis]))
        bodies[i].move[axis] = bodies[i].box.confine(axis, wanted);
    }
  }
  return true;
}

}  // namespace

Presses resolve(std::vector<Body>& bodies, std::vector<Pair> pairs, Seconds tick) {
  Presses presses;
  Touches touches = find_touches(bodies, pairs);
  if (pass_on_pushes(bodies, touches, presses, tick)) pairs = find_pairs(bodies);

  // A body that runs into one that is going its way stops, while that one goes on. It catches up in the second pass,
  // or a chase would stutter.
  std::vector<Vec> wishes(bodies.size());
  std::ranges::transform(bodies, wishes.begin(), &Body::move);
  for (const int pass : {0, 1}) wishes = Sweep(bodies, pairs, presses, pass).run(wishes);

  // Velocities change last, and all together. Two that lay together all through the tick can pass a blow on.
  if (presses.empty()) return presses;
  std::erase_if(touches, [&](const auto& touch) {
    return !core::adjoin(bodies[touch.first.first].box, bodies[touch.first.second].box);
  });
  for (const int axis : {0, 1}) {
    const std::vector<Fixed> velocities = solve_impacts(bodies, axis, touches, presses, INT64_MAX);
    for (std::size_t i = 0; i < bodies.size(); ++i) bodies[i].velocity[axis] = velocities[i];
  }
  return presses;
}

}  // namespace tickcheck::reference::plain
