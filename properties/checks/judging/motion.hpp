// Conservative swept bounds: where each mover can have been within a tick. A trace shows only the two ends of a move,
// and the path between them is the engine's choice.
#pragma once

#include <optional>
#include <vector>

#include "checks/judging/timeline.hpp"

namespace tickcheck {

struct Move {
  bool active = false;    // it takes part in the tick
  bool survived = false;  // it is listed afterwards; if not, `to` is `from`
  bool placed = false;    // by a spawn or a teleport
  bool ejected = false;   // it began inside a wall, and depenetration may have put it out on any side
  bool parted = false;    // it began inside another mover, so depenetration may have moved it
  Vec2 from;
  Vec2 to;
  Vec2 aim;            // a guess at where it would end if nothing were in the way; no violation rests on it
  double travel = 0;   // px; the longest path that its own speed allows
  Rect range;          // holds every place where its top-left corner can have been
  int neighbours = 0;  // movers that it may have met
  int neighbour = -1;  // one of them

  // The bounding box of the two ends.
  Rect span() const { return Rect::spanning(from, to); }
};

// Walks through a run, one tick at a time. All areas are exact: a judge adds the engine's tolerance.
class Motion {
 public:
  // The mover `ignored` is followed, but the others are taken not to meet it.
  explicit Motion(const Timeline& timeline, int ignored = -1);

  // Goes on to the next tick, if there is one, and if it is still known where the walls are.
  bool advance();

  const Timeline& timeline() const { return timeline_; }
  int tick() const { return tick_; }
  const Move& move(int mover) const { return moves_[mover]; }
  bool may_be_pushed(int mover) const { return moves_[mover].neighbours > 0 && timeline_.actor(mover).is_dynamic(); }

  // The smallest area that is sure to hold the path of the mover's top-left corner.
  Rect window(int mover) const { return may_be_pushed(mover) ? moves_[mover].range : window_between_walls(mover); }
  // The same, if only static bodies turned it round.
  Rect window_between_walls(int mover) const;

  // Whether the mover, going from one place to another by any path between them, would have met nothing.
  bool is_clear(int mover, Vec2 from, Vec2 to) const;
  // The same, but it may leave a static body that it began on, as in a jump.
  bool is_clear_but_for_takeoff(int mover, Vec2 from, Vec2 to) const;

  // Whether the mover, as far as can be told, ran at something that should stop it.
  bool ran_at_something(int mover) const;

  // Whether test(mover) holds for any mover that takes part in the tick. Those far from the area may be passed over.
  template <typename Test>
  bool any_mover_near(const Rect& area, Test test) const {
    bool found = false;
    const auto consider = [&](int mover) { found = found || (moves_[mover].active && test(mover)); };
    if (timeline_.movers() <= too_few_to_index) {
      for (int mover = 0; mover < timeline_.movers(); ++mover) consider(mover);
    } else {
      swept_bounds().for_each_touching(area.grown(2 * timeline_.slack()), consider);
    }
    return found;
  }

 private:
  static constexpr int too_few_to_index = 32;

  struct VelocityEstimate {
    double speed = 0;              // px/s; an upper bound, as long as no other mover adds to it
    Vec2 velocity;                 // a guess
    bool may_have_gained = false;  // from a push, and the trace gives no velocity to tell
  };

  void learn_from_last_tick(int mover);
  void take_inputs();
  void bound_move(int mover, double top_speed);
  void allow_for_depenetration(int mover);
  void find_neighbours();
  bool count_neighbours();
  Vec2 push_distance() const;
  const RectIndex& swept_bounds() const;
  Vec2 sag(int mover) const;
  bool keeps_distance(int mover, Vec2 from, Vec2 to, int other) const;
  bool may_meet_mover(int mover, Vec2 from, Vec2 to, const Rect& area) const;
  bool is_clear_of(int mover, Vec2 from, Vec2 to, bool may_take_off) const;

  const Timeline& timeline_;
  int ignored_;
  int tick_ = 0;
  std::vector<Move> moves_;
  std::vector<VelocityEstimate> estimates_;
  bool axis_in_use_[2] = {false, false};  // whether anything has had a reason to move along it
  bool overlapping_ = false;              // whether any two movers began the tick inside each other
  RectIndex broadphase_;
  mutable std::optional<RectIndex> swept_bounds_;  // made when first needed in a tick
};

// Whether any mover moved, and ran at something.
bool has_encounter(const Timeline& timeline);

}  // namespace tickcheck
