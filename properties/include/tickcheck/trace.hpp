// What an engine did with a scenario.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tickcheck/scenario.hpp"

namespace tickcheck {

struct BodyState {
  BodyId id = 0;
  Vec2 position{};  // the top-left corner
  std::optional<Vec2> velocity{};
  std::optional<double> hp{};
  std::string state{};      // of its AI; empty when not reported
  std::string animation{};  // likewise

  bool operator==(const BodyState&) const = default;
};

struct Event {
  EventType type = EventType::Contact;
  BodyId id = 0;
  BodyId other = 0;      // 0 when there is none
  std::string system{};  // for Update

  bool operator==(const Event&) const = default;
};

// The world after one step.
struct Tick {
  std::vector<BodyState> bodies{};  // every living body that is not static, in any order
  std::vector<Event> events{};      // in the order in which they happened
  int tick = 0;                     // given only in a scenario with rewinds

  bool operator==(const Tick&) const = default;
};

struct Drawn {
  BodyId id = 0;
  Vec2 position{};

  bool operator==(const Drawn&) const = default;
};

struct Frame {
  int steps = 0;
  std::optional<double> alpha{};  // this and `render` come with the feature `render`
  std::vector<Drawn> render{};

  bool operator==(const Frame&) const = default;
};

struct Trace {
  std::vector<Tick> ticks{};
  std::vector<Frame> frames{};  // one for each of the scenario's frames_ms

  bool operator==(const Trace&) const = default;
};

}  // namespace tickcheck
