// A body in parts: Body is what every step reads, Traits what few steps do, Brain what only an AI has, and Controller
// what only a character has.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>

#include "broadphase/proxy.hpp"
#include "geometry/aabb.hpp"
#include "tickcheck/reference/body.hpp"

namespace tickcheck::reference::core {

struct Body {
  Aabb box;
  Vec previous{};  // its top-left corner before the last step
  Vec velocity{};
  Vec move{};  // what it means to do in this step; nothing once it is dead
  Fixed mass = one;
  std::uint32_t layer = 1;
  std::uint32_t mask = all_layers;
  std::uint32_t slot = 0;
  Kind kind = Kind::Dynamic;
  std::uint8_t blocked = 0;  // of side_bit
  bool sensor = false;
  bool one_way = false;
  bool dead = false;
  bool out_of_range = false;
  bool teleported = false;  // spawned or teleported in this step
  bool placed = false;      // a solver has made its move; only during resolution

  bool dropping = false;  // through one-way bodies, in its next move
  bool has_ai = false;
  bool is_character = false;
  bool removed : 1 = false;  // a tombstone: dead, and its slot is no longer its own

  // These save a look at the traits.
  bool bouncy : 1 = false;
  bool rough : 1 = false;
  bool flies_plainly : 1 = true;  // no drag, and the world's own gravity and time
};

struct Brain {
  Key target = 0;
  Fixed sight = 0;
  Fixed reach = 0;
  Fixed speed = 0;
  AiState state = AiState::Idle;
  AiState clip = AiState::Idle;
  Fixed clip_seconds = 0;
};

inline constexpr Brain no_brain;
inline constexpr Fixed longest_clip = one << 30;

struct Controller {
  Fixed step_height = 0;
  Fixed snap = 0;
  Fixed nudge = 0;
  bool grounded = false;   // it stood on something in the last step
  Fixed ground_speed = 0;  // its velocity along gravity then
  Vec postponed{};         // the part of its move that waits until it is round a corner; only during resolution

  // The furthest that help can take it from its path.
  Fixed reach() const { return std::max(step_height, nudge) + snap; }
};
inline constexpr Controller no_controller;

struct Traits {
  Key key = 0;
  std::uint64_t tag = 0;
  Fixed restitution = 0;
  Fixed friction = 0;
  Fixed drag = 0;
  Fixed gravity_scale = one;
  Fixed time_rate = one;
  Health hp = 0;
  Health damage = 0;
  std::uint8_t group = 0;
  bool has_hp = false;
};

inline void summarise(const Traits& traits, Body& body) {
  body.bouncy = traits.restitution != 0;
  body.rough = traits.friction != 0;
  body.flies_plainly = traits.drag == 0 && traits.gravity_scale == one && traits.time_rate == one && traits.group == 0;
}

inline std::uint8_t side_bit(Normal normal) {
  return static_cast<std::uint8_t>(1 << (normal.axis * 2 + (normal.sign > 0 ? 1 : 0)));
}

inline CoarseBox swept_bounds_of(const Body& body) { return CoarseBox::around(body.box.swept(body.move)); }

inline bool layers_meet(const Body& a, const Body& b) { return (a.layer & b.mask) != 0 && (b.layer & a.mask) != 0; }

// Whether the two can collide, or one sense the other.
inline bool can_pair(const Body& a, const Body& b) {
  if (!layers_meet(a, b) || a.dead || b.dead) return false;
  return a.kind == Kind::Dynamic || b.kind == Kind::Dynamic || a.sensor || b.sensor;
}

// Only a dynamic body can pass through, so a one-way crate still lands on the floor.
template <class Solid>
bool is_one_way_to(const Solid& body, const Solid& other) {
  return body.one_way && other.kind == Kind::Dynamic;
}

template <class Solid>
bool either_is_one_way(const Solid& a, const Solid& b) {
  return is_one_way_to(a, b) || is_one_way_to(b, a);
}

// Whether two bodies stop each other when the second lies along the normal from the first.
inline bool is_solid_along(bool first_one_way, bool second_one_way, Normal normal) {
  if (!first_one_way && !second_one_way) return true;
  return normal.axis == 1 && (normal.sign > 0 ? second_one_way : first_one_way);
}

template <class Solid>
bool is_solid_between(const Solid& a, const Solid& b, Normal normal) {
  const bool first_one_way = is_one_way_to(a, b);
  const bool second_one_way = is_one_way_to(b, a);
  if ((first_one_way && b.dropping) || (second_one_way && a.dropping)) return false;
  return is_solid_along(first_one_way, second_one_way, normal);
}

// Whether two solids that touch along the normal may speed each other up, by a push or by friction.
inline bool may_push(const Body& a, const Body& b, Normal normal) {
  const bool closing = (a.move[normal.axis] - b.move[normal.axis]) * normal.sign > 0;
  const bool rubbing = all_of(any_of(a.rough, b.rough), a.move[normal.across()] != b.move[normal.across()]);
  return all_of(a.kind != Kind::Static, b.kind != Kind::Static, any_of(closing, rubbing));
}

// A body's place in the canonical order: the movers, then the statics.
using Ref = std::uint32_t;
inline constexpr Ref first_static = Ref{1} << 31;
inline constexpr Ref no_ref = ~Ref{0};

// Two refs in one number, the earlier in the high half, so that pairs sort by their first body.
using PairKey = std::uint64_t;
inline PairKey pair_key(Ref a, Ref b) { return (PairKey{std::min(a, b)} << 32) | std::max(a, b); }
inline Ref first_of(PairKey both) { return static_cast<Ref>(both >> 32); }
inline Ref second_of(PairKey both) { return static_cast<Ref>(both); }

// Whether a list of pairs is in order, with none twice.
template <class List, class KeyOf = std::identity>
bool is_sorted_set(const List& list, KeyOf key_of = {}) {
  return std::ranges::adjacent_find(list, std::greater_equal{}, key_of) == list.end();
}

}  // namespace tickcheck::reference::core
