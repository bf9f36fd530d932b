// Conservative swept bounds: where each mover can have been within a tick. A trace shows only the two ends of a move,
// and the path between them is the engine's choice.
#pragma once

#include <optional>
#include <span>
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
  Rect approach;       // the same, until another mover first touches it
  int neighbours = 0;  // movers that it may have met
  int neighbour = -1;  // one of them
  int kinematics = 0;  // in its island: among its neighbours, theirs, and so on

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
  // The movers that take part in this tick, in rising order.
  std::span<const int> active() const { return active_; }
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
  // The same, but only movers count.
  bool is_clear_of_movers(int mover, Vec2 from, Vec2 to) const;
  // The static bodies that it may meet on such a path.
  std::vector<int> walls_in_the_way(int mover, Vec2 from, Vec2 to) const;

  // Whether the mover, as far as can be told, ran at something that should stop it.
  bool ran_at_something(int mover) const;

  // Whether test(mover) holds for any mover that takes part in the tick. Those far from the area may be passed over.
  template <typename Test>
  bool any_mover_near(const Rect& area, Test test) const {
    bool found = false;
    for_each_mover_near(area, [&](int mover) { found = found || test(mover); });
    return found;
  }

  template <typename Visit>
  void for_each_mover_near(const Rect& area, Visit visit) const {
    if (active_.size() <= too_few_to_index) {
      for (const int mover : active_) visit(mover);
    } else {
      swept_bounds().for_each_touching(area.grown(2 * timeline_.slack()), visit);
    }
  }

 private:
  static constexpr std::size_t too_few_to_index = 32;

  struct VelocityEstimate {
    double speed = 0;  // px/s; an upper bound, as long as no other mover adds to it
    Vec2 velocity;
    bool is_guess = false;         // the trace gives no velocity, so this one comes from the last move
    bool may_have_gained = false;  // from a push, and the trace gives no velocity to tell
    Vec2 axes_in_use;              // 1 for an axis along which it has had a reason to move, else 0
  };

  void learn_from_last_tick(int mover);
  void find_active_movers();
  void take_inputs();
  void bound_move(int mover, double top_speed);
  void allow_for_depenetration(int mover);
  Rect bound_approach(int mover) const;
  Rect with_steps(int mover, Rect window) const;
  void find_neighbours();
  bool count_neighbours();
  int island_of(int mover);
  void allow_for_pushes();
  const RectIndex& swept_bounds() const;
  Vec2 sag(int mover) const;
  Rect area_of_path(int mover, Vec2 from, Vec2 to) const;
  bool may_meet_wall(int mover, Vec2 from, Vec2 to, int wall) const;
  bool passes_one_way_mover(int mover, Vec2 from, Vec2 to, int other) const;

  const Timeline& timeline_;
  int ignored_;
  int tick_ = 0;
  std::vector<int> active_;
  std::vector<Move> moves_;
  std::vector<VelocityEstimate> estimates_;
  std::vector<int> island_parents_;  // a union-find forest over the movers
  RectIndex broadphase_;
  mutable std::optional<RectIndex> swept_bounds_;  // made when first needed in a tick
};

// Whether any mover moved, and ran at something.
bool has_encounter(const Timeline& timeline);

}  // namespace tickcheck
