#include <fmt/core.h>

#include "checks/builtin.hpp"
#include "checks/judging/motion.hpp"
#include "checks/judging/route.hpp"
#include "generate/cases.hpp"

namespace tickcheck {
namespace {

// Judges one tick at a time, in configuration space: the mover is its top-left corner, and an obstacle is the Minkowski
// difference of a solid and the mover, shrunk by the tolerance.
class TunnelingJudge {
 public:
  explicit TunnelingJudge(const Timeline& timeline)
      : timeline_(timeline), motion_(timeline), slack_(timeline.slack()) {}

  Judgement judge() && {
    while (!judgement_.violation && motion_.advance()) {
      for (int mover = 0; mover < timeline_.movers() && !judgement_.violation; ++mover) {
        if (is_judged(mover) && timeline_.actor(mover).is_dynamic()) judgement_.violation = judge_mover(mover);
      }
    }
    return std::move(judgement_);
  }

 private:
  int tick() const { return motion_.tick(); }
  const Body& body(int index) const { return *timeline_.actor(index).body; }

  Rect obstacle(int mover, int wall) const {
    return Rect::of(body(wall).box).minkowski_difference(body(mover).box.size);
  }

  bool is_judged(int mover) const {
    const Move& move = motion_.move(mover);
    return move.survived && !move.placed && !body(mover).sensor && !body(mover).one_way &&
           tick() < timeline_.actor(mover).lost;
  }

  std::optional<Violation> judge_mover(int mover) {
    const Rect window = motion_.window(mover).grown(slack_);
    if (!gather_walls(mover, window)) return std::nullopt;
    judgement_.exercised = judgement_.exercised || motion_.ran_at_something(mover);
    if (std::optional<Violation> found = ends_inside_wall(mover)) return found;
    if (std::optional<Violation> found = crosses_wall(mover, window)) return found;
    if (std::optional<Violation> found = falls_through_platform(mover, window)) return found;
    return crosses_neighbour(mover);
  }

  // False if the mover begins inside a wall: how an engine gets it out, and through what, is not promised.
  bool gather_walls(int mover, const Rect& window) {
    walls_.clear();
    platforms_.clear();
    bool begins_free = true;
    timeline_.for_each_static(tick(), window.swept_by(body(mover).box.size), [&](int wall) {
      if (!may_block(body(mover), body(wall))) return;
      if (!body(wall).one_way && began_overlapping(mover, wall)) begins_free = false;
      if (timeline_.surely_stands(tick(), wall)) (body(wall).one_way ? platforms_ : walls_).push_back(wall);
    });
    return begins_free;
  }

  bool was_placed(int at_tick, int index) const {
    return at_tick == timeline_.actor(index).born ||
           (index < timeline_.movers() && timeline_.placement(at_tick, index));
  }

  // To have sunk in within the tolerance is to touch. But an overlap that the scenario made counts, however slight.
  bool began_overlapping(int mover, int other) const {
    for (int earlier = tick(); earlier >= 1; --earlier) {
      const std::optional<Vec2> ours = timeline_.start(earlier, mover);
      const std::optional<Vec2> theirs = timeline_.start(earlier, other);
      if (!ours || !theirs) return true;
      const double depth = overlap_depth({*ours, body(mover).box.size}, {*theirs, body(other).box.size});
      if (depth <= 0) return false;
      if (depth > slack_ || was_placed(earlier, mover) || was_placed(earlier, other)) return true;
      // A body at rest would otherwise be followed back to its landing in every tick.
      if (tick() - earlier > 64) return false;
    }
    return true;
  }

  Violation violation(const char* kind, int mover, int other, double size, const std::string& what) const {
    return {.kind = kind,
            .message = fmt::format("body {} {}", body(mover).id, what),
            .tick = tick(),
            .ids = {body(mover).id, body(other).id},
            .size = size,
            .unit = "px"};
  }

  std::optional<Violation> ends_inside_wall(int mover) {
    for (const int wall : walls_) {
      const double depth = obstacle(mover, wall).depth_of(motion_.move(mover).to);
      if (depth >= -slack_) note_margin(std::min(1 - depth / slack_, 1.0) + thinness(mover, wall));
      if (depth <= slack_) continue;
      return violation("inside-wall", mover, wall, depth,
                       fmt::format("was {:.4g} px inside wall {} at the end of tick {}", depth, body(wall).id, tick()));
    }
    return std::nullopt;
  }

  // Near 0 for a step that is far longer than the wall is thick.
  double thinness(int mover, int wall) const {
    const Vec2 size = obstacle(mover, wall).size();
    const double thickness = std::min(size.x, size.y);
    return thickness / (thickness + motion_.move(mover).travel);
  }

  void note_margin(double margin) { judgement_.margin = std::min(judgement_.margin, std::max(margin, 0.0)); }

  std::optional<Violation> crosses_wall(int mover, const Rect& window) {
    const Move& move = motion_.move(mover);
    obstacles_.clear();
    for (const int wall : walls_) obstacles_.push_back(obstacle(mover, wall).grown(-slack_));
    if (route_exists(move.from, move.to, window, obstacles_)) return std::nullopt;
    // No route means that the straight one is blocked too: name the first wall on it.
    const int wall = std::ranges::min(walls_, {}, [&](int candidate) {
      const Rect solid = obstacle(mover, candidate).grown(-slack_);
      return std::pair(!segment_enters(move.from, move.to, solid), -solid.depth_of(move.from));
    });
    // A body that ended where its own velocity takes it was not pushed there.
    const bool pushed = motion_.may_be_pushed(mover) && largest_part(move.to - move.aim) > slack_;
    return crossing(pushed ? "crossed-wall-in-a-crowd" : "crossed-wall", mover, wall, "wall", move.from, move.to,
                    obstacle(mover, wall));
  }

  Violation crossing(const char* kind, int mover, int other, const char* noun, Vec2 from, Vec2 to,
                     const Rect& solid) const {
    int axis = 0;
    double past = 0;
    for (const int along : both_axes) {
      const bool forward = from[along] <= solid.low[along] + slack_;
      const bool backward = from[along] >= solid.high[along] - slack_;
      const double beyond = forward ? to[along] - solid.low[along] : backward ? solid.high[along] - to[along] : 0;
      if (beyond <= past) continue;
      past = beyond;
      axis = along;
    }
    return violation(kind, mover, other, past,
                     fmt::format("crossed {} {} in tick {}: its {} position is {:.4g} px past where it should stop",
                                 noun, body(other).id, tick(), axis == 0 ? 'x' : 'y', past));
  }

  std::optional<Violation> falls_through_platform(int mover, const Rect& window) const {
    if (motion_.may_be_pushed(mover)) return std::nullopt;
    const Move& move = motion_.move(mover);
    for (const int platform : platforms_) {
      const Rect solid = obstacle(mover, platform);
      const bool stays_over = window.low.x > solid.low.x + slack_ && window.high.x < solid.high.x - slack_;
      const double below = move.to.y - solid.low.y;
      if (!stays_over || below <= slack_ || !came_from_above(mover, solid)) continue;
      return violation("crossed-one-way", mover, platform, below,
                       fmt::format("fell {:.4g} px through the top of one-way platform {} in tick {}", below,
                                   body(platform).id, tick()));
    }
    return std::nullopt;
  }

  // Feet within the tolerance of the top may be resting on it, or may never have cleared it: see how they got there.
  bool came_from_above(int mover, const Rect& platform) const {
    for (int earlier = tick(); earlier >= 1; --earlier) {
      const Vec2 place = *timeline_.start(earlier, mover);
      const bool is_over = place.x > platform.low.x + slack_ && place.x < platform.high.x - slack_;
      if (!is_over || place.y > platform.low.y + slack_) return false;
      if (place.y < platform.low.y - slack_) return true;
      if (earlier == 1 || was_placed(earlier, mover)) return place.y <= platform.low.y;
      if (!timeline_.start(earlier - 1, mover)) return false;
    }
    return false;
  }

  // Only for two movers that meet no third. Either may move first, so any two places on their paths may coincide.
  std::optional<Violation> crosses_neighbour(int mover) const {
    const Move& move = motion_.move(mover);
    if (move.neighbours != 1 || !must_keep_clear_of(move.neighbour)) return std::nullopt;
    const int other = move.neighbour;
    const Vec2 from = move.from - motion_.move(other).from;
    const Vec2 to = move.to - motion_.move(other).to;
    const Rect solid = Rect{{}, body(other).box.size}.minkowski_difference(body(mover).box.size);
    const Rect shrunk = solid.grown(-slack_);
    if (shrunk.depth_of(to) > 0 || !segment_enters(from, to, shrunk) || began_overlapping(mover, other)) {
      return std::nullopt;
    }
    const Rect window = motion_.window_between_walls(mover).minus(motion_.window_between_walls(other)).grown(slack_);
    if (route_exists(from, to, window, {&shrunk, 1}) || may_be_crushed(mover, other) || begins_in_wall(other)) {
      return std::nullopt;
    }
    return crossing("crossed-body", mover, other, "body", from, to, solid);
  }

  bool must_keep_clear_of(int other) const {
    const bool promised = body(other).kind == Kind::Kinematic || timeline_.engine().has(Feature::Pairs);
    return promised && is_judged(other) && motion_.move(other).neighbours == 1;
  }

  bool any_wall_overlaps(int mover, const Rect& corner_area) const {
    bool found = false;
    timeline_.for_each_static(tick(), corner_area.swept_by(body(mover).box.size), [&](int wall) {
      found = found || (may_block(body(mover), body(wall)) && obstacle(mover, wall).overlaps(corner_area));
    });
    return found;
  }

  bool begins_in_wall(int mover) const {
    return any_wall_overlaps(mover, {motion_.move(mover).from, motion_.move(mover).from});
  }

  // When a wall keeps a body from giving way, the kinematic body that pushes it goes on through it.
  bool may_be_crushed(int mover, int crusher) const {
    if (body(crusher).kind != Kind::Kinematic) return false;
    const Move& push = motion_.move(crusher);
    const Rect span = motion_.move(mover).span();
    const Vec2 shove = push.to - push.from;
    const Vec2 skin{shove.x == 0 ? 0 : 2 * slack_, shove.y == 0 ? 0 : 2 * slack_};
    return any_wall_overlaps(mover, span.joined({span.low + shove, span.high + shove}).grown(skin));
  }

  const Timeline& timeline_;
  Motion motion_;
  double slack_;
  Judgement judgement_;
  std::vector<int> walls_;
  std::vector<int> platforms_;
  std::vector<Rect> obstacles_;
};

class NoTunneling final : public Property {
 public:
  std::string_view name() const override { return "no-tunneling"; }
  std::string_view summary() const override {
    return "no body crosses a solid or another body, by its own speed or by being pushed, or ends inside a wall";
  }

  Scenario generate(const CaseSource& source, const Greeting& engine) const override {
    return generate_case(source, engine, {.theme = Theme::Impacts, .frames_share = 0.1});
  }

  Judgement judge(std::span<const Run> runs, const Greeting& engine) const override {
    const Timeline timeline(runs.front(), engine);
    return TunnelingJudge(timeline).judge();
  }
};

}  // namespace

const Property& no_tunneling() {
  static const NoTunneling property;
  return property;
}

}  // namespace tickcheck
