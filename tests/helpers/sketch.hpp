// Short ways to write a scenario and to read a trace.
#pragma once

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "tickcheck/scenario.hpp"
#include "tickcheck/trace.hpp"

namespace tickcheck::sketch {

struct Rect {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;
};

inline Body mover(BodyId id, Rect rect, Vec2 velocity = {}) {
  return {.id = id, .box = {{rect.x, rect.y}, {rect.width, rect.height}}, .velocity = velocity};
}

template <typename Field, typename Value>
Body with(Body body, Field Body::* field, Value value) {
  body.*field = static_cast<Field>(value);
  return body;
}

inline Body wall(BodyId id, Rect rect) { return with(mover(id, rect), &Body::kind, Kind::Static); }
inline Body sensor(BodyId id, Rect rect) { return with(wall(id, rect), &Body::sensor, true); }
inline Body platform(BodyId id, Rect rect, Vec2 velocity) {
  return with(mover(id, rect, velocity), &Body::kind, Kind::Kinematic);
}
inline Body mortal(const Body& body, double hp) { return with(body, &Body::hp, hp); }
inline Body harmful(const Body& body, double damage) { return with(body, &Body::damage, damage); }

inline Input impulse(int tick, BodyId id, Vec2 value) { return {tick, 0, id, Action::Impulse, value}; }
inline Input key_press(int frame, BodyId id, Vec2 value) { return {0, frame, id, Action::Impulse, value}; }
inline Input teleport(int tick, BodyId id, Vec2 to) { return {tick, 0, id, Action::Teleport, to}; }
inline Input kill(int tick, BodyId id) { return {tick, 0, id, Action::Kill}; }
inline Input spawn(int tick, const Body& body) { return {tick, 0, body.id, Action::Spawn, {}, body}; }

using Frames = std::vector<double>;

inline Scenario reversed(Scenario scenario) {
  std::reverse(scenario.bodies.begin(), scenario.bodies.end());
  return scenario;
}

inline Scenario with_frames(Scenario scenario, const Frames& frames_ms) {
  scenario.frames_ms = frames_ms;
  return scenario;
}

inline const BodyState* find_state(const Tick& tick, BodyId id) {
  for (const BodyState& body : tick.bodies) {
    if (body.id == id) return &body;
  }
  return nullptr;
}

// A body after the last tick.
inline BodyState last(const Trace& trace, BodyId id) {
  const BodyState* body = find_state(trace.ticks.at(trace.ticks.size() - 1), id);
  if (body == nullptr) throw std::out_of_range("the body is not in the last tick");
  return *body;
}

inline int count(const Trace& trace, EventType type) {
  int total = 0;
  for (const Tick& tick : trace.ticks) {
    for (const Event& event : tick.events) total += event.type == type ? 1 : 0;
  }
  return total;
}

}  // namespace tickcheck::sketch
