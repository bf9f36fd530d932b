#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "checks/play/compare.hpp"
#include "checks/play/geometry.hpp"
#include "checks/play/properties.hpp"
#include "generate/play/frames.hpp"

namespace tickcheck::play {
namespace {

constexpr std::string_view frame_times_kind = "frame-times";

// A variable clock takes one tick a frame. Frames at these rates all end together once in each beat.
constexpr std::array frame_rates{60, 30, 144};
constexpr int frames_in_a_beat(int rate) { return rate / beats_a_second; }

// The case is a play at the first of the rates. Each beat keeps the buttons that it begins with.
Play at_frame_rate(const Play& play, int rate) {
  Play paced{.level = play.level, .seed = play.seed};
  const auto beats_begun = [](int ticks) { return (ticks + ticks_in_a_beat - 1) / ticks_in_a_beat; };
  int passed = 0;
  for (const Held& held : play.hold) {
    const int beats = beats_begun(passed + held.ticks) - beats_begun(passed);
    append(paced.hold, {beats * frames_in_a_beat(rate), held.buttons});
    passed += held.ticks;
  }
  paced.frames_ms.assign(ticks_of(paced.hold), 1000.0 / rate);
  return paced;
}

std::vector<Play> plan_frame_times(const PlayCase& each, const GameGreeting& game, Effort /*effort*/) {
  std::vector<Play> plan;
  if (game.has_variable_clock()) {
    for (const int rate : frame_rates) plan.push_back(at_frame_rate(each.play, rate));
  } else if (!each.play.frames_ms.empty()) {
    plan = {each.play, each.play};
    plan[1].frames_ms = steady_frames(ticks_of(each.play.hold) + spare_frames, game);
  }
  return plan;
}

// What a run was doing in one beat.
struct Beat {
  const Tick* last = nullptr;
  unsigned sides_touched = 0;  // a bit for each side of the player that was near a solid, in any tick
  unsigned sides_at_end = 0;
  bool was_placed = false;
};

class BeatReader {
 public:
  BeatReader(const PlayRun& run, int rate, const GameGreeting& game)
      : run_(run), frames_(frames_in_a_beat(rate)), touch_px_(std::max(game.engine.tolerance, 0.1)) {}

  std::optional<Beat> next() {
    if (index_ + frames_ > run_.trace.ticks.size()) return std::nullopt;
    Beat beat;
    for (const std::size_t end = index_ + frames_; index_ < end; ++index_) {
      beat.last = &run_.trace.ticks[index_];
      changes_.remove(*beat.last);
      if (const BodyAt* player = beat.last->player()) {
        beat.sides_at_end = sides_touched(player->shape);
        beat.sides_touched |= beat.sides_at_end;
        beat.was_placed = beat.was_placed || player->placed;
      }
      changes_.add(*beat.last, *run_.trace.layout);
    }
    return beat;
  }

 private:
  unsigned sides_touched(const Shape& player) const {
    unsigned sides = 0;
    changes_.for_each_solid(*run_.trace.layout, bounds_of(player).grown(touch_px_), [&](const Solid& solid) {
      const RoundedPolygon obstacle = minkowski_difference(solid.shape, player);
      const double px = 2 * touch_px_;
      unsigned bit = 1;
      for (const Vec2 nudge : {Vec2{px, 0}, Vec2{-px, 0}, Vec2{0, px}, Vec2{0, -px}}) {
        if (obstacle.depth_of(centre_of(player) + nudge) > touch_px_) sides |= bit;
        bit <<= 1;
      }
    });
    return sides;
  }

  const PlayRun& run_;
  std::size_t frames_;
  double touch_px_;
  std::size_t index_ = 0;
  SolidChanges changes_;
};

// Within epsilon, one run may catch a ledge, a coin or a death that the other just misses. From there they rightly
// part.
bool have_parted(const Beat& a, const Beat& b) {
  return a.sides_touched != b.sides_touched || a.sides_at_end != b.sides_at_end || a.was_placed != b.was_placed ||
         a.last->busy != b.last->busy || (a.last->player() == nullptr) != (b.last->player() == nullptr);
}

std::optional<Fault> compare_beats(const PlayRun& first, const PlayRun& other, int rate, const GameGreeting& game) {
  constexpr double rounding_px = 1e-6;
  BeatReader our_beats(first, frame_rates[0], game);
  BeatReader their_beats(other, rate, game);
  for (std::size_t ticks = ticks_in_a_beat;; ticks += ticks_in_a_beat) {
    const std::optional<Beat> ours = our_beats.next();
    const std::optional<Beat> theirs = their_beats.next();
    if (!ours || !theirs) return std::nullopt;
    const BodyAt* player = ours->last->player();
    if (have_parted(*ours, *theirs)) return std::nullopt;
    const double px = player != nullptr ? difference_of(player->shape, theirs->last->player()->shape) : 0;
    if (std::isinf(px)) return std::nullopt;
    if (px <= game.engine.epsilon + rounding_px) continue;
    Fault fault = fault_at(first, ticks - 1, "",
                           fmt::format("the player is {:.4g} px away at {} frames a second from where it is at {}", px,
                                       rate, frame_rates[0]));
    fault.violation.size = px;
    fault.violation.unit = "px";
    return fault;
  }
}

PlayJudgement judge_frame_times(std::span<const PlayRun> runs, const GameGreeting& game) {
  PlayJudgement judgement{.exercised = std::ranges::all_of(runs, has_player_moved)};
  std::optional<Fault> fault;
  if (game.has_variable_clock()) {
    for (std::size_t i = 1; i < runs.size() && !fault; ++i)
      fault = compare_beats(runs[0], runs[i], frame_rates[i], game);
  } else {
    fault = first_difference(runs[0], runs[1], game.engine.epsilon, Compared::Everything);
    if (fault) fault->violation.message += " under other frame times";
  }
  if (!fault) return judgement;
  fault->subject = fault->violation.kind = frame_times_kind;
  return {.exercised = true, .faults = {std::move(*fault)}};
}

}  // namespace

const PlayProperty frame_independence{"frame-independence",
                                      "the same buttons give the same ticks under any frame times", plan_frame_times,
                                      judge_frame_times};

}  // namespace tickcheck::play
