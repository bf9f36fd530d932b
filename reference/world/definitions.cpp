#include "world/definitions.hpp"

#include <array>
#include <charconv>
#include <stdexcept>

namespace tickcheck::reference::core {
namespace {

[[noreturn]] void refuse_value(std::string_view field, std::string_view part, double value, double least, double most) {
  throw std::invalid_argument(std::string(field).append(part) + " is " + to_text(value) + ", but must be from " +
                              to_text(least) + " to " + to_text(most));
}

template <class Enum>
void check_choice(std::string_view field, Enum value, Enum last) {
  check_range(field, static_cast<int>(value), 0, static_cast<int>(last));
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
  check_choice("collision", def.collision, Collision::SpeedCap);
  check_choice("broadphase", def.broadphase, Broadphase::Brute);
  check_range("thinnest_solid", def.thinnest_solid, limits::min_size, limits::max_size);
  check_range("threads", def.threads, 1, limits::max_threads);
}

void check_gravity_scale(double scale) {
  check_range("gravity_scale", scale, -limits::max_gravity_scale, limits::max_gravity_scale);
}

void check(const Ai& ai) {
  check_range("ai.sight", ai.sight, 0, limits::max_sight);
  check_range("ai.reach", ai.reach, 0, limits::max_sight);
  check_range("ai.speed", ai.speed, 0, limits::max_speed);
}

void check(const BodyDef& def) {
  check_choice("kind", def.kind, Kind::Kinematic);
  check_vector("box", def.box.position(), limits::max_coordinate);
  check_range("box.width", def.box.width, limits::min_size, limits::max_size);
  check_range("box.height", def.box.height, limits::min_size, limits::max_size);
  check_vector("velocity", def.velocity, limits::max_speed);
  check_range("mass", def.mass, limits::min_mass, limits::max_mass);
  check_range("restitution", def.restitution, 0, 1);
  check_range("friction", def.friction, 0, limits::max_friction);
  check_range("drag", def.drag, 0, limits::max_drag);
  check_gravity_scale(def.gravity_scale);
  check_range("hp", def.hp.value_or(0), -limits::max_hp, limits::max_hp);
  check_range("damage", def.damage, -limits::max_hp, limits::max_hp);
  check_range("time_rate", def.time_rate, 0, limits::max_time_rate);
  check_range("group", def.group, 0, limits::groups - 1);
  if (def.ai) check(*def.ai);
}

void check(const BodyDef& def, const WorldDef& world) {
  check(def);
  const double thickness = std::min(def.box.width, def.box.height);
  if (world.collision == Collision::Swept || def.sensor || thickness >= world.thinnest_solid) return;
  throw std::invalid_argument("the box is " + to_text(thickness) + " px thick, but WorldDef::thinnest_solid is " +
                              to_text(world.thinnest_solid));
}

void give_ai(Bodies& bodies, Body& body, const Ai& ai) {
  Brain& brain = body.has_ai ? bodies.brains[body.slot] : bodies.new_brain(body);
  brain.target = ai.target;
  brain.sight = to_fixed(ai.sight);
  brain.reach = to_fixed(ai.reach);
  brain.speed = to_fixed(ai.speed);
}

Traits make_traits(const BodyDef& def) {
  return {.key = def.key,
          .tag = def.tag,
          .restitution = to_fixed(def.restitution),
          .friction = to_fixed(def.friction),
          .drag = to_fixed(def.drag),
          .gravity_scale = to_fixed(def.gravity_scale),
          .time_rate = to_fixed(def.time_rate),
          .hp = to_health(def.hp.value_or(0)),
          .damage = to_health(def.damage),
          .group = static_cast<std::uint8_t>(def.group),
          .has_hp = def.hp.has_value()};
}

Body make_body(const BodyDef& def, const Traits& traits) {
  Body body{.box = to_aabb(def.box),
            .velocity = def.kind == Kind::Static ? Vec{} : to_vec(def.velocity),
            .mass = to_fixed(def.mass),
            .layer = def.layer,
            .mask = def.mask,
            .kind = def.kind,
            .sensor = def.sensor,
            .one_way = def.one_way};
  body.previous = body.box.min;
  summarise(traits, body);
  return body;
}

BodyDef to_definition(const Bodies& bodies, const Body& body) {
  const Traits& traits = bodies.traits(body);
  const Brain& brain = bodies.brain(body);
  const Ai ai{brain.target, to_double(brain.sight), to_double(brain.reach), to_double(brain.speed)};
  return {.key = traits.key,
          .kind = body.kind,
          .box = to_box(body.box),
          .velocity = to_vec2(body.velocity),
          .mass = to_double(body.mass),
          .restitution = to_double(traits.restitution),
          .friction = to_double(traits.friction),
          .drag = to_double(traits.drag),
          .gravity_scale = to_double(traits.gravity_scale),
          .layer = body.layer,
          .mask = body.mask,
          .sensor = body.sensor,
          .one_way = body.one_way,
          .hp = traits.has_hp ? std::optional(from_health(traits.hp)) : std::nullopt,
          .damage = from_health(traits.damage),
          .ai = body.has_ai ? std::optional(ai) : std::nullopt,
          .time_rate = to_double(traits.time_rate),
          .group = traits.group,
          .tag = traits.tag};
}

}  // namespace tickcheck::reference::core

namespace tickcheck::reference {

void validate(const Input& input) {
  switch (input.action) {
    case Action::Velocity: return core::check_vector("velocity", input.value, limits::max_speed);
    case Action::Impulse: return core::check_vector("impulse", input.value, 2 * limits::max_speed);
    case Action::Teleport: return core::check_vector("teleport", input.value, limits::max_coordinate);
    case Action::Kill: return;
    case Action::Spawn:
      if (!input.body) throw std::invalid_argument("a spawn input has no body");
      return core::check(*input.body);
  }
  throw std::invalid_argument("an input has an unknown action");
}

}  // namespace tickcheck::reference
