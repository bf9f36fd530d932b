#include <fmt/core.h>

#include <utility>

#include "checks/builtin.hpp"
#include "checks/judging/frame_account.hpp"
#include "checks/judging/motion.hpp"
#include "checks/judging/situations.hpp"
#include "generate/cases.hpp"

namespace tickcheck {
namespace {

constexpr std::string_view drawn_between_ticks = "a moving body drawn between two ticks";
constexpr std::string_view drawn_without_step = "a moving body drawn in a frame of no steps";
constexpr std::string_view drawn_after_steps = "a moving body drawn after several steps";
constexpr std::string_view drawn_after_placing = "a body drawn just after its spawn or teleport";
constexpr std::string_view alpha_by_the_clock = "alpha held against the time of its frame";

Rect at_point(Vec2 point) { return {point, point}; }

class RenderJudge {
 public:
  explicit RenderJudge(const Timeline& timeline)
      : timeline_(timeline), motion_(timeline), drawn_in_frame_(timeline.movers()) {}

  Judgement judge(const std::vector<FrameAccount>& accounts) && {
    for (const Frame& frame : timeline_.trace().frames) {
      const FrameAccount& account = accounts[frame_number_++];
      for (int step = 0; step < frame.steps; ++step) {
        if (!motion_.advance()) return std::move(judgement_);
      }
      judgement_.violation = judge_frame(frame);
      if (!judgement_.violation) judgement_.violation = judge_undrawn();
      if (!judgement_.violation) judgement_.violation = judge_alpha(account, *frame.alpha);
      if (judgement_.violation) break;
    }
    return std::move(judgement_);
  }

 private:
  int tick() const { return motion_.tick(); }

  Violation fault(const char* kind, const std::string& what) const {
    return {.kind = kind,
            .message = fmt::format("in frame {} (after tick {}) {}", frame_number_, tick(), what),
            .tick = tick()};
  }

  std::optional<Violation> judge_frame(const Frame& frame) {
    if (!frame.alpha) return fault("bad-alpha", "there is no alpha");
    if (*frame.alpha < 0 || *frame.alpha >= 1)
      return fault("bad-alpha", fmt::format("alpha is {:.4g}, outside [0, 1)", *frame.alpha));
    for (const Drawn& drawn : frame.render) {
      const int mover = timeline_.find(drawn.id);
      if (mover < 0 || mover >= timeline_.movers() || tick() >= timeline_.actor(mover).lost) continue;
      drawn_in_frame_[mover] = frame_number_;
      std::optional<Violation> found = timeline_.state(tick(), mover) != nullptr
                                           ? judge_drawn(mover, drawn.position, *frame.alpha)
                                           : judge_ghost(mover);
      if (!found) continue;
      found->ids = {drawn.id};
      return found;
    }
    return std::nullopt;
  }

  // The picture is of a moment before the last tick, so a body that was spawned in it may be missing. A sensor need
  // have no picture at all.
  std::optional<Violation> judge_undrawn() const {
    if (tick() == 0) return std::nullopt;
    for (const int mover : motion_.active()) {
      const Actor& actor = timeline_.actor(mover);
      const bool is_due =
          motion_.move(mover).survived && tick() > actor.born && tick() < actor.lost && !actor.body->sensor;
      if (!is_due || drawn_in_frame_[mover] == frame_number_) continue;
      Violation found = fault("not-drawn", fmt::format("body {} is in the world, but is not drawn", actor.id()));
      found.ids = {actor.id()};
      return found;
    }
    return std::nullopt;
  }

  // The moment that is drawn, in steps plus alpha, moves on by the frame's time. Only the change from one frame to the
  // next is judged, since a loop may start with any time in hand, and may drop some at the cap.
  std::optional<Violation> judge_alpha(const FrameAccount& account, double alpha) {
    const double advanced = account.taken + alpha - std::exchange(last_alpha_, alpha);
    const double debt_before = std::exchange(debt_, debt_ + account.unclamped - account.taken);
    const ClockKind clock = timeline_.engine().clock;
    const bool catching_up = clock == ClockKind::CatchUp && std::max(debt_before, debt_) >= 1;
    if (account.number == 1 || account.near_cap || catching_up || clock == ClockKind::Smoothed) return std::nullopt;
    mark_reached(judgement_, alpha_by_the_clock);
    // A clock may count whole milliseconds, and still keep time.
    const double allowed = std::max(account.scale, 1.0) * timeline_.scenario().tick_hz / 1000 + account.rounding;
    // Whole steps too many or too few are time-accounting's to find.
    const double error = std::abs(std::remainder(advanced - account.due, 1));
    if (error <= allowed) return std::nullopt;
    Violation found = fault(
        "alpha-off-clock", fmt::format("alpha is {:.4g}, so the drawing moved on by {:.4g} steps, in a frame of {:.4g}",
                                       alpha, advanced, account.due));
    found.size = error;
    found.unit = "steps";
    return found;
  }

  // A body that died in the last tick may still be drawn: the picture is of a moment before that.
  std::optional<Violation> judge_ghost(int mover) const {
    if (tick() > 0 && (timeline_.state(tick() - 1, mover) != nullptr || tick() == timeline_.actor(mover).born))
      return std::nullopt;
    return fault("ghost-drawn", fmt::format("body {} is drawn, but is not in the world", timeline_.actor(mover).id()));
  }

  std::optional<Violation> judge_drawn(int mover, Vec2 drawn, double alpha) {
    if (tick() > 0 && !motion_.move(mover).active) return std::nullopt;  // no-dead-updates finds a body that comes back
    const Move& move = motion_.move(mover);
    const bool ahead = timeline_.engine().render == RenderKind::Extrapolate;
    const Rect right = ahead ? extrapolated(mover, alpha) : interpolated(mover, alpha);
    // The drawing may be rounded, as well as the ticks that it is made from.
    const double allowed = (ahead ? 3 : 1) * timeline_.slack();
    const double error = -right.depth_of(drawn);
    if (alpha > 0 && largest_part(move.to - move.from) > allowed) {
      const int steps = timeline_.trace().frames[frame_number_ - 1].steps;
      judgement_.exercised = true;
      mark_reached(judgement_, drawn_between_ticks);
      if (steps != 1) mark_reached(judgement_, steps == 0 ? drawn_without_step : drawn_after_steps);
    }
    mark_reached(judgement_, drawn_after_placing, move.placed);
    judgement_.margin = std::min(judgement_.margin, std::clamp(1 - error / allowed, 0.0, 1.0));
    if (error <= allowed) return std::nullopt;
    Violation found = fault(move.placed ? "smeared" : "drawn-elsewhere",
                            fmt::format("body {} is drawn at [{:.6g}, {:.6g}], {:.4g} px from {}",
                                        timeline_.actor(mover).id(), drawn.x, drawn.y, error,
                                        move.placed ? "where it has been since its spawn or teleport"
                                                    : fmt::format("where alpha {:.4g} puts it", alpha)));
    found.size = error;
    found.unit = "px";
    return found;
  }

  Rect interpolated(int mover, double alpha) const {
    if (tick() == 0) return at_point(timeline_.state(0, mover)->position);
    const Move& move = motion_.move(mover);
    return move.placed ? move.span() : at_point(move.from + (move.to - move.from) * alpha);
  }

  // Ahead by its last move or by its velocity. Where it is about to meet something, or just has, the drawing may stop
  // short or follow the new velocity.
  Rect extrapolated(int mover, double alpha) const {
    const Body& body = *timeline_.actor(mover).body;
    const BodyState& state = *timeline_.state(tick(), mover);
    const double seconds = body.time_rate / timeline_.scenario().tick_hz;
    const Vec2 sag = absolute(timeline_.scenario().gravity) * (seconds * seconds * alpha);
    const auto ahead_by = [&](Vec2 step) { return at_point(state.position + step * alpha).grown(sag); };
    const Move& move = motion_.move(mover);
    const Vec2 next_step = state.velocity ? *state.velocity * seconds : move.to - move.from;
    const Rect ahead = ahead_by(move.to - move.from).joined(ahead_by(next_step));
    if (tick() == 0) return ahead;
    const bool flies_on = motion_.is_clear(mover, move.from, move.aim) && motion_.is_clear(mover, move.from, move.to) &&
                          motion_.is_clear(mover, move.to, move.to + next_step);
    if (!flies_on && !state.velocity)
      return at_point(state.position).grown(move.range.size() + Vec2{move.travel, move.travel} + sag);
    return flies_on && !move.placed ? ahead : ahead.joined(at_point(state.position));
  }

  const Timeline& timeline_;
  Motion motion_;
  Judgement judgement_;
  int frame_number_ = 0;
  std::vector<int> drawn_in_frame_;  // the last frame in which each mover was drawn
  double last_alpha_ = 0;
  double debt_ = 0;  // steps that a clock which drops no time still owes
};

class SmoothRender final : public Property {
 public:
  std::string_view name() const override { return "smooth-render"; }
  std::string_view summary() const override {
    return "each body is drawn alpha of the way through a tick, alpha keeps time, and a spawn or a teleport is not "
           "smeared";
  }

  std::optional<std::string> why_skipped(const Greeting& engine) const override {
    return lacks_fixed_step(engine, {Feature::Loop, Feature::Render});
  }

  Scenario generate(const CaseSource& source, const Greeting& engine) const override {
    return generate_case(source, engine, {.theme = Theme::Drawing, .frames_share = 1, .least_ticks = 4});
  }

  std::vector<Scenario> plan(const Scenario& scenario, const Greeting& /*engine*/) const override {
    if (!scenario.frames_ms) return {};
    return {without_rewinds(scenario)};
  }

  Judgement judge(std::span<const Run> runs, const Greeting& engine) const override {
    const Timeline timeline(runs.front(), engine);
    return RenderJudge(timeline).judge(account_for_frames(runs.front()));
  }

  std::vector<std::string_view> situations(const Greeting& engine) const override {
    return those_that_apply({{drawn_between_ticks},
                             {drawn_without_step},
                             {drawn_after_steps},
                             {drawn_after_placing, engine.has(Feature::Spawn) || engine.has(Feature::Teleport)},
                             {alpha_by_the_clock, engine.clock != ClockKind::Smoothed}});
  }
};

}  // namespace

const Property& smooth_render() {
  static const SmoothRender property;
  return property;
}

}  // namespace tickcheck
