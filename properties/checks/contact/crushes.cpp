#include "checks/contact/crushes.hpp"

#include <fmt/core.h>

#include <utility>

#include "checks/judging/motion.hpp"

namespace tickcheck {
namespace {

// Whether a kinematic body came into the mover in this tick, from the side opposite to a wall that the mover touches.
bool is_surely_squeezed(const Motion& motion, int mover) {
  const Timeline& timeline = motion.timeline();
  const Move& move = motion.move(mover);
  if (move.neighbours != 1 || move.kinematics != 1 || !move.survived || move.ejected) return false;
  const Move& push = motion.move(move.neighbour);
  const Body& body = *timeline.actor(mover).body;
  const Body& crusher = *timeline.actor(move.neighbour).body;
  if (crusher.kind != Kind::Kinematic || crusher.one_way || body.one_way || !push.survived) return false;
  const double slack = timeline.slack();
  const Rect solid = Rect{{}, crusher.box.size}.minkowski_difference(body.box.size);
  const Vec2 from = move.from - push.from;
  if (solid.depth_of(move.to - push.to) <= 4 * slack) return false;
  return std::ranges::any_of(both_axes, [&](int axis) {
    const double shove = push.to[axis] - push.from[axis];
    const bool is_ahead = shove > 0 ? from[axis] >= solid.high[axis] : shove < 0 && from[axis] <= solid.low[axis];
    const bool is_in_lane =
        from[1 - axis] > solid.low[1 - axis] + slack && from[1 - axis] < solid.high[1 - axis] - slack;
    Box shoved{move.to, body.box.size};
    shoved.position[axis] += std::copysign(3 * slack, shove);
    bool is_walled = false;
    timeline.for_each_static(motion.tick(), Rect::of(shoved), [&](int index) {
      const Body& wall = *timeline.actor(index).body;
      is_walled =
          is_walled || (may_block(body, wall) && !wall.one_way && !wall.hp && overlap_depth(shoved, wall.box) > slack);
    });
    return is_ahead && is_in_lane && is_walled;
  });
}

// It takes two things to squeeze a body.
bool may_be_squeezed(const Motion& motion, int mover) {
  const Move& move = motion.move(mover);
  const Rect around = move.range.grown(2 * motion.timeline().slack());
  return move.neighbours > 1 || move.parted || !motion.walls_in_the_way(mover, around.low, around.high).empty();
}

class CrushJudge {
 public:
  explicit CrushJudge(const Timeline& timeline) : timeline_(timeline), motion_(timeline), logs_(timeline.movers()) {}

  Judgement judge() && {
    while (!judgement_.violation && motion_.advance()) {
      for (const int mover : motion_.active()) {
        if (may_be_squeezed(motion_, mover)) logs_[mover].last_possible = tick();
        if (motion_.move(mover).neighbours > 1) logs_[mover].last_crowded = tick();
      }
      for (const Event& event : timeline_.events(tick())) {
        if (event.type == EventType::Crushed) take_report(timeline_.find(event.id));
      }
      for (const int mover : motion_.active()) judge_silence(mover);
    }
    return std::move(judgement_);
  }

 private:
  static constexpr int long_ago = -2;

  // All are ticks.
  struct CrushLog {
    int last_possible = long_ago;
    int last_crowded = long_ago;
    int last_sure = long_ago;
    int last_report = long_ago;
  };

  int tick() const { return motion_.tick(); }
  // An event may come a tick late.
  bool is_recent(int when) const { return when >= tick() - 1; }

  void fail(const char* kind, int mover, const std::string& what) {
    if (judgement_.violation) return;
    const BodyId id = timeline_.actor(mover).id();
    judgement_.violation = {.kind = kind, .message = fmt::format("body {} {}", id, what), .tick = tick(), .ids = {id}};
  }

  void take_report(int mover) {
    if (mover < 0 || mover >= timeline_.movers() || !timeline_.actor(mover).is_dynamic() || !motion_.move(mover).active)
      return;
    CrushLog& log = logs_[mover];
    const Move& move = motion_.move(mover);
    const int last_report = std::exchange(log.last_report, tick());
    if (!is_recent(log.last_possible)) {
      fail("phantom-crush", mover,
           fmt::format("is reported `crushed` in tick {}, though nothing kept it from giving way", tick()));
    } else if (is_recent(last_report) && !is_recent(log.last_crowded) && move.parted && !move.placed &&
               !motion_.move(move.neighbour).placed) {
      fail("crushed-twice", mover,
           fmt::format("is reported `crushed` again in tick {}, in one and the same squeeze", tick()));
    }
  }

  void judge_silence(int mover) {
    CrushLog& log = logs_[mover];
    if (log.last_sure == tick() - 1 && motion_.move(mover).survived && !motion_.move(mover).placed) {
      judgement_.exercised = true;
      if (log.last_report == long_ago) {
        fail("crush-unreported", mover,
             fmt::format("is squeezed against a wall in tick {}, and is not reported `crushed`", log.last_sure));
      }
    }
    if (is_surely_squeezed(motion_, mover)) log.last_sure = tick();
  }

  const Timeline& timeline_;
  Motion motion_;
  std::vector<CrushLog> logs_;
  Judgement judgement_;
};

}  // namespace

Judgement judge_crushes(const Timeline& timeline) {
  const Greeting& engine = timeline.engine();
  return engine.has(Feature::Events) && engine.has(Feature::Kinematic) ? CrushJudge(timeline).judge() : Judgement{};
}

}  // namespace tickcheck
