// Helpers for laying out scenes.
#pragma once

#include <vector>

#include "scenes/scene.hpp"
#include "support/dice.hpp"

namespace tickcheck::bench {

// In any direction.
Vec2 random_velocity(Dice& dice, double min_speed, double max_speed);

// The body is given the next id.
Body& add_body(BenchScene& scene, Body body);
void add_wall(BenchScene& scene, const Box& box);

// Four walls around a room whose centre is the origin, where single-precision engines are most exact.
BenchScene walled_room(Vec2 size, double wall_thickness = 64);
// The side of the square on which `count` boxes cover the given share.
double room_side(int count, double mean_box_area, double share);

// The corners of `count` squares of a grid over the area, picked at random and in random order.
std::vector<Vec2> pick_cells(const Box& area, double cell_side, int count, Dice& dice);
// A box somewhere in the cell, touching none of its sides.
Box place_in_cell(Vec2 corner, double cell_side, Vec2 size, Dice& dice);

}  // namespace tickcheck::bench
