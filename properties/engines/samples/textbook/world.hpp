// The bodies of a textbook game. Walls are found through an index, as tiles are in a map, so a large level costs a
// step no more than a small one.
#pragma once

#include <map>
#include <vector>

#include "model/rect_index.hpp"

namespace tickcheck::textbook {

struct Entity : Body {
  Vec2 previous;  // where it was before the last step, for drawing
  bool alive = true;
};

// Every list of entities is in the order of creation, which is also that of their addresses.
using Entities = std::vector<Entity*>;

inline bool is_wall(const Entity& entity) { return entity.kind == Kind::Static; }

class World {
 public:
  explicit World(const std::vector<Body>& bodies);
  World(const World&) = delete;
  World& operator=(const World&) = delete;

  // These give only living entities.
  const Entities& movers() const { return movers_; }
  const Entities& with_hp() const { return with_hp_; }
  Entities walls_near(const Rect& area);
  Entity* find(BodyId id);
  double thinnest_wall() const { return thinnest_wall_; }

  void remove(Entity& entity);

 private:
  void measure_walls();

  std::vector<Entity> entities_;  // the dead too, so that none changes its address
  std::map<BodyId, Entity*> by_id_;
  Entities movers_;
  Entities with_hp_;
  RectIndex walls_;
  double thinnest_wall_ = 0;
};

}  // namespace tickcheck::textbook
