#include "checks/contact/images.hpp"

#include <fmt/core.h>

#include "generate/scene.hpp"
#include "model/edit.hpp"

namespace tickcheck {

// Adding 0 turns -0 into 0, which reads better in a finding.
Vec2 Isometry::of_direction(Vec2 direction) const { return {direction.x * flip.x + 0.0, direction.y * flip.y + 0.0}; }

Vec2 Isometry::of_corner(Vec2 corner, Vec2 size) const {
  return least(of_direction(corner), of_direction(corner + size)) + shift;
}

Scenario Isometry::of(Scenario scenario) const {
  for (Input& input : scenario.inputs) {
    const Body* body = input.action == Action::Teleport ? find_body(scenario, input.id) : nullptr;
    input.value = body != nullptr ? of_corner(input.value, body->box.size) : of_direction(input.value);
  }
  for_each_body(scenario, [&](Body& body) {
    body.box.position = of_corner(body.box.position, body.box.size);
    body.velocity = of_direction(body.velocity);
  });
  scenario.gravity = of_direction(scenario.gravity);
  return scenario;
}

std::string Isometry::name() const {
  if (!is_mirror()) return fmt::format("the same world moved by [{}, {}]", shift.x, shift.y);
  return flip.x < 0 ? "its mirror image, left for right" : "its mirror image, upside down";
}

std::vector<Isometry> symmetries_of(const Scenario& world, const Greeting& engine) {
  std::vector<Isometry> all{{.flip = {-1, 1}}};
  bool has_an_up = engine.step_height > 0 || (engine.limits.max_fall_speed && world.gravity.y != 0);
  for_each_body(world, [&](const Body& body) { has_an_up = has_an_up || body.one_way; });
  if (!has_an_up) all.push_back({.flip = {1, -1}});

  // Across the origin, where signs change, and by an odd amount, so that bodies lie otherwise in any grid of cells.
  const double unit = engine.limits.grid.value_or(1);
  const Vec2 across = bounds_of(world).centre() * (-1 / (32 * unit));
  all.push_back({.shift = Vec2{64 * std::round(across.x) - 37, 64 * std::round(across.y) - 21} * unit});
  return all;
}

}  // namespace tickcheck
