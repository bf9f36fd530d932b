#include "generate/scene.hpp"

#include "model/edit.hpp"

namespace tickcheck {

bool is_free_of_bodies(const Scenario& world, const Box& box) {
  return std::ranges::none_of(world.bodies, [&](const Body& body) { return overlap_depth(body.box, box) > 0; });
}

Vec2 Scene::any_size() const {
  const double width = config_.body_size();
  return {width, dice().chance(0.6) ? width : config_.body_size()};
}

Body& Scene::mover(Vec2 position, Vec2 size, Vec2 step) {
  return world_.bodies.emplace_back(
      Body{.id = next_id_++, .box = {position, size}, .velocity = config_.velocity(step)});
}

Body& Scene::wall(Vec2 position, Vec2 size) {
  return world_.bodies.emplace_back(Body{.id = next_id_++, .kind = Kind::Static, .box = {position, size}});
}

Body& Scene::barrier(double x, double half_length) {
  const double half = config_.side(half_length);
  return wall({x, -half}, {config_.thickness(), 2 * half});
}

void Scene::room(Vec2 inside) {
  const double thick = config_.thickness();
  // Walls that only touch at the corners seal a room too.
  const double lap = config_.is_exact() && dice().chance(0.3) ? 0 : thick;
  wall({-lap, -thick}, {inside.x + 2 * lap, thick});
  wall({-lap, inside.y}, {inside.x + 2 * lap, thick});
  wall({-thick, 0}, {thick, inside.y});
  wall({inside.x, 0}, {thick, inside.y});
}

void Scene::lasts(double ticks, int wait) {
  constexpr double longest = 40;
  world_.ticks = std::max(world_.ticks, wait + static_cast<int>(std::ceil(std::min(ticks, longest))));
}

void Scene::follow_gravity() {
  config_.make_exact();
  follows_gravity_ = config_.settings().gravity != Vec2{};
}

void Scene::turn() {
  const Vec2 gravity = config_.settings().gravity;
  const bool transpose = follows_gravity_ ? std::abs(gravity.x) > std::abs(gravity.y) : !upright_ && dice().chance(0.5);
  const bool flip_x = dice().chance(0.5);
  const bool flip_y =
      follows_gravity_ ? (gravity[transpose ? 0 : 1] < 0) != upside_down_ : !upright_ && dice().chance(0.5);
  const auto turned = [&](Vec2 value, Vec2 size = {}) {
    if (flip_x) value.x = 0 - (value.x + size.x);
    if (flip_y) value.y = 0 - (value.y + size.y);
    return transpose ? Vec2{value.y, value.x} : value;
  };
  for (Body& body : world_.bodies) {
    body.box = {turned(body.box.position, body.box.size), absolute(turned(body.box.size))};
    body.velocity = turned(body.velocity);
  }
  for (Input& input : world_.inputs) input.value = turned(input.value);
}

void Scene::add_to(Scenario& world) {
  turn();
  Vec2 place = config_.origin();
  if (!world.bodies.empty()) {
    const Rect taken = bounds_of(world);
    const int axis = dice().whole(0, 1);
    const double distance = dice().chance(0.5) ? dice().scale(1, 50) : dice().scale(200, 4000);
    place[axis] = config_.snap(taken.high[axis] - bounds_of(world_).low[axis] + distance);
  }
  translate(world_, place);
  world.bodies.insert(world.bodies.end(), world_.bodies.begin(), world_.bodies.end());
  world.inputs.insert(world.inputs.end(), world_.inputs.begin(), world_.inputs.end());
  world.ticks = std::max(world.ticks, world_.ticks);
}

Rect bounds_of(const Scenario& world) {
  std::optional<Rect> bounds;
  for_each_body(world,
                [&](const Body& body) { bounds = Rect::of(body.box).joined(bounds.value_or(Rect::of(body.box))); });
  return bounds.value_or(Rect{});
}

}  // namespace tickcheck
