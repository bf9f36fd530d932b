#include "world/record.hpp"

#include <limits>
#include <type_traits>

namespace tickcheck::reference::core {
namespace {

constexpr Fixed most_gravity_scale = static_cast<Fixed>(limits::max_gravity_scale) * one;

constexpr Field fraction_field(std::string_view name, Fixed least, Fixed most) {
  return {name, Unit::Fraction, least, most};
}
constexpr Field whole_field(std::string_view name, std::int64_t most) { return {name, Unit::Whole, 0, most}; }
constexpr Field place_field(std::string_view name) { return fraction_field(name, -world_edge, world_edge); }
constexpr Field amount_field(std::string_view name, double most) {
  return fraction_field(name, 0, static_cast<Fixed>(most) * one);
}
constexpr Field health_field(std::string_view name) { return {name, Unit::HitPoints, -most_health, most_health}; }
constexpr Field key_field(std::string_view name) {
  return {name, Unit::Whole, std::numeric_limits<Key>::min(), std::numeric_limits<Key>::max()};
}

// Geometry comes first and the key last, which is how ties are broken. A change here needs a new snapshot version.
template <class BodyPart, class TraitsPart, class BrainPart, class Visit>
void visit_fields(BodyPart& body, TraitsPart& traits, BrainPart& brain, Visit visit) {
  visit(place_field("position.x"), body.box.min[0]);
  visit(place_field("position.y"), body.box.min[1]);
  visit(place_field("right"), body.box.max[0]);
  visit(place_field("bottom"), body.box.max[1]);
  visit(fraction_field("velocity.x", -fastest, fastest), body.velocity[0]);
  visit(fraction_field("velocity.y", -fastest, fastest), body.velocity[1]);
  visit(whole_field("has_hp", 1), traits.has_hp);
  visit(health_field("hp"), traits.hp);
  visit(whole_field("kind", 2), body.kind);
  visit(fraction_field("mass", 1, static_cast<Fixed>(limits::max_mass) * one), body.mass);
  visit(amount_field("restitution", 1), traits.restitution);
  visit(amount_field("friction", limits::max_friction), traits.friction);
  visit(amount_field("drag", limits::max_drag), traits.drag);
  visit(fraction_field("gravity_scale", -most_gravity_scale, most_gravity_scale), traits.gravity_scale);
  visit(whole_field("layer", all_layers), body.layer);
  visit(whole_field("mask", all_layers), body.mask);
  visit(whole_field("sensor", 1), body.sensor);
  visit(whole_field("one_way", 1), body.one_way);
  visit(health_field("damage"), traits.damage);
  visit(amount_field("time_rate", limits::max_time_rate), traits.time_rate);
  visit(whole_field("group", limits::groups - 1), traits.group);
  visit(whole_field("has_ai", 1), body.has_ai);
  visit(key_field("ai.target"), brain.target);
  visit(amount_field("ai.sight", limits::max_sight), brain.sight);
  visit(amount_field("ai.reach", limits::max_sight), brain.reach);
  visit(amount_field("ai.speed", limits::max_speed), brain.speed);
  visit(whole_field("ai_state", 2), brain.state);
  visit(whole_field("animation.clip", 2), brain.clip);
  visit(fraction_field("animation.seconds", 0, longest_clip), brain.clip_seconds);
  visit(place_field("previous_position.x"), body.previous[0]);
  visit(place_field("previous_position.y"), body.previous[1]);
  visit(whole_field("blocked", 15), body.blocked);
  visit(whole_field("out_of_range", 1), body.out_of_range);
  visit(whole_field("jumped", 1), body.jumped);
  visit(whole_field("dead", 1), body.dead);
  visit(key_field("key"), traits.key);
}

}  // namespace

std::array<Field, field_count> record_fields() {
  std::array<Field, field_count> fields;
  std::size_t next = 0;
  const Body body;
  const Traits traits;
  visit_fields(body, traits, no_brain, [&](const Field& field, const auto&) { fields.at(next++) = field; });
  return fields;
}

Record to_record(const Bodies& bodies, const Body& body) {
  Record record{};
  std::size_t next = 0;
  visit_fields(body, bodies.traits(body), bodies.brain(body),
               [&](const Field&, auto value) { record[next++] = static_cast<std::int64_t>(value); });
  return record;
}

void from_record(const Record& record, Bodies& bodies, Body& body) {
  Traits& traits = bodies.traits(body);
  Brain brain;
  std::size_t next = 0;
  visit_fields(body, traits, brain, [&](const Field&, auto& value) {
    value = static_cast<std::remove_reference_t<decltype(value)>>(record[next++]);
  });
  summarise(traits, body);
  if (body.has_ai) bodies.new_brain(body) = brain;
}

}  // namespace tickcheck::reference::core
