// Traces written out by hand, and what a judge makes of them. At 60 Hz, 60 px/s is a pixel a tick.
#pragma once

#include <gtest/gtest.h>

#include <string>

#include "helpers/sketch.hpp"
#include "model/features.hpp"
#include "tickcheck/property.hpp"

namespace tickcheck::sketch {

inline const Greeting able{.name = "able", .features = all_features()};

inline Greeting able_but(void (*change)(Greeting&)) {
  Greeting greeting = able;
  change(greeting);
  return greeting;
}

inline BodyState at(BodyId id, double x, double y) { return {.id = id, .position = {x, y}}; }

// One body's place after each tick.
inline Trace path(BodyId id, std::initializer_list<Vec2> places) {
  Trace trace;
  for (const Vec2 place : places) trace.ticks.push_back({.bodies = {{.id = id, .position = place}}});
  return trace;
}

inline Trace ticks(std::initializer_list<std::vector<BodyState>> all) {
  Trace trace;
  for (const std::vector<BodyState>& bodies : all) trace.ticks.push_back({.bodies = bodies});
  return trace;
}

inline Trace saying(Trace trace, int tick, const std::vector<Event>& events) {
  trace.ticks.at(tick - 1).events = events;
  return trace;
}

inline Trace in_frames(Trace trace, const std::vector<int>& steps) {
  for (const int count : steps) trace.frames.push_back({.steps = count});
  return trace;
}

inline Judgement judgement_of(std::string_view property, const std::vector<Run>& runs, const Greeting& engine = able) {
  return find_property(property)->judge(runs, engine);
}

// The kind of violation; else "held", or "idle" if the case did not exercise the property.
inline std::string outcome(std::string_view property, const std::vector<Run>& runs, const Greeting& engine = able) {
  const Judgement judgement = judgement_of(property, runs, engine);
  return judgement.violation ? judgement.violation->kind : judgement.exercised ? "held" : "idle";
}

}  // namespace tickcheck::sketch
