#include "generate/play/frames.hpp"

#include <algorithm>

#include "generate/frames.hpp"
#include "model/timing.hpp"

namespace tickcheck::play {
namespace {

// A world with nothing in it but the game's clock.
Scenario clock_of(const GameGreeting& game) {
  Scenario clock;
  clock.tick_hz = game.tick_hz();
  clock.max_frame_ms = game.engine.fixed.max_frame_ms.value_or(clock.max_frame_ms);
  return clock;
}

}  // namespace

std::vector<double> steady_frames(int ticks, const GameGreeting& game) {
  std::vector<double> frames(ticks, game.tick_ms());
  return frames;
}

std::vector<double> random_frames(Dice& dice, int steady_until, int ticks, const GameGreeting& game,
                                  const std::vector<double>& capture_ms) {
  constexpr int ticks_of_one_rhythm = 200;
  const Greeting plain_loop{.features = {Feature::Loop}};
  const CaseConfig config(dice, plain_loop, nullptr);
  std::vector<double> frames = steady_frames(steady_until, game);
  for (int passed = steady_until; passed < ticks; passed += ticks_of_one_rhythm) {
    Scenario part = clock_of(game);
    part.ticks = std::min(ticks_of_one_rhythm, ticks - passed);
    add_frames(part, config, Pacing::Rough, capture_ms.empty() ? nullptr : &capture_ms, 0);
    // A game's loop gets its times from a clock that never runs backwards.
    for (const double frame_ms : *part.frames_ms) frames.push_back(std::max(frame_ms, 0.0));
  }
  frames.insert(frames.end(), spare_frames, game.tick_ms());
  return frames;
}

std::vector<double> frames_during(const std::vector<double>& frames_ms, int after, int last, const GameGreeting& game) {
  const Scenario clock = clock_of(game);
  std::vector<double> part;
  double ticks_before = 1e-6;  // so that rounding puts no steady frame in the tick before its own
  for (const double frame_ms : frames_ms) {
    if (ticks_before >= after && ticks_before < last) part.push_back(frame_ms);
    ticks_before += clamped_ms(clock, frame_ms) / game.tick_ms();
  }
  return part;
}

}  // namespace tickcheck::play
