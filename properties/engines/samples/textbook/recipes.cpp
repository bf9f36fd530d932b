#include "engines/samples/textbook/recipes.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

namespace tickcheck::textbook {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr int substeps = 4;

bool is_wall(const Entity& entity) { return entity.kind == Kind::Static; }

struct Overlap {
  std::size_t first = 0;
  std::size_t second = 0;
  int axis = 0;
  double push = 0;  // px that `first` must move along the axis to be clear
};

std::optional<Overlap> least_overlap(const std::vector<Entity>& entities, std::size_t first, std::size_t second) {
  const Box& a = entities[first].box;
  const Box& b = entities[second].box;
  const Vec2 apart = (a.position + a.size * 0.5) - (b.position + b.size * 0.5);
  const Vec2 depth = (a.size + b.size) * 0.5 - Vec2{std::abs(apart.x), std::abs(apart.y)};
  if (depth.x <= 0 || depth.y <= 0) return std::nullopt;
  const int axis = depth.x < depth.y ? 0 : 1;
  return Overlap{first, second, axis, apart[axis] > 0 ? depth[axis] : -depth[axis]};
}

std::vector<Overlap> collect_overlaps(const std::vector<Entity>& entities) {
  std::vector<Overlap> overlaps;
  for (std::size_t i = 0; i < entities.size(); ++i) {
    for (std::size_t j = i + 1; j < entities.size(); ++j) {
      if (is_wall(entities[i]) && is_wall(entities[j])) continue;
      if (const auto overlap = least_overlap(entities, i, j)) overlaps.push_back(*overlap);
    }
  }
  return overlaps;
}

void push_out(Entity& entity, int axis, double push) {
  if (is_wall(entity)) return;
  entity.box.position[axis] += push;
  if (entity.velocity[axis] * push < 0) entity.velocity[axis] = 0;
}

// Collect all overlaps, then push each body half the depth, or the whole depth out of a wall.
void separate(std::vector<Entity>& entities, Hits& hits) {
  for (const Overlap& overlap : collect_overlaps(entities)) {
    Entity& first = entities[overlap.first];
    Entity& second = entities[overlap.second];
    const double share = is_wall(first) || is_wall(second) ? 1 : 0.5;
    push_out(first, overlap.axis, overlap.push * share);
    push_out(second, overlap.axis, -overlap.push * share);
    hits.insert(std::minmax(first.id, second.id));
  }
}

void move_all(std::vector<Entity>& entities, double dt_s) {
  for (Entity& entity : entities) {
    if (!is_wall(entity)) entity.box.position = entity.box.position + entity.velocity * dt_s;
  }
}

struct Impact {
  double time = 1;  // as a share of the move
  int axis = 0;
  const Entity* wall = nullptr;
};

// The slab test of a segment against a wall grown by the mover's size.
std::optional<Impact> sweep(const Box& mover, Vec2 move, const Entity& wall) {
  Vec2 entry{-infinity, -infinity};
  Vec2 exit{infinity, infinity};
  for (const int axis : {0, 1}) {
    if (move[axis] == 0) continue;
    const double low = (wall.box.position[axis] - mover.size[axis] - mover.position[axis]) / move[axis];
    const double high = (wall.box.position[axis] + wall.box.size[axis] - mover.position[axis]) / move[axis];
    entry[axis] = std::min(low, high);
    exit[axis] = std::max(low, high);
  }
  const double time = std::max(entry.x, entry.y);
  if (time > std::min(exit.x, exit.y) || time < 0 || time > 1) return std::nullopt;
  return Impact{time, entry.x > entry.y ? 0 : 1, &wall};
}

Impact first_impact(const Box& mover, Vec2 move, const std::vector<Entity>& entities) {
  Impact first;
  for (const Entity& wall : entities) {
    if (!is_wall(wall)) continue;
    if (const auto impact = sweep(mover, move, wall); impact && impact->time < first.time) first = *impact;
  }
  return first;
}

void sweep_and_slide(Entity& mover, const std::vector<Entity>& entities, double dt_s, Hits& hits) {
  Vec2 move = mover.velocity * dt_s;
  while (move != Vec2{}) {
    const Impact impact = first_impact(mover.box, move, entities);
    mover.box.position = mover.box.position + move * impact.time;
    if (impact.wall == nullptr) return;
    hits.insert(std::minmax(mover.id, impact.wall->id));
    move = move * (1 - impact.time);
    move[impact.axis] = mover.velocity[impact.axis] = 0;
  }
}

void cap_speeds(std::vector<Entity>& entities, double dt_s) {
  double thinnest = infinity;
  for (const Entity& wall : entities) {
    if (is_wall(wall)) thinnest = std::min({thinnest, wall.box.size.x, wall.box.size.y});
  }
  const double cap = thinnest / dt_s;
  for (Entity& entity : entities) {
    const double speed = std::hypot(entity.velocity.x, entity.velocity.y);
    if (speed > cap) entity.velocity = entity.velocity * (cap / speed);
  }
}

}  // namespace

Hits move_and_collide(std::vector<Entity>& entities, Collision collision, double dt_s) {
  Hits hits;
  if (collision == Collision::Swept) {
    for (Entity& entity : entities) {
      if (!is_wall(entity)) sweep_and_slide(entity, entities, dt_s, hits);
    }
    separate(entities, hits);
    return hits;
  }
  if (collision == Collision::SpeedCap) cap_speeds(entities, dt_s);
  const int parts = collision == Collision::Substep ? substeps : 1;
  for (int part = 0; part < parts; ++part) {
    move_all(entities, dt_s / parts);
    separate(entities, hits);
  }
  return hits;
}

}  // namespace tickcheck::textbook
