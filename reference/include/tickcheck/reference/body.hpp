// Bodies: how one is defined, named and read.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string_view>

#include "tickcheck/reference/geometry.hpp"

namespace tickcheck::reference {

// Names one body for its life, and no other after it or after a rewind. The default names none.
struct BodyId {
  std::uint32_t slot = 0;
  std::uint32_t generation = 0;

  explicit operator bool() const { return generation != 0; }
  auto operator<=>(const BodyId&) const = default;
};

// A name that the game chooses, unique among the living. Unlike an id, it is known before the spawn. 0 is none.
using Key = std::int64_t;

enum class Kind : std::uint8_t {
  Static,     // never moves
  Dynamic,    // falls, pushes and is pushed
  Kinematic,  // moves at its velocity through anything; pushes, carries and crushes dynamic bodies
};

// Idle until the target's centre is within `sight`, chase it at `speed`, and stand to attack it within `reach`.
// A body that falls steers only across gravity.
struct Ai {
  Key target = 0;
  double sight = 200;  // px
  double reach = 20;   // px
  double speed = 100;  // px/s

  bool operator==(const Ai&) const = default;
};

enum class AiState : std::uint8_t { Idle, Chase, Attack };

// "idle", "chase" or "attack".
std::string_view name(AiState state);

struct Animation {
  AiState clip = AiState::Idle;  // follows the AI's state in the same tick
  double seconds = 0;            // of the body's own time since the clip began

  bool operator==(const Animation&) const = default;
};

// Makes a dynamic body a character, which gets the help that a player expects. Each is in px, and 0 turns it off.
// Whatever they are, it does not skip an opening of its own size in a floor or a wall that it is pressing on.
struct Character {
  double step_height = 8;  // it walks up a step of this height
  double snap = 8;         // it keeps to ground that falls away by this much, and to a lift of up to this much a tick
  double nudge = 4;        // it slips this far aside to get round a corner, but never off a ledge or against its move

  bool operator==(const Character&) const = default;
};

inline constexpr std::uint32_t all_layers = 0xFFFFFFFF;

struct BodyDef {
  Key key = 0;
  Kind kind = Kind::Dynamic;
  Box box = {};
  Vec2 velocity = {};        // px/s of its own time; a static body ignores it
  double mass = 1;           // shares a push between two dynamic bodies
  double restitution = 0;    // 0 to 1; a pair bounces by the greater of the two
  double friction = 0;       // Coulomb's coefficient; WorldDef::friction_rule combines those of a pair
  double drag = 0;           // per second
  double gravity_scale = 1;  // at 0 it flies; at 0 or less it rides no platform
  std::uint32_t layer = 1;   // two bodies meet when each one's layer is in the other's mask
  std::uint32_t mask = all_layers;
  bool sensor = false;            // reports what enters and exits; blocks nothing, and nothing blocks it
  bool one_way = false;           // a dynamic body meets it only from above; walls and kinematics as ever
  std::optional<double> hp = {};  // at 0 or less it dies; without, it cannot be hurt
  double damage = 0;              // dealt when a contact begins
  std::optional<Ai> ai = {};
  double time_rate = 1;   // its own seconds for each second of the world; 0 freezes it
  int group = 0;          // World::set_group_rate scales the time of a whole group
  std::uint64_t tag = 0;  // the game's own: kept in snapshots, left out of the hash
  std::optional<Character> character = {};

  bool operator==(const BodyDef&) const = default;
};

// The sides on which a body pressed on a solid, or was pressed on, in the last step. A teleport clears them.
struct Sides {
  bool left = false;
  bool right = false;
  bool top = false;
  bool bottom = false;  // under gravity: it stands on something

  bool operator==(const Sides&) const = default;
};

// A copy of what changes in a body.
struct BodyState {
  BodyId id = {};
  Key key = 0;
  std::uint64_t tag = 0;
  Kind kind = Kind::Dynamic;
  Box box = {};
  Vec2 previous_position = {};  // before the last step; the present one after a spawn or a teleport
  // In px/s of its own time. Across gravity, a rider's is relative to its platform: 0 if it stands still on it. Along
  // gravity it is relative to the world: a rider on a rising lift has the lift's speed.
  Vec2 velocity = {};
  double time_rate = 1;  // its own times its group's
  std::optional<double> hp = {};
  Sides blocked = {};
  std::optional<AiState> ai_state = {};  // this and `animation` are there if it has an AI
  std::optional<Animation> animation = {};

  bool operator==(const BodyState&) const = default;
};

}  // namespace tickcheck::reference
