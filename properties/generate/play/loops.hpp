// Random buttons wander, and often bring the player back to where it has been. To cut out those loops shortens a play
// in far fewer tries than to cut at random.
#pragma once

#include <functional>

#include "model/play/game.hpp"

namespace tickcheck::play {

// Tries up to `most_tries` loops of a run that is reported from its first tick, the longest first. It cuts out each one
// without which the play `still_works`.
Play without_loops(const PlayRun& run, const GameGreeting& game, int most_tries,
                   const std::function<bool(const Play&)>& still_works);

}  // namespace tickcheck::play
