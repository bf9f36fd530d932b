// The one table of a body's fields. Validation, conversion, snapshots, the hash, differences and the canonical order
// all follow from it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>

#include "world/body.hpp"

namespace tickcheck::reference::core {

// How a number is stored: as it is, as a Fixed, or as a Health.
enum class Unit : std::uint8_t { Whole, Fraction, HitPoints };

struct Field {
  std::string_view name;
  Unit unit = Unit::Whole;
  double least = -std::numeric_limits<double>::infinity();
  double most = std::numeric_limits<double>::infinity();
  std::uint64_t since = 1;  // the first version of snapshots that has it; in an older one it is 0
};

// A BodyDef with its optional parts laid out, so that every field is there to be visited.
struct FlatDef : BodyDef {
  bool has_hp;
  double hp_value;
  bool has_ai;
  Ai ai_value;
  bool is_character;
  Character character_value;

  constexpr explicit FlatDef(const BodyDef& def = {})
      : BodyDef(def),
        has_hp(def.hp),
        hp_value(def.hp.value_or(0)),
        has_ai(def.ai),
        ai_value(def.ai.value_or(Ai{})),
        is_character(def.character),
        character_value(def.character.value_or(Character{0, 0, 0})) {}

  BodyDef folded() const {
    BodyDef def = *this;
    def.hp = has_hp ? std::optional(hp_value) : std::nullopt;
    def.ai = has_ai ? std::optional(ai_value) : std::nullopt;
    def.character = is_character ? std::optional(character_value) : std::nullopt;
    return def;
  }
};

struct StoredBody {
  Body body;
  Traits traits;
  Brain brain;
  Controller controller;
};

inline constexpr std::size_t stored_field_count = 43;
inline constexpr std::size_t defined_field_count = 32;

// A new member stops this from compiling. Add it here, and give it a row below unless it is derived from others.
inline void list_members(const BodyDef& def, const Ai& ai, const Character& character, const StoredBody& stored) {
  [[maybe_unused]] const auto& [d1, d2, d3, d4, d5, d6, d7, d8, d9, d10, d11, d12, d13, d14, d15, d16, d17, d18, d19,
                                d20] = def;
  [[maybe_unused]] const auto& [a1, a2, a3, a4] = ai;
  [[maybe_unused]] const auto& [b1, b2, b3, b4, b5, b6, b7, b8, b9, b10, b11, b12, b13, b14, b15, b16, b17, b18, b19,
                                b20, b21, b22, b23] = stored.body;
  [[maybe_unused]] const auto& [t1, t2, t3, t4, t5, t6, t7, t8, t9, t10, t11] = stored.traits;
  [[maybe_unused]] const auto& [r1, r2, r3, r4, r5, r6, r7] = stored.brain;
  [[maybe_unused]] const auto& [c1, c2, c3] = character;
  [[maybe_unused]] const auto& [s1, s2, s3, s4, s5, s6] = stored.controller;
}

// Calls on_stored(field, value) for each field that a world stores, on_defined(field, value, word) for each that a
// BodyDef has, and on_both(field, stored, defined) for each that is in both. `word` is its place in a saved BodyDef.
//
// The order of the stored fields is that of snapshots and hashes, and breaks ties in the canonical order: geometry
// first and the key last. A change to it, or to a word, needs a new version of snapshots.
template <class OnStored, class OnDefined, class OnBoth>
void visit_fields(auto& body, auto& traits, auto& brain, auto& controller, auto& def, OnStored on_stored,
                  OnDefined on_defined, OnBoth on_both) {
  using namespace limits;
  using enum Unit;
  constexpr double edge = world_edge >> 32;
  const auto both = [&](const Field& field, auto& stored, auto& defined, std::size_t word) {
    on_stored(field, stored);
    on_defined(field, defined, word);
    on_both(field, stored, defined);
  };
  // A box is stored by its edges. A tag is stored beside the fields, since the hash leaves it out.
  on_defined({"box.x", Fraction, -max_coordinate, max_coordinate}, def.box.x, 0);
  on_defined({"box.y", Fraction, -max_coordinate, max_coordinate}, def.box.y, 1);
  on_defined({"box.width", Fraction, min_size, max_size}, def.box.width, 2);
  on_defined({"box.height", Fraction, min_size, max_size}, def.box.height, 3);
  on_defined({"tag"}, def.tag, 23);
  on_both({"tag"}, traits.tag, def.tag);
  on_stored({"position.x", Fraction, -edge, edge}, body.box.min[0]);
  on_stored({"position.y", Fraction, -edge, edge}, body.box.min[1]);
  on_stored({"right", Fraction, -edge, edge}, body.box.max[0]);
  on_stored({"bottom", Fraction, -edge, edge}, body.box.max[1]);
  both({"velocity.x", Fraction, -max_speed, max_speed}, body.velocity[0], def.velocity.x, 4);
  both({"velocity.y", Fraction, -max_speed, max_speed}, body.velocity[1], def.velocity.y, 5);
  both({"has_hp", Whole, 0, 1}, traits.has_hp, def.has_hp, 19);
  both({"hp", HitPoints, -max_hp, max_hp}, traits.hp, def.hp_value, 13);
  both({"kind", Whole, 0, 2}, body.kind, def.kind, 24);
  both({"mass", Fraction, min_mass, max_mass}, body.mass, def.mass, 6);
  both({"restitution", Fraction, 0, 1}, traits.restitution, def.restitution, 7);
  both({"friction", Fraction, 0, max_friction}, traits.friction, def.friction, 8);
  both({"drag", Fraction, 0, max_drag}, traits.drag, def.drag, 9);
  both({"gravity_scale", Fraction, -max_gravity_scale, max_gravity_scale}, traits.gravity_scale, def.gravity_scale, 10);
  both({"layer", Whole, 0, all_layers}, body.layer, def.layer, 25);
  both({"mask", Whole, 0, all_layers}, body.mask, def.mask, 26);
  both({"sensor", Whole, 0, 1}, body.sensor, def.sensor, 17);
  both({"one_way", Whole, 0, 1}, body.one_way, def.one_way, 18);
  both({"damage", HitPoints, -max_hp, max_hp}, traits.damage, def.damage, 11);
  both({"time_rate", Fraction, 0, max_time_rate}, traits.time_rate, def.time_rate, 12);
  both({"group", Whole, 0, groups - 1}, traits.group, def.group, 27);
  both({"has_ai", Whole, 0, 1}, body.has_ai, def.has_ai, 20);
  both({"ai.target"}, brain.target, def.ai_value.target, 21);
  both({"ai.sight", Fraction, 0, max_sight}, brain.sight, def.ai_value.sight, 14);
  both({"ai.reach", Fraction, 0, max_sight}, brain.reach, def.ai_value.reach, 15);
  both({"ai.speed", Fraction, 0, max_speed}, brain.speed, def.ai_value.speed, 16);
  on_stored({"ai_state", Whole, 0, 2}, brain.state);
  on_stored({"animation.clip", Whole, 0, 2}, brain.clip);
  on_stored({"animation.seconds", Fraction, 0, longest_clip >> 32}, brain.clip_seconds);
  on_stored({"previous_position.x", Fraction, -edge, edge}, body.previous[0]);
  on_stored({"previous_position.y", Fraction, -edge, edge}, body.previous[1]);
  on_stored({"blocked", Whole, 0, 15}, body.blocked);
  on_stored({"out_of_range", Whole, 0, 1}, body.out_of_range);
  on_stored({"jumped", Whole, 0, 1}, body.teleported);
  on_stored({"dead", Whole, 0, 1}, body.dead);
  both({"is_character", Whole, 0, 1, 2}, body.is_character, def.is_character, 28);
  both({"character.step_height", Fraction, 0, max_character_reach, 2}, controller.step_height,
       def.character_value.step_height, 29);
  both({"character.snap", Fraction, 0, max_character_reach, 2}, controller.snap, def.character_value.snap, 30);
  both({"character.nudge", Fraction, 0, max_character_reach, 2}, controller.nudge, def.character_value.nudge, 31);
  on_stored({"grounded", Whole, 0, 1, 2}, controller.grounded);
  on_stored({"ground_speed", Fraction, -max_speed, max_speed, 2}, controller.ground_speed);
  on_stored({"dropping", Whole, 0, 1, 2}, body.dropping);
  both({"key"}, traits.key, def.key, 22);
}

inline constexpr auto skip_field = [](const Field&, auto&&...) {};

template <class Visit>
void visit_stored_fields(auto& body, auto& traits, auto& brain, auto& controller, Visit visit) {
  static constexpr FlatDef unused{};
  visit_fields(body, traits, brain, controller, unused, visit, skip_field, skip_field);
}

template <class Visit>
void visit_defined_fields(auto& def, Visit visit) {
  static constexpr StoredBody unused{};
  visit_fields(unused.body, unused.traits, unused.brain, unused.controller, def, skip_field, visit, skip_field);
}

}  // namespace tickcheck::reference::core
