// Free flight in interval arithmetic. A Rect here is a set of velocities in px/s, wide enough for any integrator.
#pragma once

#include <array>
#include <vector>

#include "checks/judging/motion.hpp"

namespace tickcheck {

// An engine may cap a body's speed or its move without saying so: as a whole, along an axis either way, or along
// gravity. No cap can be lower than the fastest that the body is seen to go in that direction.
class SpeedCaps {
 public:
  SpeedCaps(Vec2 gravity, double slack);

  // Takes note of a move that the body made by itself.
  void add(Vec2 moved, double seconds);
  // Whether the move is as fast as any in some direction, and so may have been cut short.
  bool may_have_cut(Vec2 moved, double seconds) const;
  // The velocities, and what any of the caps would leave of them.
  Rect widen(Rect velocities, double seconds) const;

 private:
  struct Record {
    Vec2 direction;  // zero for the speed as a whole
    double px = 0;
    double speed = 0;
  };

  double lowest_cap(const Record& record, double seconds) const;

  std::array<Record, 6> records_;
  double slack_;
};

// For each mover, from its whole run.
std::vector<SpeedCaps> measure_speed_caps(const Timeline& timeline);

// The forces on one body in one tick.
class Ballistics {
 public:
  // `caps` may be null.
  Ballistics(const Timeline& timeline, int tick, int mover, const SpeedCaps* caps);

  double seconds() const { return seconds_; }  // the body's own
  Vec2 fall() const { return fall_; }          // px/s that gravity adds

  Rect velocity_after(const Rect& before) const;
  // The moves, in px, that it may make from these velocities.
  Rect moves(const Rect& before) const;
  // The velocities that it may be left with after that move, which is known to within `error` px.
  Rect velocity_after_move(Vec2 moved, double error) const;

 private:
  Rect with_limits(Rect velocities) const;

  const Greeting& engine_;
  const SpeedCaps* caps_;
  double seconds_;
  Vec2 down_;
  Vec2 fall_;
  double least_kept_ = 1;  // the share of the velocity that drag leaves
  double most_kept_ = 1;
};

}  // namespace tickcheck
