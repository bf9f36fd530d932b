// A world and what happens to it. Units are pixels and seconds, y points down, and ticks and frames count from 1.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace tickcheck {

using BodyId = std::int64_t;

struct Vec2 {
  double x = 0;
  double y = 0;

  // Axis 0 is x, and axis 1 is y.
  double& operator[](int axis) { return axis == 0 ? x : y; }
  double operator[](int axis) const { return axis == 0 ? x : y; }
  bool operator==(const Vec2&) const = default;

  friend Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend Vec2 operator*(Vec2 a, double factor) { return {a.x * factor, a.y * factor}; }
};

struct Box {
  Vec2 position{};  // the top-left corner
  Vec2 size{};

  bool operator==(const Box&) const = default;
};

enum class Kind { Static, Dynamic, Kinematic };

// Idle until the target's centre is within `sight`, chase it at `speed`, and attack it within `reach`.
struct Ai {
  BodyId target = 0;
  double sight = 200;  // px
  double reach = 20;   // px
  double speed = 100;  // px/s

  bool operator==(const Ai&) const = default;
};

inline constexpr std::uint32_t all_layers = 0xFFFFFFFF;

struct Body {
  BodyId id = 0;
  Kind kind = Kind::Dynamic;
  Box box{};
  Vec2 velocity{};  // px/s
  double mass = 1;
  double restitution = 0;
  double friction = 0;
  double drag = 0;  // per second
  std::uint32_t layer = 1;
  std::uint32_t mask = all_layers;
  bool sensor = false;
  bool one_way = false;
  std::optional<double> hp{};
  double damage = 0;
  std::optional<Ai> ai{};
  double time_rate = 1;    // the body's own seconds for each second of the world
  double step_height = 0;  // above 0 it is a character, which may climb, snap down or be nudged by so many px

  bool operator==(const Body&) const = default;
};

enum class Action { Velocity, Impulse, Kill, Teleport, Spawn };

// Exactly one of `tick` and `frame` is above 0.
struct Input {
  int tick = 0;
  int frame = 0;  // a key press: it acts once, in the first tick run in or after this frame
  BodyId id = 0;  // for Spawn, the id of `body`
  Action action = Action::Velocity;
  Vec2 value{};                // the velocity, the impulse, or where to teleport to
  std::optional<Body> body{};  // for Spawn

  bool operator==(const Input&) const = default;
};

struct TimeScale {
  int frame = 1;
  double scale = 1;

  bool operator==(const TimeScale&) const = default;
};

// Once tick `after_tick` has run, the world goes back to how it was after `to_tick` (0 is the start).
struct Rewind {
  int after_tick = 0;
  int to_tick = 0;

  bool operator==(const Rewind&) const = default;
};

enum class EventType { Contact, Damage, Enter, Exit, Died, Crushed, OutOfRange, Update };

// The events that have each field that is given here.
struct EventPattern {
  std::optional<EventType> type{};
  std::optional<BodyId> id{};
  std::optional<BodyId> other{};
  std::optional<std::string> system{};

  bool operator==(const EventPattern&) const = default;
};

// One thing that a scenario's trace must show. The property `expectations` judges it.
struct Expectation {
  enum class Of { Position, Velocity, Hp, Absent, Event, Steps, Alpha, Ticks, Render };

  Of of = Of::Position;
  int at = 0;  // the tick, or for Render the frame
  BodyId id = 0;
  std::vector<std::optional<double>>
      values{};  // x and y, one number, or one for each frame; an empty one is not judged
  double within = 0.01;
  EventPattern event{};

  bool operator==(const Expectation&) const = default;
};

struct Scenario {
  double tick_hz = 60;
  double max_frame_ms = 250;
  Vec2 gravity{};              // px/s^2
  std::vector<Body> bodies{};  // in creation order
  std::vector<Input> inputs{};
  int ticks = 0;                                   // step until this tick has run, unless there are frames
  std::optional<std::vector<double>> frames_ms{};  // feed these frame times to the loop
  std::vector<TimeScale> time_scales{};
  std::vector<Rewind> rewinds{};
  std::vector<Expectation> expect{};

  bool operator==(const Scenario&) const = default;
};

}  // namespace tickcheck
