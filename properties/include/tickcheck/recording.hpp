// Turns what a game recorded into a scenario that replays it. Link tickcheck::recording.
#pragma once

#include <string>

#include "tickcheck/engine.hpp"
#include "tickcheck/reference/recording.hpp"
#include "tickcheck/scenario.hpp"

namespace tickcheck {

struct RecordedScenario {
  // A body's id is its key, unless an earlier body had that key or it is no valid id. There are frame times if they
  // give the recorded ticks, and a count of ticks otherwise, as after a rewind or a single step.
  Scenario scenario{};
  Options options{};  // of the reference engine, where the game did not use the default
  // Whether the replay ends as the game did. It does not if the game changed its world other than by Game::submit.
  bool faithful = false;
};

// Replays the recording once. Throws InputError if it is beyond a scenario's limits.
RecordedScenario to_scenario(const reference::Recording& recording);

// The same, and writes the file that `tickcheck run` takes.
RecordedScenario save_scenario(const reference::Recording& recording, const std::string& path);

}  // namespace tickcheck
