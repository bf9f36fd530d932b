// The worlds that every engine is timed on.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include "tickcheck/scenario.hpp"
#include "tickcheck/trace.hpp"

namespace tickcheck::bench {

// The velocity that a body is given at the start of a tick, if any, from its state after the tick before.
using Steering = std::function<std::optional<Vec2>(const BodyState& body, int tick)>;

struct BenchScene {
  Scenario scenario;  // the body with id n is bodies[n - 1], and inputs are in the order of their ticks
  Box room;           // a body whose centre leaves it has escaped
  int first_timed_tick = 1;
  Steering steering;
  double top_speed = 0;     // px/s
  bool continuous = false;  // an engine uses its continuous mode
  int lifetimes = 0;        // if above 0, making, stepping and destroying the world is timed, this many times

  int movers() const;
  // A sample is the time of one tick, or of one lifetime.
  int samples() const { return lifetimes > 0 ? lifetimes : scenario.ticks; }
};

// Large scenes take a while to make, so they are listed without being made.
struct SceneEntry {
  std::string_view name;
  BenchScene (*make)();
};

// Those on which engines are compared.
std::span<const SceneEntry> standard_scenes();
// Pairs: a hard case for the reference, and then the same at ten times the size.
std::span<const SceneEntry> worst_case_scenes();
// Throws std::out_of_range for an unknown name.
const SceneEntry& find_scene(std::string_view name);

}  // namespace tickcheck::bench
