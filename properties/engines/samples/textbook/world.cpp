#include "engines/samples/textbook/world.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace tickcheck::textbook {

World::World(const std::vector<Body>& bodies) {
  entities_.reserve(bodies.size());
  std::vector<RectIndex::Entry> walls;
  for (const Body& body : bodies) {
    const auto index = static_cast<int>(entities_.size());
    Entity& entity = entities_.emplace_back(Entity{body, body.box.position});
    by_id_[entity.id] = &entity;
    is_wall(entity) ? walls.push_back({Rect::of(entity.box), index}) : movers_.push_back(&entity);
    if (entity.hp) with_hp_.push_back(&entity);
  }
  walls_ = RectIndex(std::move(walls));
  measure_walls();
}

// The margin leaves it to the recipes, and their rounding, to say what touches.
Entities World::walls_near(const Rect& area) {
  Entities near;
  walls_.for_each_touching(area.grown(1), [&](int index) {
    if (entities_[index].alive) near.push_back(&entities_[index]);
  });
  std::ranges::sort(near);
  return near;
}

Entity* World::find(BodyId id) {
  const auto found = by_id_.find(id);
  return found != by_id_.end() && found->second->alive ? found->second : nullptr;
}

void World::remove(Entity& entity) {
  entity.alive = false;
  std::erase(movers_, &entity);
  std::erase(with_hp_, &entity);
  if (is_wall(entity)) measure_walls();
}

void World::measure_walls() {
  thinnest_wall_ = std::numeric_limits<double>::infinity();
  for (const Entity& wall : entities_) {
    if (wall.alive && is_wall(wall)) thinnest_wall_ = std::min({thinnest_wall_, wall.box.size.x, wall.box.size.y});
  }
}

}  // namespace tickcheck::textbook
