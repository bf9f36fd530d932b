// A plain record of a game's inputs and frame times. tickcheck/recording.hpp makes a scenario of it.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tickcheck/reference/world.hpp"

namespace tickcheck::reference {

// A recording names every body by key. Those that have none get one from here up.
inline constexpr Key first_automatic_key = 1'000'000'000;

struct RecordedInput {
  std::int64_t tick = 0;  // in which it acted, counting from the start of the recording
  Input input = {};
};

struct RecordedFrame {
  double elapsed_ms = 0;  // as measured
  double scale = 1;       // 0 while paused
};

struct Recording {
  WorldDef world = {};
  std::string policy = {};
  double max_frame_ms = 0;
  std::vector<BodyDef> start = {};  // every body before the first tick
  std::vector<RecordedInput> inputs = {};
  std::vector<RecordedFrame> frames = {};
  // One for each tick that was not rewound: its length, or none for 1 / tick_hz.
  std::vector<std::optional<std::chrono::nanoseconds>> ticks = {};
  std::vector<BodyState> end = {};  // every mover after the last tick, to check a replay against
};

}  // namespace tickcheck::reference
