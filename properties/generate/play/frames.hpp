// Frame times for a play.
#pragma once

#include <vector>

#include "model/play/game.hpp"
#include "support/dice.hpp"

namespace tickcheck::play {

// Frames at 30, 60 and 144 a second end together six times a second. Buttons that change only on these beats come at
// the same moments at all three rates.
inline constexpr int beats_a_second = 6;
inline constexpr int ticks_in_a_beat = 60 / beats_a_second;

// After those that a play needs, for a loop that lags behind.
inline constexpr int spare_frames = 8;

// One frame for each tick.
std::vector<double> steady_frames(int ticks, const GameGreeting& game);

// Steady up to the tick `steady_until`. From there to the play's end they are those of an engine's cases, or slices of
// the capture if that is not empty.
std::vector<double> random_frames(Dice& dice, int steady_until, int ticks, const GameGreeting& game,
                                  const std::vector<double>& capture_ms);

// The frames whose time falls in the ticks after `after`, up to and with `last`, for an exact loop.
std::vector<double> frames_during(const std::vector<double>& frames_ms, int after, int last, const GameGreeting& game);

}  // namespace tickcheck::play
