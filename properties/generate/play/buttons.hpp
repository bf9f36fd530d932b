// Buttons to go on with, from a place that a play has reached.
#pragma once

#include <cstddef>

#include "model/play/play.hpp"
#include "support/dice.hpp"

namespace tickcheck::play {

// About `ticks` of one way of playing, chosen at random. `down` are the buttons that were last held.
Hold random_buttons(Dice& dice, std::size_t button_count, Buttons down, int ticks);

// Each button alone for `ticks_each`, with a tick of none before it.
Hold each_button_in_turn(std::size_t button_count, int ticks_each);

// Sets of buttons, small and large, each held for up to `most_ticks_each`.
Hold random_chords(Dice& dice, std::size_t button_count, int ticks, int most_ticks_each);

// The same buttons, with each stretch made a whole number of beats long.
Hold in_whole_beats(const Hold& hold, int ticks_in_a_beat);

}  // namespace tickcheck::play
