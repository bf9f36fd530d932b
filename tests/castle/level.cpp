#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "castle.hpp"

namespace castle {
namespace {

Block block_of(std::string shape, std::vector<Point> corners, double radius = 0) {
  const auto [least, most] = std::ranges::minmax(corners, {}, &Point::x);
  return {0, std::move(shape), std::move(corners), radius, false, least.x - radius, most.x + radius};
}

Block box(double x, double y, double width, double height) {
  return block_of(fmt::format(R"("box":[{},{},{},{}])", x, y, width, height),
                  {{x, y}, {x + width, y}, {x + width, y + height}, {x, y + height}});
}

Block ledge(double x, double y, double width) {
  Block block = box(x, y, width, 4);
  block.one_way = true;
  block.shape += R"(,"one_way":true)";
  return block;
}

// It stands on the floor, with its top at `peak`.
Block ramp(double left, double right, Point peak) {
  return block_of(fmt::format(R"("polygon":[[{0},{1}],[{2},{3}],[{4},{1}]])", left, floor_y, peak.x, peak.y, right),
                  {{left, floor_y}, peak, {right, floor_y}});
}

Block boulder(double x, double y, double radius) {
  return block_of(fmt::format(R"("circle":[{},{},{}])", x, y, radius), {{x, y}}, radius);
}

Block log(Point a, Point b, double radius) {
  return block_of(fmt::format(R"("capsule":[{},{},{},{},{}])", a.x, a.y, b.x, b.y, radius), {a, b}, radius);
}

std::vector<Block> build_level() {
  std::vector<Block> blocks{box(1300, -200, 16, 520),  // the door
                            boulder(2020, floor_y, 22),
                            ledge(950, 280, 160),
                            ledge(1000, 240, 48),
                            ledge(1010, 200, 40),
                            ledge(1020, 160, 24),  // under the key
                            box(0, -200, 16, 520),
                            box(2384, -200, 16, 520),
                            ramp(200, 280, {280, 280}),
                            box(280, 280, 60, 40),
                            ramp(400, 480, {440, 290}),
                            boulder(560, floor_y, 20),
                            log({610, floor_y}, {660, 314}, 8),
                            boulder(790, 270, 5),
                            box(1180, 317, 40, 3),    // a curb
                            box(1544, 336, 16, 100),  // the sides and the bottom of a well, too deep to jump out of
                            box(1592, 336, 16, 100),
                            box(1560, 420, 32, 16),
                            box(1700, 280, 2, 40)};  // a thin wall
  // The floor is of tiles, with gaps for two pits and the well.
  for (const auto& [left, right] : {std::pair(0, 704), {752, 1560}, {1592, 2104}, {2152, 2400}}) {
    for (int x = left; x < right; x += 32) blocks.push_back(box(x, floor_y, std::min(32, right - x), 16));
  }
  int id = 0;
  for (Block& block : blocks) block.id = ++id;
  return blocks;
}

}  // namespace

const std::vector<Block>& first_blocks() {
  static const std::vector<Block> blocks = build_level();
  return blocks;
}

const Block& gate() {
  static const Block shut = [] {
    Block block = box(1340, -200, 8, 520);
    block.id = 1000;
    return block;
  }();
  return shut;
}

}  // namespace castle
