// Where there is room among the walls of a level.
#pragma once

#include <cstddef>
#include <vector>

#include "model/rect_index.hpp"
#include "support/dice.hpp"

namespace tickcheck {

class FreeSpace {
 public:
  // The bodies outlive it.
  explicit FreeSpace(const std::vector<Body>& bodies);

  // Whether it overlaps no wall.
  bool is_free(const Box& box) const;
  // Whether it is on the inner side of each outer wall: not under the floor, say. An open side sets no bound.
  bool is_inside(const Box& box) const;
  // Whether this very body starts in this very place.
  bool holds(const Body& body) const;

  // A point on a face that looks out on free space, if one is found soon. There must be a body.
  Vec2 any_surface(Dice& dice) const;
  // Their indices, the nearest first. Of a large level, only those within sight.
  std::vector<int> nearest_bodies(Vec2 point, std::size_t most) const;

 private:
  void find_outer_walls();

  const std::vector<Body>& bodies_;
  RectIndex index_;
  Rect inside_;
};

}  // namespace tickcheck
