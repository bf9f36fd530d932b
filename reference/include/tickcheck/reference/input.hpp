// Inputs are plain data, so they can be queued, recorded and sent.
#pragma once

#include <cstdint>
#include <optional>

#include "tickcheck/reference/body.hpp"

namespace tickcheck::reference {

// A body, by id or by key. A key is looked up when the input acts, so it may name a body that is yet to spawn.
struct Target {
  BodyId id = {};
  Key key = 0;

  Target() = default;
  Target(BodyId body) : id(body) {}
  Target(Key body) : key(body) {}
  bool operator==(const Target&) const = default;
};

enum class Action : std::uint8_t { Velocity, Impulse, Kill, Teleport, Spawn, DropThrough };

// One whose target is dead or absent does nothing, and so does a spawn whose key is taken.
struct Input {
  Action action = Action::Velocity;
  Target target = {};
  Vec2 value = {};                   // the velocity, what to add to it, or the new top-left corner
  std::optional<BodyDef> body = {};  // for Spawn

  static Input velocity(Target who, Vec2 to) { return {Action::Velocity, who, to}; }
  static Input impulse(Target who, Vec2 added) { return {Action::Impulse, who, added}; }
  static Input kill(Target who) { return {Action::Kill, who}; }
  static Input teleport(Target who, Vec2 to) { return {Action::Teleport, who, to}; }
  static Input drop_through(Target who) { return {Action::DropThrough, who}; }
  static Input spawn(const BodyDef& def) { return {Action::Spawn, def.key, {}, def}; }

  bool operator==(const Input&) const = default;
};

// Throws std::invalid_argument, naming the field, unless every value is within the limits.
void validate(const Input& input);

}  // namespace tickcheck::reference
