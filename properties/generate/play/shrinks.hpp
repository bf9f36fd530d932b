// How a play is made simpler.
#pragma once

#include <cstddef>
#include <functional>
#include <tuple>
#include <vector>

#include "model/play/game.hpp"

namespace tickcheck::play {

using PlayEdit = std::function<void(Play&)>;

// The boldest first. A result may be empty, or no simpler.
std::vector<PlayEdit> edits_of(const Play& play, const GameGreeting& game);

// In the order of their weight: ticks, stretches of buttons, buttons in those, and frames that are not one tick long.
using PlayComplexity = std::tuple<int, std::size_t, int, std::ptrdiff_t>;
PlayComplexity complexity_of(const Play& play, const GameGreeting& game);

// Takes out the ticks after `after`, up to and with `last`.
void remove_ticks(Play& play, int after, int last, const GameGreeting& game);
// Ends the play with this tick.
void cut_after(Play& play, int tick, const GameGreeting& game);

}  // namespace tickcheck::play
