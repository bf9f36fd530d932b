#include <fmt/core.h>

#include "checks/builtin.hpp"
#include "checks/judging/motion.hpp"
#include "generate/cases.hpp"

namespace tickcheck {
namespace {

Rect at_point(Vec2 point) { return {point, point}; }

class RenderJudge {
 public:
  explicit RenderJudge(const Timeline& timeline) : timeline_(timeline), motion_(timeline) {}

  Judgement judge() && {
    for (const Frame& frame : timeline_.trace().frames) {
      ++frame_number_;
      for (int step = 0; step < frame.steps; ++step) {
        if (!motion_.advance()) return std::move(judgement_);
      }
      judgement_.violation = judge_frame(frame);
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
      return fault("bad-alpha", fmt::format("alpha is {}, outside [0, 1)", *frame.alpha));
    for (const Drawn& drawn : frame.render) {
      const int mover = timeline_.find(drawn.id);
      if (mover < 0 || mover >= timeline_.movers() || tick() >= timeline_.actor(mover).lost) continue;
      std::optional<Violation> found = timeline_.state(tick(), mover) != nullptr
                                           ? judge_drawn(mover, drawn.position, *frame.alpha)
                                           : judge_ghost(mover);
      if (!found) continue;
      found->ids = {drawn.id};
      return found;
    }
    return std::nullopt;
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
    judgement_.exercised = judgement_.exercised || (alpha > 0 && largest_part(move.to - move.from) > allowed);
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
};

class SmoothRender final : public Property {
 public:
  std::string_view name() const override { return "smooth-render"; }
  std::string_view summary() const override {
    return "what is drawn lies alpha of the way through a tick, and a spawn or a teleport is not smeared";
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
    return RenderJudge(timeline).judge();
  }
};

}  // namespace

const Property& smooth_render() {
  static const SmoothRender property;
  return property;
}

}  // namespace tickcheck
