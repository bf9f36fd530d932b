// Follows each mover through its contacts. It is a set-membership filter: for each axis it keeps the interval of
// velocities and of places that a correct engine could have, and narrows them by what the trace shows.
#pragma once

#include <vector>

#include "checks/contact/step.hpp"
#include "checks/judging/motion.hpp"

namespace tickcheck {

struct TrackerSettings {
  double least_terminal_velocity = 60;  // px/s; an engine may cap a fall at any speed above this, without saying so
  // For each mover, the px on each axis that it has been seen to fly in one tick. An engine may cap a move that is
  // longer than that, and than half of the body, so that it cannot tunnel. If this is empty, no move is capped.
  std::vector<Vec2> longest_moves{};
  bool always_bounces = false;  // as a Pong or pinball engine does, which takes no materials
};

// The axis along which gravity pulls, unless there is none or it is slanted.
std::optional<int> gravity_axis(const Scenario& scenario);

class Tracker {
 public:
  explicit Tracker(const Timeline& timeline, TrackerSettings settings = {});

  // Goes on to the next tick, if there is one.
  bool advance();

  const Timeline& timeline() const { return timeline_; }
  const Motion& motion() const { return motion_; }
  int tick() const { return motion_.tick(); }
  double slack() const { return slack_; }
  const Step& step(int mover) const { return steps_[mover]; }
  const Body& body(int actor) const { return *timeline_.actor(actor).body; }
  // Whether the engine may slow the body when it touches nothing.
  bool is_braked(int mover) const { return timeline_.engine().damping || body(mover).drag > 0; }
  // Whether gravity presses the mover on that face.
  bool is_floor(int mover, const Face& face) const { return steps_[mover].fall[face.axis] * face.sign > 0; }
  // How far an actor went in that tick, if it was there at both ends.
  std::optional<Vec2> move_in(int tick, int actor) const;

 private:
  struct Belief {
    Intervals velocity{};
    Intervals place{};
    double speed = 0;             // px/s; an upper bound that holds round corners too
    int last_on_floor = -2;       // a tick
    bool was_put_inside = false;  // of something, however slightly, and has not come out
    std::vector<int> touched{};   // the actors that it may have hit in the last tick
    std::vector<int> neared{};    // those of them at which it was still in free flight
    Intervals late_bounce{};      // px/s that a hit of the last tick may yet add
  };

  void begin_step(int mover);
  void take_inputs(int mover);
  Interval slowed(int mover, int axis, Interval velocity) const;
  void predict_free_flight(int mover);
  double least_share_of_move(int mover, double rounding) const;
  void survey(int mover);
  void weigh_faces(int mover);
  void end_step(int mover);
  void note_late_bounce(int mover);
  void forget(int mover);
  void follow_corner(int mover);
  void follow_axis(int mover, int axis);
  void slide_along_faces(int mover, int axis, Interval& move, Interval& velocity) const;
  void stop_at_wall(int mover, const Face& face, Interval& place, Interval& velocity) const;
  Interval after_meeting(int mover, const Face& face, Interval velocity) const;
  void observe(int mover, int axis, Interval place);

  const Timeline& timeline_;
  TrackerSettings settings_;
  double slack_;
  Motion motion_;
  std::vector<Step> steps_;
  std::vector<Belief> beliefs_;
};

}  // namespace tickcheck
