#include "targets/script.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "support/dice.hpp"

namespace tickcheck::fuzz {

namespace limits = reference::limits;

std::uint8_t Script::byte() {
  if (rest_.empty()) return 0;
  return static_cast<std::uint8_t>(std::exchange(rest_, rest_.substr(1)).front());
}

bool Script::take_spoilt() { return std::exchange(spoilt_, false); }

double Script::number(double unit, double least, double most) {
  const int drawn = byte();
  if (drawn < 232) return std::clamp((least < 0 ? (drawn + 16) % 33 - 16 : drawn % 17) * unit, least, most);
  if (drawn < 246) return std::clamp(std::ldexp(below(255) - (least < 0 ? 127 : 0), below(48) - 28), least, most);
  if (drawn < 254) return drawn % 2 == 0 ? least : most;
  spoilt_ = true;
  constexpr double infinity = std::numeric_limits<double>::infinity();
  return one_of({std::nan(""), infinity, -infinity, 1e300, most * 4 + 1, least - 4 * std::abs(least) - 1});
}

reference::Vec2 Script::vector(double unit, double bound) {
  return {number(unit, -bound, bound), number(unit, -bound, bound)};
}

reference::Box Script::box() {
  const reference::Vec2 at = position();
  const auto side = [&] { return number(2, limits::min_size, limits::max_size); };
  return {at.x, at.y, side(), side()};
}

reference::Ai Script::ai() {
  return {key(), number(8, 0, limits::max_sight), number(1, 0, limits::max_sight), number(30, 0, limits::max_speed)};
}

reference::Character Script::character() {
  const auto reach = [&] { return number(1, 0, limits::max_character_reach); };
  return {reach(), reach(), reach()};
}

// Each number is drawn once, so that none that is out of range is then replaced.
void Script::dress(reference::BodyDef& def) {
  const unsigned traits = byte() & byte();
  const auto has = [&](int trait) { return (traits >> trait & 1) != 0; };
  if (has(0)) def.mass = number(1, limits::min_mass, limits::max_mass);
  if (has(1)) def.restitution = number(0.125, 0, 1);
  if (has(2)) def.friction = number(0.125, 0, limits::max_friction);
  if (has(2)) def.drag = number(1, 0, limits::max_drag);
  if (has(3)) def.hp = number(1, -limits::max_hp, limits::max_hp);
  if (has(3)) def.damage = number(1, -limits::max_hp, limits::max_hp);
  if (has(4)) def.ai = ai();
  if (has(0) || has(1)) def.character = character();
  if (has(5)) def.time_rate = number(0.25, 0, limits::max_time_rate);
  if (has(5)) def.group = below(3);
  if (has(6)) (flag() ? def.sensor : def.one_way) = true;
  if (has(7)) (flag() ? def.layer : def.mask) = byte();
}

reference::BodyDef Script::body() {
  reference::BodyDef def{
      .key = key(), .kind = choice(reference::Kind::Kinematic), .box = box(), .velocity = velocity()};
  dress(def);
  return def;
}

reference::WorldDef Script::world() {
  return {.tick_hz = flag() ? 60 : number(10, limits::min_tick_hz, limits::max_tick_hz),
          .gravity = flag() ? reference::Vec2{} : vector(120, limits::max_gravity),
          .collision = choice(reference::Collision::SpeedCap),
          .broadphase = choice(reference::Broadphase::Brute),
          .thinnest_solid = one_of({limits::min_size, 2.0}),
          .update_events = flag(),
          .friction_rule = choice(reference::FrictionRule::Product),
          .contact_end_events = flag()};
}

reference::Input Script::input(reference::Target target) {
  using reference::Input;
  switch (const reference::Action action = choice(reference::Action::DropThrough)) {
    case reference::Action::Velocity: return Input::velocity(target, velocity());
    case reference::Action::Impulse: return Input::impulse(target, velocity());
    case reference::Action::Teleport: return Input::teleport(target, position());
    case reference::Action::Spawn: return Input::spawn(body());
    default: return {action, target};
  }
}

std::vector<std::string> example_scripts() {
  Dice dice(1);
  std::vector<std::string> scripts(8);
  for (std::string& script : scripts) {
    while (script.size() < 300) script += static_cast<char>(dice.whole(0, 231));
  }
  return scripts;
}

}  // namespace tickcheck::fuzz
