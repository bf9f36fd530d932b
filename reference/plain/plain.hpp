// The reference's method with nothing tuned: walls and dynamic boxes, gravity, mass, inputs, damage and kills.
// Read pipeline.cpp first. docs/plain.md has a drawing of each fault that is named here.
//
// Every number is an integer with 32 bits after the point. Sums of integers do not depend on their order, and every
// compiler and processor agrees on them. That is half of `determinism`; the other half is to read no clock, no address
// and no random number.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "geometry/aabb.hpp"

namespace tickcheck::reference::plain {

using core::Aabb, core::Fixed, core::Health, core::Normal, core::Seconds, core::Vec, core::Wide;

struct Body {
  std::int64_t id = 0;
  bool is_wall = false;
  Aabb box;
  Vec velocity{};
  Fixed mass = core::one;
  std::optional<Health> hp;
  Health damage = 0;  // dealt when a contact begins
  Vec move{};         // what it means to do in this tick
  bool dead = false;
  bool out_of_range = false;
};

struct Input {
  enum class Action : std::uint8_t { Velocity, Impulse, Kill } action = Action::Velocity;
  std::int64_t id = 0;
  Vec value{};
};

struct Event {
  enum class Type : std::uint8_t { Moved, Contact, OutOfRange, Damage, Died } type = Type::Moved;
  std::int64_t id = 0;
  std::int64_t other = 0;
};

// Two places in the list of bodies, the earlier first. A pair's normal points from the first to the second.
using Pair = std::pair<std::size_t, std::size_t>;

// A time within one move, from 0 to end_of_move.
using Instant = std::int64_t;
inline constexpr int instant_bits = 59;
inline constexpr Instant end_of_move = Instant{1} << instant_bits;

// How two bodies pressed on each other in a tick.
struct Press {
  std::array<int, 2> sign{};       // of the normal on each axis, or 0
  std::int64_t began = INT64_MAX;  // only to put events in order
};
using Presses = std::map<Pair, Press>;
using Touches = std::map<Pair, Normal>;

// pipeline.cpp: the order of a tick.
class World {
 public:
  World(std::vector<Body> bodies, Vec gravity, double tick_hz);

  // The input waits for the start of the next tick.
  void submit(const Input& input) { inputs_.push_back(input); }
  void step();
  const std::vector<Body>& bodies() const { return bodies_; }
  const std::vector<Event>& events() const { return events_; }

 private:
  void apply_inputs();
  void plan_moves();
  std::vector<Pair> begin_contacts(const Presses& presses);
  void report_range();
  void deal_damage(const std::vector<Pair>& contacts);
  void kill(Body& body);

  std::vector<Body> bodies_;
  Vec gravity_;
  Seconds tick_;
  std::vector<Input> inputs_;
  std::vector<Event> events_;
  std::set<std::pair<std::int64_t, std::int64_t>> in_contact_;  // by id
};

// fixed_step.cpp: how frames become ticks.
class FixedStep {
 public:
  FixedStep(double tick_hz, double max_frame_ms);

  // How many ticks to run after a frame of this length.
  std::int64_t ticks_due(double frame_ms);

 private:
  double max_frame_ms_;
  Wide ticks_ = 1;  // so many ticks take exactly so many seconds
  Wide seconds_ = 0;
  Wide unspent_ = 0;          // nanoseconds, times ticks_
  double rounded_up_ns_ = 0;  // counted already, though it has not yet passed
};

// swept_test.cpp: when two moving boxes first meet.
// A body's motion on one axis: at full speed until it is stopped.
struct Run {
  Fixed rate = 0;    // how far it would go in the whole move
  Fixed travel = 0;  // how far it goes
  Instant stop = end_of_move;

  Fixed at(Instant time) const;
  Fixed rate_at(Instant time) const { return time < stop ? rate : 0; }
};
using Path = std::array<Run, 2>;

struct Hit {
  Instant time = 0;
  Instant turn = 0;  // hits are taken in this order
  Normal normal;
};
std::optional<Hit> first_hit(const Aabb& a, const Path& path_a, const Aabb& b, const Path& path_b);

// detection.cpp: who may meet. It moves nothing.
std::vector<Pair> find_pairs(const std::vector<Body>& bodies);
Touches find_touches(const std::vector<Body>& bodies, const std::vector<Pair>& pairs);

// resolution.cpp: makes all the moves at once.
Presses resolve(std::vector<Body>& bodies, std::vector<Pair> pairs, Seconds tick);

// impacts.cpp: the velocities on one axis once no body runs into the one ahead. Contacts are the pairs that touch or
// have pressed. Those that pass a blow on are added to the presses, as of `when`.
std::vector<Fixed> solve_impacts(const std::vector<Body>& bodies, int axis, const Touches& touches, Presses& presses,
                                 std::int64_t when);

inline void press(Presses& presses, Pair pair, Normal normal, std::int64_t when) {
  presses[pair].sign[normal.axis] = normal.sign > 0 ? 1 : -1;
  presses[pair].began = std::min(presses[pair].began, when);
}

// The pair with the body of lower coordinates first, given the sign of its normal.
inline Pair low_and_high(Pair pair, int sign) { return sign > 0 ? pair : Pair(pair.second, pair.first); }

}  // namespace tickcheck::reference::plain
