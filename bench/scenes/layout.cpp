#include "scenes/layout.hpp"

#include <cmath>
#include <stdexcept>
#include <utility>

namespace tickcheck::bench {

// Rejection sampling, in place of sine and cosine, whose last bits depend on the library.
Vec2 random_velocity(Dice& dice, double min_speed, double max_speed) {
  while (true) {
    const Vec2 point{dice.between(-1, 1), dice.between(-1, 1)};
    const double length = std::sqrt(point.x * point.x + point.y * point.y);
    if (length > 0.1 && length <= 1) return point * (dice.between(min_speed, max_speed) / length);
  }
}

Body& add_body(BenchScene& scene, Body body) {
  body.id = static_cast<BodyId>(scene.scenario.bodies.size()) + 1;
  return scene.scenario.bodies.emplace_back(body);
}

void add_wall(BenchScene& scene, const Box& box) { add_body(scene, {.kind = Kind::Static, .box = box}); }

BenchScene walled_room(Vec2 size, double wall_thickness) {
  BenchScene scene{.room = {size * -0.5, size}};
  const auto [left, top] = scene.room.position;
  const Vec2 lying{size.x + 2 * wall_thickness, wall_thickness};
  const Vec2 standing{wall_thickness, size.y};
  add_wall(scene, {{left - wall_thickness, top - wall_thickness}, lying});
  add_wall(scene, {{left - wall_thickness, top + size.y}, lying});
  add_wall(scene, {{left - wall_thickness, top}, standing});
  add_wall(scene, {{left + size.x, top}, standing});
  return scene;
}

double room_side(int count, double mean_box_area, double share) {
  return std::round(std::sqrt(count * mean_box_area / share));
}

std::vector<Vec2> pick_cells(const Box& area, double cell_side, int count, Dice& dice) {
  const auto columns = static_cast<int>(area.size.x / cell_side);
  const auto rows = static_cast<int>(area.size.y / cell_side);
  if (count > columns * rows) throw std::logic_error("the scene has more bodies than room");
  std::vector<Vec2> cells;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      cells.push_back(area.position + Vec2{column * cell_side, row * cell_side});
    }
  }
  for (int i = 0; i < count; ++i) std::swap(cells[i], cells[i + dice.bits() % (cells.size() - i)]);
  cells.resize(count);
  return cells;
}

Box place_in_cell(Vec2 corner, double cell_side, Vec2 size, Dice& dice) {
  constexpr double margin = 0.5;
  const Vec2 offset{dice.between(margin, cell_side - size.x - margin),
                    dice.between(margin, cell_side - size.y - margin)};
  return {corner + offset, size};
}

}  // namespace tickcheck::bench
