// What scenes are laid out with.
#pragma once

#include <cstdint>
#include <vector>

#include "scenes/scene.hpp"

namespace tickcheck::bench {

// SplitMix64. The standard's distributions differ between libraries, and a scene must not.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : state_(seed) {}

  std::uint64_t bits();
  double between(double low, double high);
  // In any direction.
  Vec2 velocity(double min_speed, double max_speed);

 private:
  std::uint64_t state_;
};

// It gets the next id.
Body& add_body(Scene& scene, Body body);
void add_wall(Scene& scene, const Box& box);

// Four walls around a room whose centre is the origin, where single-precision engines are most exact.
Scene walled_room(Vec2 size, double wall_thickness = 64);
// The side of the square on which `count` boxes cover the given share.
double room_side(int count, double mean_box_area, double share);

// The corners of `count` squares of a grid over the area, picked at random and in random order.
std::vector<Vec2> pick_cells(const Box& area, double cell_side, int count, Dice& dice);
// A box somewhere in the cell, touching none of its sides.
Box place_in_cell(Vec2 corner, double cell_side, Vec2 size, Dice& dice);

}  // namespace tickcheck::bench
