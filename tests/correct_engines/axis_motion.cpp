#include "correct_engines/axis_motion.hpp"

#include <cmath>
#include <optional>

namespace tickcheck::correct {
namespace {

// Moves all that go one way along one axis. Leaders go first, so that no follower hits the place that one has left.
class AxisPass {
 public:
  AxisPass(Actors& actors, const AxisStyle& style, bool pairs, int axis, double sign, Outcome& outcome)
      : actors_(actors), style_(style), pairs_(pairs), axis_(axis), sign_(sign), outcome_(outcome) {}

  void run() {
    std::vector<Actor*> movers;
    for (Actor& actor : actors_) {
      if (actor.move[axis_] * sign_ > 0) movers.push_back(&actor);
    }
    std::ranges::sort(movers, {}, [&](const Actor* actor) { return std::pair(-sign_ * actor->low(axis_), actor->id); });
    for (Actor* mover : movers) drive(*mover);
  }

 private:
  // The mover and those that it is shoving.
  struct Wagon {
    Actor* actor = nullptr;
    Actor* root = nullptr;  // the one through which the mover shoves it
  };
  using Train = std::vector<Wagon>;

  struct Obstacle {
    Wagon by;
    Actor* actor = nullptr;
    double gap = 0;
  };

  void drive(Actor& mover) {
    double left = mover.move[axis_] * sign_;
    Train train{{&mover, nullptr}};
    while (const auto obstacle = nearest_obstacle(train, left)) {
      advance(train, obstacle->gap);
      left -= obstacle->gap;
      press_on_all_reached(train);
      if (style_.pushes && obstacle->actor->kind == Kind::Dynamic) {
        couple(train, *obstacle, mover);
      } else if (mover.kind == Kind::Kinematic) {
        outcome_.crushed.emplace(obstacle->by.root->id, mover.id);
        train.resize(1);
      } else {
        return halt(train);
      }
    }
    advance(train, left);
  }

  // A landing across a seam meets both tiles.
  void press_on_all_reached(const Train& train) const {
    for (const Wagon& wagon : train) {
      for (Actor& other : actors_) {
        const auto gap = gap_ahead(*wagon.actor, other);
        if (gap && *gap <= (style_.single_precision ? 1e-3 : rounding)) outcome_.press(*wagon.actor, other);
      }
    }
  }

  void couple(Train& train, const Obstacle& obstacle, const Actor& mover) const {
    Actor& shoved = *obstacle.actor;
    train.push_back({&shoved, obstacle.by.root == nullptr ? &shoved : obstacle.by.root});
    // One that was coming the other way has lost the contest.
    if (shoved.velocity[axis_] * sign_ < 0) shoved.velocity[axis_] = 0;
    if (shoved.move[axis_] * sign_ < 0) shoved.move[axis_] = 0;
    if (mover.kind == Kind::Kinematic) return;
    const double share = mover.mass / (mover.mass + shoved.mass);
    const double closing = mover.velocity[axis_] - shoved.velocity[axis_];
    if (closing * sign_ > 0) shoved.velocity[axis_] += closing * share;
  }

  void halt(const Train& train) const {
    for (const Wagon& wagon : train) {
      if (wagon.actor->velocity[axis_] * sign_ > 0) wagon.actor->velocity[axis_] = 0;
      wagon.actor->remainder[axis_] = 0;
    }
  }

  void advance(const Train& train, double distance) const {
    for (const Wagon& wagon : train) {
      double& position = wagon.actor->box.position[axis_];
      position += sign_ * distance;
      if (style_.single_precision) position = static_cast<float>(position);
    }
  }

  std::optional<Obstacle> nearest_obstacle(const Train& train, double within) const {
    std::optional<Obstacle> nearest;
    for (const Wagon& wagon : train) {
      for (Actor& other : actors_) {
        const auto gap = gap_ahead(*wagon.actor, other);
        if (!gap || *gap >= (nearest ? nearest->gap : within)) continue;
        if (std::ranges::find(train, &other, &Wagon::actor) == train.end()) nearest = {wagon, &other, *gap};
      }
    }
    return nearest;
  }

  // Bodies that already overlap do not block each other, so they are free to part.
  std::optional<double> gap_ahead(const Actor& mover, const Actor& other) const {
    if (overlap(mover, other, 1 - axis_) <= style_.slop || !can_collide(mover, other, pairs_)) return std::nullopt;
    const Actor& lower = sign_ > 0 ? other : mover;
    const Actor& upper = sign_ > 0 ? mover : other;
    if ((mover.one_way || other.one_way) && !(axis_ == 1 && lower.one_way)) return std::nullopt;
    if (mover.kind == Kind::Kinematic && outcome_.crushed.contains({other.id, mover.id})) return std::nullopt;
    const double gap = lower.low(axis_) - upper.high(axis_);
    if (gap < -style_.slop) return std::nullopt;
    return std::max(0.0, gap - style_.skin);
  }

  Actors& actors_;
  const AxisStyle& style_;
  bool pairs_;
  int axis_;
  double sign_;
  Outcome& outcome_;
};

void keep_whole_pixels(Actor& actor) {
  const Vec2 owed = actor.remainder + actor.move;
  actor.move = {std::round(owed.x), std::round(owed.y)};
  actor.remainder = owed - actor.move;
}

Vec2 in_single_precision(Vec2 value) {
  // Through memory: g++ 12 vectorises the pair of casts away.
  const volatile auto x = static_cast<float>(value.x);
  const volatile auto y = static_cast<float>(value.y);
  return {x, y};
}

void keep_single_precision(Actor& actor) {
  for (Vec2* value : {&actor.box.position, &actor.box.size, &actor.velocity, &actor.move}) {
    *value = in_single_precision(*value);
  }
}

}  // namespace

Outcome move_by_axes(Actors& actors, const AxisStyle& style, bool pairs) {
  if (style.whole_pixels) std::ranges::for_each(actors, keep_whole_pixels);
  if (style.single_precision) std::ranges::for_each(actors, keep_single_precision);
  Outcome outcome;
  for (const int axis : {style.first_axis, 1 - style.first_axis}) {
    for (const double sign : {1.0, -1.0}) AxisPass(actors, style, pairs, axis, sign, outcome).run();
  }
  return outcome;
}

}  // namespace tickcheck::correct
