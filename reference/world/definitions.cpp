#include "world/definitions.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <stdexcept>
#include <type_traits>

namespace tickcheck::reference::core {
namespace {

[[noreturn]] void refuse_value(std::string_view field, std::string_view part, double value, double least, double most) {
  throw std::invalid_argument(std::string(field).append(part) + " is " + to_text(value) + ", but must be from " +
                              to_text(least) + " to " + to_text(most));
}

}  // namespace

std::string to_text(double value) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
}

void check_range(std::string_view field, double value, double least, double most) {
  if (!(value >= least && value <= most)) refuse_value(field, "", value, least, most);
}

void check_vector(std::string_view field, Vec2 value, double bound) {
  if (!(std::abs(value.x) <= bound)) refuse_value(field, ".x", value.x, -bound, bound);
  if (!(std::abs(value.y) <= bound)) refuse_value(field, ".y", value.y, -bound, bound);
}

void check(const WorldDef& def) {
  check_range("tick_hz", def.tick_hz, limits::min_tick_hz, limits::max_tick_hz);
  check_vector("gravity", def.gravity, limits::max_gravity);
  check_range("collision", static_cast<int>(def.collision), 0, static_cast<int>(Collision::SpeedCap));
  check_range("broadphase", static_cast<int>(def.broadphase), 0, static_cast<int>(Broadphase::Brute));
  check_range("thinnest_solid", def.thinnest_solid, limits::min_size, limits::max_size);
  check_range("friction_rule", static_cast<int>(def.friction_rule), 0, static_cast<int>(FrictionRule::Product));
  check_range("threads", def.threads, 1, limits::max_threads);
}

void check(const BodyDef& def) {
  const FlatDef flat{def};
  visit_defined_fields(flat, [](const Field& field, auto value, std::size_t) {
    check_range(field.name, static_cast<double>(value), field.least, field.most);
  });
}

void check_change(BodyDef def) {
  def.box = {0, 0, 1, 1};
  check(def);
}

void check(const BodyDef& def, const WorldDef& world) {
  check(def);
  if (!def.sensor) check_thickness(def.box.size(), world);
}

void check_thickness(Vec2 size, const WorldDef& world) {
  const double thickness = std::min(size.x, size.y);
  if (world.collision == Collision::Swept || thickness >= world.thinnest_solid) return;
  throw std::invalid_argument("the box is " + to_text(thickness) + " px thick, but WorldDef::thinnest_solid is " +
                              to_text(world.thinnest_solid));
}

void give_ai(Bodies& bodies, Body& body, const Ai& ai) {
  const Brain old = bodies.brain(body);
  Brain& brain = bodies.new_brain(body) = to_stored({.ai = ai}).brain;
  brain.state = old.state;
  brain.clip = old.clip;
  brain.clip_seconds = old.clip_seconds;
}

void give_character(Bodies& bodies, Body& body, const Character& character) {
  const Controller old = bodies.controller(body);
  Controller& controller = bodies.new_controller(body) = to_stored({.character = character}).controller;
  controller.grounded = old.grounded;
  controller.ground_speed = old.ground_speed;
}

std::int64_t to_stored(const Field& field, double value) {
  if (std::isinf(value)) return value < 0 ? INT64_MIN : INT64_MAX;
  if (field.unit == Unit::Whole) return static_cast<std::int64_t>(value);
  return field.unit == Unit::Fraction ? to_fixed(value) : to_health(value);
}

double from_stored(const Field& field, std::int64_t value) {
  return field.unit == Unit::Fraction ? to_double(value) : from_health(value);
}

StoredBody to_stored(const BodyDef& def) {
  StoredBody stored;
  Body& body = stored.body;
  const FlatDef flat{def};
  visit_fields(body, stored.traits, stored.brain, stored.controller, flat, skip_field, skip_field,
               []<class To, class From>(const Field& field, To& to, From from) {
                 if constexpr (std::is_floating_point_v<From>) {
                   to = to_stored(field, from);
                 } else {
                   to = static_cast<To>(from);
                 }
               });
  body.box = to_aabb(def.box);
  body.previous = body.box.min;
  if (body.kind == Kind::Static) body.velocity = {};
  summarise(stored.traits, body);
  return stored;
}

BodyDef to_definition(const Bodies& bodies, const Body& body) {
  FlatDef flat(BodyDef{.box = to_box(body.box)});
  visit_fields(body, bodies.traits(body), bodies.brain(body), bodies.controller(body), flat, skip_field, skip_field,
               []<class To>(const Field& field, auto from, To& to) {
                 if constexpr (std::is_floating_point_v<To>) {
                   to = from_stored(field, from);
                 } else {
                   to = static_cast<To>(from);
                 }
               });
  return flat.folded();
}

Record to_record(const Bodies& bodies, const Body& body) {
  Record record{};
  std::size_t next = 0;
  visit_stored_fields(body, bodies.traits(body), bodies.brain(body), bodies.controller(body),
                      [&](const Field&, auto value) { record[next++] = static_cast<std::int64_t>(value); });
  TICKCHECK_ASSERT(next == record.size());
  return record;
}

std::array<Field, stored_field_count> record_fields() {
  std::array<Field, stored_field_count> fields;
  std::size_t next = 0;
  const StoredBody any;
  visit_stored_fields(any.body, any.traits, any.brain, any.controller,
                      [&](const Field& field, auto) { fields.at(next++) = field; });
  return fields;
}

}  // namespace tickcheck::reference::core

namespace tickcheck::reference {

void validate(const Input& input) {
  switch (input.action) {
    case Action::Velocity: return core::check_vector("velocity", input.value, limits::max_speed);
    case Action::Impulse: return core::check_vector("impulse", input.value, 2 * limits::max_speed);
    case Action::Teleport: return core::check_vector("teleport", input.value, limits::max_coordinate);
    case Action::Kill:
    case Action::DropThrough: return;
    case Action::Spawn:
      if (!input.body) throw std::invalid_argument("a spawn input has no body");
      return core::check(*input.body);
  }
  throw std::invalid_argument("an input has an unknown action");
}

}  // namespace tickcheck::reference
