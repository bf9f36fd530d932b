#include <fmt/core.h>

#include <map>
#include <set>

#include "checks/builtin.hpp"
#include "checks/judging/deaths.hpp"
#include "checks/judging/motion.hpp"
#include "checks/judging/route.hpp"
#include "checks/judging/situations.hpp"
#include "generate/cases.hpp"

namespace tickcheck {
namespace {

constexpr std::string_view crossed_in_one_tick = "a sensor crossed within one tick";
constexpr std::string_view stayed_inside = "a body that stays inside a sensor";
constexpr std::string_view started_inside = "a body that starts inside a sensor";
constexpr std::string_view placed_inside = "a spawn or a teleport into a sensor";
constexpr std::string_view met_moving_sensor = "a moving sensor that meets a body";

// Within the tolerance of a sensor's edge, a body may count as in or as out.
enum class Side { Outside, Edge, Inside };

// What one tick shows of a body and a sensor.
struct SensorStep {
  Side start = Side::Edge;
  Side end = Side::Edge;
  bool crossed = false;  // from outside to outside, with no way round
  bool placed = false;   // either of the two, by a spawn or a teleport
  int most_events = 0;   // that some path between the two ends could explain
};

constexpr int any_number = 1'000'000;

// The events of one body and one sensor, against the fewest and the most that its path allows. Each is an enter or an
// exit, by turns. An event may come a tick late, since many engines look for overlaps before they move.
class Visits {
 public:
  int count() const { return count_; }
  bool is_inside() const { return count_ % 2 == 1; }
  void add_event() { ++count_; }

  bool has_too_many() const { return count_ > most_; }
  bool has_too_few() const { return count_ < due_; }
  int due_since() const { return due_since_; }
  bool owes_enter() const { return !is_inside(); }
  // The body is outside, and no event is due or can still come late.
  bool is_settled() const {
    return !is_inside() && last_step_allowed_no_event_ && most_ == count_ && fewest_ == count_;
  }
  bool enter_was_due() const { return enter_was_due_; }

  // Call it before the tick's events are added.
  void add_step(int tick, const SensorStep& step) {
    // An engine that tests overlaps a tick late never sees the end of the last move, if a teleport comes first.
    if (step.placed) fewest_ = std::clamp(count_, std::min(due_, fewest_), fewest_);
    if (fewest_ > due_) due_since_ = tick - 1;
    due_ = fewest_;
    enter_was_due_ = enter_was_due_ || surely_entered_;
    // After a tick that allowed no event, even the late ones have come, so the count so far is known to be right.
    if (last_step_allowed_no_event_ && count_ >= fewest_) most_ = fewest_ = count_;
    pass_through(step.start);
    if (step.crossed) pass_through(Side::Inside);
    pass_through(step.end);
    most_ = std::max(std::min(most_ + step.most_events, any_number), fewest_);
    last_step_allowed_no_event_ = step.most_events == 0;
  }

 private:
  // Raises the fewest events by one, if the body cannot be on this side without another.
  void pass_through(Side side) {
    surely_entered_ = surely_entered_ || side == Side::Inside;
    if (side != Side::Edge && (fewest_ % 2 == 1) != (side == Side::Inside)) ++fewest_;
  }

  int count_ = 0;
  int fewest_ = 0;
  int most_ = 0;
  int due_ = 0;  // the fewest as of the tick before
  int due_since_ = 0;
  bool last_step_allowed_no_event_ = false;
  bool surely_entered_ = false;
  bool enter_was_due_ = false;  // it had surely entered by the tick before
};

class SensorJudge {
 public:
  explicit SensorJudge(const Timeline& timeline) : timeline_(timeline), motion_(timeline) {
    for (int index = 0; index < timeline.actors(); ++index) deaths_.push_back(death_tick(timeline, index));
  }

  Judgement judge() && {
    while (!judgement_.violation && motion_.advance()) {
      find_new_pairs();
      for (auto& [pair, visits] : pairs_) {
        const SensorStep step = step_of(pair);
        visits.add_step(tick(), step);
        mark_situations(pair, step);
      }
      for (const Event& event : timeline_.events(tick())) take(event);
      std::erase_if(pairs_, [&](const auto& entry) { return !judge_pair(entry.first, entry.second); });
    }
    return std::move(judgement_);
  }

 private:
  using Pair = std::pair<int, int>;  // a mover, and a sensor

  int tick() const { return motion_.tick(); }
  const Body& body(int index) const { return *timeline_.actor(index).body; }
  bool moves(int index) const { return index < timeline_.movers(); }

  // Whether sensors notice each other is the engine's choice.
  bool is_promised(Pair pair) const {
    const auto [mover, sensor] = pair;
    if (mover < 0 || sensor < 0 || !moves(mover) || body(mover).sensor || !body(sensor).sensor) return false;
    if (unnoticed_.contains(pair) || tick() > deaths_[mover] || tick() >= deaths_[sensor]) return false;
    if (tick() >= std::min(timeline_.actor(mover).lost, timeline_.actor(sensor).lost)) return false;
    return body(sensor).kind != Kind::Dynamic || timeline_.engine().has(Feature::Pairs);
  }

  Move move_of(int index) const {
    if (moves(index)) return motion_.move(index);
    const Vec2 place = body(index).box.position;
    const int born = timeline_.actor(index).born;
    return {.active = born <= tick(), .survived = true, .placed = born == tick(), .from = place, .to = place};
  }

  Rect window_of(int index) const { return moves(index) ? motion_.window(index) : move_of(index).span(); }

  void find_new_pairs() {
    for (const int mover : motion_.active()) {
      const Rect area = motion_.window(mover).swept_by(body(mover).box.size).grown(timeline_.slack());
      const auto watch = [&](int sensor) {
        if (is_promised({mover, sensor})) pairs_.try_emplace({mover, sensor});
      };
      timeline_.for_each_static(tick(), area, watch);
      motion_.for_each_mover_near(area, watch);
    }
  }

  SensorStep step_of(Pair pair) const {
    const auto [mover, sensor] = pair;
    const Move ours = move_of(mover);
    const Move theirs = move_of(sensor);
    if (!ours.active || !theirs.active || !masks_meet(body(mover), body(sensor))) return {};
    const Rect zone = Rect{{}, body(sensor).box.size}.minkowski_difference(body(mover).box.size);
    const double slack = timeline_.slack();
    const auto side_of = [&](Vec2 place) {
      const double depth = zone.depth_of(place);
      return depth > slack ? Side::Inside : depth < -slack ? Side::Outside : Side::Edge;
    };
    const Vec2 from = ours.from - theirs.from;
    const Vec2 to = ours.to - theirs.to;
    const Side end = ours.survived && theirs.survived ? side_of(to) : Side::Edge;
    const Rect window = window_of(mover).minus(window_of(sensor)).grown(slack);
    const Rect core = zone.grown(-slack);
    SensorStep result{.start = side_of(from), .end = end, .placed = ours.placed || theirs.placed};
    // Depenetration is a jump, and may come before the sensors are tested.
    const bool may_jump = ours.ejected || ours.parted;
    result.crossed = !may_jump && result.start != Side::Inside && end != Side::Inside && ours.survived &&
                     theirs.survived && !route_exists(from, to, window, {&core, 1});
    const bool stays_in = core.depth_of(window.low) > 0 && core.depth_of(window.high) > 0;
    if (!stays_in && window.touches(zone)) result.most_events = most_events_in_step(pair, result, window, core);
    if (result.placed) result.most_events = std::min(result.most_events + 1, any_number);
    // A body that is teleported out and flies back in within the tick is never seen outside.
    if ((may_jump && !stays_in) || (result.placed && result.start == Side::Outside)) result.start = Side::Edge;
    return result;
  }

  void mark_situations(Pair pair, const SensorStep& step) {
    if (!timeline_.actor(pair.first).is_dynamic() || tick() == timeline_.ticks()) return;
    const bool starts_inside = step.start == Side::Inside;
    mark_reached(judgement_, crossed_in_one_tick, step.crossed);
    mark_reached(judgement_, stayed_inside, starts_inside && step.most_events == 0);
    mark_reached(judgement_, started_inside, starts_inside && tick() == 1);
    mark_reached(judgement_, placed_inside, starts_inside && step.placed);
    mark_reached(judgement_, met_moving_sensor, moves(pair.second) && (step.crossed || step.end == Side::Inside));
  }

  // Only a body that flies straight through the middle of a sensor at rest cannot graze in and out of it.
  int most_events_in_step(Pair pair, const SensorStep& step, const Rect& window, const Rect& core) const {
    const Move& move = motion_.move(pair.first);
    const bool within_lane = std::ranges::any_of(both_axes, [&](int axis) {
      const bool never_turns = std::abs(move.to[1 - axis] - move.from[1 - axis]) > window.size()[1 - axis] / 2 &&
                               timeline_.scenario().gravity[1 - axis] == 0;
      return window.low[axis] > core.low[axis] && window.high[axis] < core.high[axis] && never_turns;
    });
    const bool is_plain = step.start != Side::Edge && step.end != Side::Edge && !moves(pair.second);
    if (!within_lane || !is_plain || !motion_.is_clear(pair.first, move.from, move.to) ||
        !motion_.is_clear(pair.first, move.from, move.aim) || !timeline_.state(tick(), pair.first)->velocity) {
      return any_number;
    }
    return step.start == step.end ? 2 : 1 + (tick() == 1 && step.start == Side::Inside ? 1 : 0);
  }

  void report(const char* kind, Pair pair, int at_tick, const std::string& what) {
    if (judgement_.violation) return;
    const BodyId mover = body(pair.first).id;
    const BodyId sensor = body(pair.second).id;
    judgement_.violation = {
        .kind = kind,
        .message = fmt::format("sensor {} reports {} for body {} in tick {}", sensor, what, mover, at_tick),
        .tick = at_tick,
        .ids = {mover, sensor}};
  }

  void take(const Event& event) {
    if (event.type != EventType::Enter && event.type != EventType::Exit) return;
    const Pair pair{timeline_.find(event.id), timeline_.find(event.other)};
    if (!is_promised(pair)) return;
    Visits& visits = pairs_[pair];
    const bool enters = event.type == EventType::Enter;
    if (enters == visits.is_inside()) {
      return report("out-of-turn", pair, tick(),
                    enters ? "a second `enter` with no `exit` between" : "an `exit` with no `enter` before it");
    }
    visits.add_event();
    if (!visits.has_too_many()) return;
    const bool on_death = !enters && tick() == deaths_[pair.first];
    report(on_death ? "exit-on-death" : "needless-event", pair, tick(),
           on_death ? "an `exit` on death" : fmt::format("an `{}` that no path explains", enters ? "enter" : "exit"));
  }

  // False once the pair needs no more watching.
  bool judge_pair(Pair pair, const Visits& visits) {
    if (!is_promised(pair) || tick() == deaths_[pair.first]) return false;
    const bool is_dynamic = timeline_.actor(pair.first).is_dynamic();
    judgement_.exercised = judgement_.exercised || (is_dynamic && visits.enter_was_due());
    // A sensor need not notice a kinematic body. But what it does report of one must be right.
    if (!is_dynamic && visits.has_too_few() && visits.owes_enter()) {
      unnoticed_.insert(pair);
      return false;
    }
    if (visits.has_too_few()) {
      report(visits.owes_enter() ? "missed-enter" : "missed-exit", pair, visits.due_since(),
             visits.owes_enter() ? "no `enter`" : "no `exit`");
    }
    return !visits.is_settled();
  }

  const Timeline& timeline_;
  Motion motion_;
  std::vector<int> deaths_;
  std::map<Pair, Visits> pairs_;
  std::set<Pair> unnoticed_;
  Judgement judgement_;
};

class SensorsFire final : public Property {
 public:
  std::string_view name() const override { return "sensors-fire"; }
  std::string_view summary() const override { return "a sensor crossed at any speed reports one enter and one exit"; }

  std::optional<std::string> why_skipped(const Greeting& engine) const override {
    return lacks_feature(engine, {Feature::Sensors, Feature::Events});
  }

  Scenario generate(const CaseSource& source, const Greeting& engine) const override {
    return generate_case(source, engine, {.theme = Theme::Sensors, .frames_share = 0.2, .least_ticks = 5});
  }

  Judgement judge(std::span<const Run> runs, const Greeting& engine) const override {
    const Timeline timeline(runs.front(), engine);
    return SensorJudge(timeline).judge();
  }

  std::vector<std::string_view> situations(const Greeting& engine) const override {
    return those_that_apply({{crossed_in_one_tick},
                             {stayed_inside},
                             {started_inside},
                             {placed_inside, engine.has(Feature::Spawn) || engine.has(Feature::Teleport)},
                             {met_moving_sensor, engine.has(Feature::Kinematic) || engine.has(Feature::Pairs)}});
  }
};

}  // namespace

const Property& sensors_fire() {
  static const SensorsFire property;
  return property;
}

}  // namespace tickcheck
