// A body's path through one move. Each axis runs at full speed up to its limit and then stops, so the path may bend.
#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>

#include "geometry/aabb.hpp"

namespace tickcheck::reference::core {

// A time within a move, from 0 to end_of_move: finer than one unit of the longest move.
using Instant = std::int64_t;
inline constexpr int instant_bits = 59;
inline constexpr Instant end_of_move = Instant{1} << instant_bits;

// The motion on one axis.
struct Run {
  Fixed rate = 0;    // how far it would go in the whole move
  Fixed travel = 0;  // how far it goes
  Instant stop = end_of_move;

  static Run of(Fixed distance) { return {distance, distance}; }

  Fixed at(Instant time) const {
    if (time >= stop) return travel;
    const auto gone = static_cast<Fixed>((Wide{std::abs(rate)} * time) >> instant_bits);
    return rate < 0 ? -gone : gone;
  }

  bool heads(int sign, Instant time) const { return time < stop && travel * sign > 0; }

  // Stops it after this distance. A run only ever shrinks.
  void cut(Fixed distance) {
    travel = part_within(distance, travel);
    stop = share(end_of_move, travel, rate);
  }
};

using Path = std::array<Run, 2>;

inline Lanes travel_of(const Path& path) { return Lanes{path[0].travel, path[1].travel}; }

// How far one path gets ahead of another on each axis, at the least and at the most.
struct Lead {
  Lanes least;
  Lanes most;
};

// Exact if they stop together; else it takes the worst of one going while the other stands.
inline Lead lead_of(const Path& own, const Path& other) {
  const Lanes steady = ((Lanes{own[0].stop, own[1].stop} ^ Lanes{other[0].stop, other[1].stop}) - 1) >> 63;
  const Lanes ahead = travel_of(own) - (travel_of(other) & steady);
  const Lanes behind = travel_of(other) & ~steady;
  return {negative_part(ahead) - positive_part(behind), positive_part(ahead) - negative_part(behind)};
}

// A straight stretch of one body's path as seen from another.
struct Stretch {
  Instant begin = 0;
  Instant end = 0;
  Vec from{};
  Vec to{};

  Instant duration() const { return end - begin; }

  // Goes on to the next stretch of `a` as seen from `b`, if there is one.
  bool advance(const Path& a, const Path& b) {
    if (end == end_of_move) return false;
    begin = end;
    from = to;
    end = end_of_move;
    for (const Instant bend : {a[0].stop, a[1].stop, b[0].stop, b[1].stop}) {
      if (bend > begin) end = std::min(end, bend);
    }
    to = {a[0].at(end) - b[0].at(end), a[1].at(end) - b[1].at(end)};
    return true;
  }
};

}  // namespace tickcheck::reference::core
