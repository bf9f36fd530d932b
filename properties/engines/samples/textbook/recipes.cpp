#include "engines/samples/textbook/recipes.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

namespace tickcheck::textbook {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr int substeps = 4;

struct Overlap {
  Entity* first = nullptr;
  Entity* second = nullptr;
  int axis = 0;
  double push = 0;  // px that `first` must move along the axis to be clear
};

std::optional<Overlap> least_overlap(Entity* first, Entity* second) {
  const Box& a = first->box;
  const Box& b = second->box;
  const Vec2 apart = (a.position + a.size * 0.5) - (b.position + b.size * 0.5);
  const Vec2 depth = (a.size + b.size) * 0.5 - Vec2{std::abs(apart.x), std::abs(apart.y)};
  if (depth.x <= 0 || depth.y <= 0) return std::nullopt;
  const int axis = depth.x < depth.y ? 0 : 1;
  return Overlap{first, second, axis, apart[axis] > 0 ? depth[axis] : -depth[axis]};
}

// In the order in which a loop over all pairs of entities would find them.
std::vector<Overlap> collect_overlaps(World& world) {
  std::vector<Overlap> overlaps;
  const auto test = [&](Entity* a, Entity* b) {
    if (const auto overlap = least_overlap(std::min(a, b), std::max(a, b))) overlaps.push_back(*overlap);
  };
  const Entities& movers = world.movers();
  for (std::size_t i = 0; i < movers.size(); ++i) {
    for (std::size_t j = i + 1; j < movers.size(); ++j) test(movers[i], movers[j]);
    for (Entity* wall : world.walls_near(Rect::of(movers[i]->box))) test(movers[i], wall);
  }
  std::ranges::sort(overlaps, {}, [](const Overlap& overlap) { return std::pair(overlap.first, overlap.second); });
  return overlaps;
}

void push_out(Entity& entity, int axis, double push) {
  if (is_wall(entity)) return;
  entity.box.position[axis] += push;
  if (entity.velocity[axis] * push < 0) entity.velocity[axis] = 0;
}

// Collect all overlaps, then push each body half the depth, or the whole depth out of a wall.
void separate(World& world, Hits& hits) {
  for (const Overlap& overlap : collect_overlaps(world)) {
    Entity& first = *overlap.first;
    Entity& second = *overlap.second;
    const double share = is_wall(first) || is_wall(second) ? 1 : 0.5;
    push_out(first, overlap.axis, overlap.push * share);
    push_out(second, overlap.axis, -overlap.push * share);
    hits.insert(std::minmax(first.id, second.id));
  }
}

void move_all(World& world, double dt_s) {
  for (Entity* mover : world.movers()) mover->box.position = mover->box.position + mover->velocity * dt_s;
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

Impact first_impact(const Box& mover, Vec2 move, World& world) {
  // The sweep above ignores an axis without motion, so on that axis it can hit a wall at any distance.
  const Rect path = Rect::spanning(mover.position, mover.position + move)
                        .swept_by(mover.size)
                        .grown({move.x == 0 ? infinity : 0, move.y == 0 ? infinity : 0});
  Impact first;
  for (const Entity* wall : world.walls_near(path)) {
    if (const auto impact = sweep(mover, move, *wall); impact && impact->time < first.time) first = *impact;
  }
  return first;
}

void sweep_and_slide(Entity& mover, World& world, double dt_s, Hits& hits) {
  Vec2 move = mover.velocity * dt_s;
  while (move != Vec2{}) {
    const Impact impact = first_impact(mover.box, move, world);
    mover.box.position = mover.box.position + move * impact.time;
    if (impact.wall == nullptr) return;
    hits.insert(std::minmax(mover.id, impact.wall->id));
    move = move * (1 - impact.time);
    move[impact.axis] = mover.velocity[impact.axis] = 0;
  }
}

void cap_speeds(World& world, double dt_s) {
  const double cap = world.thinnest_wall() / dt_s;
  for (Entity* mover : world.movers()) {
    const double speed = std::hypot(mover->velocity.x, mover->velocity.y);
    if (speed > cap) mover->velocity = mover->velocity * (cap / speed);
  }
}

}  // namespace

Hits move_and_collide(World& world, Collision collision, double dt_s) {
  Hits hits;
  if (collision == Collision::Swept) {
    for (Entity* mover : world.movers()) sweep_and_slide(*mover, world, dt_s, hits);
    separate(world, hits);
    return hits;
  }
  if (collision == Collision::SpeedCap) cap_speeds(world, dt_s);
  const int parts = collision == Collision::Substep ? substeps : 1;
  for (int part = 0; part < parts; ++part) {
    move_all(world, dt_s / parts);
    separate(world, hits);
  }
  return hits;
}

}  // namespace tickcheck::textbook
