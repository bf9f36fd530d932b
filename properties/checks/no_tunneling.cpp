#include <fmt/core.h>

#include <map>

#include "checks/builtin.hpp"
#include "checks/judging/route.hpp"
#include "checks/judging/situations.hpp"
#include "checks/tunneling/one_way.hpp"
#include "checks/tunneling/overlaps.hpp"
#include "generate/cases.hpp"

namespace tickcheck {
namespace {

constexpr std::string_view step_over_a_wall = "a step that is longer than the wall in its way is thick";
constexpr std::string_view shot_from_placing = "a body that meets a wall in the tick of its spawn or teleport";
constexpr std::string_view pushed_at_a_wall = "a body that is pushed at a wall";
constexpr std::string_view movers_meet = "two movers that run at each other";
constexpr std::string_view landing_on_one_way = "a landing on a one-way platform";
constexpr std::string_view landing_on_moving_one_way = "a landing on a moving one-way platform";

// Judges one tick at a time, in configuration space: the mover is its top-left corner, and an obstacle is the Minkowski
// difference of a solid and the mover, shrunk by the tolerance.
class TunnelingJudge {
 public:
  explicit TunnelingJudge(const Timeline& timeline)
      : timeline_(timeline), motion_(timeline), slack_(timeline.slack()) {}

  // Sinking does not end the search, so that an engine which always sinks a little cannot hide a crossing behind that.
  Judgement judge() && {
    std::optional<Violation> crossing;
    while (!crossing && motion_.advance()) {
      crossing = overlaps_.follow(motion_);
      for (const int mover : motion_.active()) {
        if (!crossing && is_solid_mover(motion_, mover)) crossing = judge_mover(mover);
      }
    }
    judgement_.violation = crossing ? crossing : first_sinking_;
    return std::move(judgement_);
  }

 private:
  int tick() const { return motion_.tick(); }
  const Body& body(int index) const { return *timeline_.actor(index).body; }

  Rect obstacle(int mover, int wall) const {
    return Rect::of(body(wall).box).minkowski_difference(body(mover).box.size);
  }

  std::optional<Violation> judge_mover(int mover) {
    const Rect window = motion_.window(mover).grown(slack_);
    const bool begins_free = gather_walls(mover, window);
    judgement_.exercised = judgement_.exercised || (begins_free && motion_.ran_at_something(mover));
    note_sinking(mover);
    if (std::optional<Violation> found = crosses_wall(mover, window)) return found;
    if (!begins_free) return std::nullopt;
    for (const int platform : platforms_) {
      if (std::optional<Violation> found = judge_platform(mover, platform)) return found;
    }
    return judge_neighbours(mover, window);
  }

  // False if the mover begins inside a wall.
  bool gather_walls(int mover, const Rect& window) {
    walls_.clear();
    platforms_.clear();
    std::vector<int> around;
    timeline_.for_each_static(tick(), window.swept_by(body(mover).box.size), [&](int wall) {
      if (!may_block(body(mover), body(wall))) return;
      if (!body(wall).one_way && began_overlapping(motion_, mover, wall)) return around.push_back(wall);
      if (timeline_.surely_stands(tick(), wall)) (body(wall).one_way ? platforms_ : walls_).push_back(wall);
    });
    if (around.empty()) return true;
    drop_walls_joined_to(std::move(around), mover);
    return false;
  }

  // Depenetration may put a body out on any side of a wall, so into the next wall, and from there out again. Only walls
  // that stand clear of all that are still judged.
  void drop_walls_joined_to(std::vector<int> joined, int mover) {
    constexpr std::size_t most_walls_to_follow = 64;
    const Vec2 margin = body(mover).box.size + Vec2{2, 2} * slack_;
    for (std::size_t next = 0; next < joined.size() && !walls_.empty(); ++next) {
      if (joined.size() > most_walls_to_follow) return walls_.clear();
      const Rect zone = obstacle(mover, joined[next]).grown(margin);
      std::erase_if(walls_, [&](int wall) {
        const bool touches = obstacle(mover, wall).touches(zone);
        if (touches) joined.push_back(wall);
        return touches;
      });
    }
  }

  void note_sinking(int mover) {
    const Move& move = motion_.move(mover);
    for (const int wall : walls_) {
      const double depth = obstacle(mover, wall).depth_of(move.to);
      if (depth < -slack_) continue;
      note_margin(std::min(1 - depth / slack_, 1.0) + thinness(mover, wall));
      mark_reached(judgement_, step_over_a_wall, thinness(mover, wall) < 0.5);
      mark_reached(judgement_, shot_from_placing, move.placed);
      mark_reached(judgement_, pushed_at_a_wall, motion_.may_be_pushed(mover));
      if (depth <= slack_) continue;
      const PairMove pair = pair_move(motion_, mover, wall);
      overlaps_.add(motion_, pair);
      if (first_sinking_) continue;
      first_sinking_ = pair_violation(
          motion_, pair, "inside-wall", depth,
          fmt::format("was {:.4g} px inside wall {} at the end of tick {}", depth, body(wall).id, tick()));
    }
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
    std::erase_if(walls_, [&](int wall) { return obstacle(mover, wall).depth_of(move.to) > slack_; });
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
    return crossing(pushed ? "crossed-wall-in-a-crowd" : "crossed-wall", pair_move(motion_, mover, wall), "wall");
  }

  Violation crossing(const char* kind, const PairMove& pair, const char* noun) const {
    const auto [axis, px] = overshoot(pair, slack_);
    const bool placed = motion_.move(pair.mover).placed;
    return pair_violation(
        motion_, pair, kind, px,
        fmt::format("crossed {} {} in tick {}{}: its {} position is {:.4g} px past where it should stop", noun,
                    body(pair.other).id, tick(), placed ? ", that of its spawn or teleport" : "", axis == 0 ? 'x' : 'y',
                    px));
  }

  std::optional<Violation> judge_platform(int mover, int platform) {
    const PairMove pair = pair_move(motion_, mover, platform);
    if (!may_land_on(motion_, pair)) return std::nullopt;
    mark_reached(judgement_, platform < timeline_.movers() ? landing_on_moving_one_way : landing_on_one_way);
    return falls_through_platform(motion_, pair);
  }

  std::optional<Violation> judge_neighbours(int mover, const Rect& window) {
    std::optional<Violation> found;
    if (motion_.move(mover).neighbours == 0) return found;
    motion_.for_each_mover_near(window.swept_by(body(mover).box.size), [&](int other) {
      // Two dynamic bodies are judged once.
      if (found || (other <= mover && timeline_.actor(other).is_dynamic())) return;
      if (!body(other).one_way) {
        found = crosses_mover(pair_move(motion_, mover, other));
      } else if (must_keep_apart(motion_, mover, other)) {
        found = judge_platform(mover, other);
      }
    });
    return found;
  }

  // A kinematic that has begun to crush a body goes on through it, even once whatever held the body has gone. The
  // overlap may be within the tolerance until then, so it is followed from the tick in which it began.
  bool follow_crush(const PairMove& pair) {
    if (timeline_.actor(pair.other).is_dynamic()) return false;
    const std::pair both(pair.mover, pair.other);
    const auto last = last_crushed_in_.find(both);
    const bool was_crushed = last != last_crushed_in_.end() && last->second == tick() - 1;
    const double depth = pair.solid.depth_of(pair.to);
    const auto begins = [&] {
      return depth > pair.solid.depth_of(pair.from) && !must_keep_apart(motion_, pair.mover, pair.other);
    };
    if (depth > 0 && (was_crushed || begins())) last_crushed_in_[both] = tick();
    return was_crushed;
  }

  std::optional<Violation> crosses_mover(const PairMove& pair) {
    if (follow_crush(pair)) return std::nullopt;
    const Rect core = pair.solid.grown(-slack_);
    const bool enters = segment_enters(pair.from, pair.to, core);
    const Vec2 aim = motion_.move(pair.mover).aim - motion_.move(pair.other).aim;
    if (!enters && !segment_enters(pair.from, aim, core)) return std::nullopt;
    if (!must_keep_apart(motion_, pair.mover, pair.other) || began_overlapping(motion_, pair.mover, pair.other)) {
      return std::nullopt;
    }
    mark_reached(judgement_, movers_meet);
    if (core.depth_of(pair.to) > 0) {
      overlaps_.add(motion_, pair);
      return std::nullopt;
    }
    if (route_exists(pair.from, pair.to, relative_window(motion_, pair).grown(slack_), {&core, 1})) return std::nullopt;
    const bool crowded = motion_.move(pair.mover).neighbours > 1 ||
                         (motion_.may_be_pushed(pair.other) && motion_.move(pair.other).neighbours > 1);
    return crossing(crowded ? "crossed-body-in-a-crowd" : "crossed-body",
                    is_run_into(motion_, pair) ? turned_round(pair) : pair, "body");
  }

  const Timeline& timeline_;
  Motion motion_;
  double slack_;
  Judgement judgement_;
  std::optional<Violation> first_sinking_;
  OverlapFollower overlaps_;
  std::vector<int> walls_;
  std::vector<int> platforms_;
  std::vector<Rect> obstacles_;
  std::map<std::pair<int, int>, int> last_crushed_in_;  // the tick, by body and kinematic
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

  std::vector<std::string_view> situations(const Greeting& engine) const override {
    using enum Feature;
    const bool pushes = engine.has(Pairs) || engine.has(Kinematic);
    return those_that_apply({{step_over_a_wall},
                             {shot_from_placing, engine.has(Spawn) || engine.has(Teleport)},
                             {pushed_at_a_wall, pushes},
                             {movers_meet, pushes},
                             {landing_on_one_way, engine.has(OneWay)},
                             {landing_on_moving_one_way, engine.has(OneWay) && engine.has(Kinematic)}});
  }
};

}  // namespace

const Property& no_tunneling() {
  static const NoTunneling property;
  return property;
}

}  // namespace tickcheck
