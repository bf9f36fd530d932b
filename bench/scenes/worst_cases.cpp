#include <array>

#include "scenes/layout.hpp"

namespace tickcheck::bench {
namespace {

constexpr int worst_case_ticks = 10;

// Gravity presses the whole row against a wall, so that each tick has one chain of contacts as long as the row.
template <int count>
BenchScene row() {
  constexpr double side = 8;
  Dice dice(5);
  BenchScene scene = walled_room({count * side, side});
  for (const Vec2 corner : pick_cells(scene.room, side, count, dice)) add_body(scene, {.box = {corner, {side, side}}});
  scene.scenario.gravity = {980, 0};
  scene.scenario.ticks = worst_case_ticks;
  return scene;
}

template <int count>
BenchScene spot() {
  BenchScene scene = walled_room({count * 32.0, count * 32.0});
  for (int i = 0; i < count; ++i) add_body(scene, {.box = {{}, {16, 16}}});
  scene.scenario.ticks = worst_case_ticks;
  return scene;
}

// Four boxes, each a fifth of the room wide, plough down from its upper quarter into boxes of 2 px.
template <int count>
BenchScene giants() {
  constexpr double cell = 6;
  Dice dice(6);
  const double side = room_side(count, 2 * 2, 0.02);
  BenchScene scene = walled_room({side, side});
  for (int i = 0; i < 4; ++i) {
    const Vec2 corner = scene.room.position + Vec2{(i * 0.25 + 0.025) * side, 0.05 * side};
    add_body(scene, {.box = {corner, {side / 5, side / 5}}, .velocity = {0, 200}, .mass = 10'000});
  }
  const Box below{scene.room.position + Vec2{0, side / 4}, {side, side * 0.75}};
  for (const Vec2 corner : pick_cells(below, cell, count, dice)) {
    add_body(scene, {.box = place_in_cell(corner, cell, {2, 2}, dice), .velocity = random_velocity(dice, 0, 200)});
  }
  scene.scenario.ticks = worst_case_ticks;
  return scene;
}

}  // namespace

std::span<const SceneEntry> worst_case_scenes() {
  static constexpr std::array<SceneEntry, 6> scenes{{
      {"row-10k", row<10'000>},
      {"row-100k", row<100'000>},
      {"spot-2k", spot<2000>},
      {"spot-20k", spot<20'000>},
      {"giants-10k", giants<10'000>},
      {"giants-100k", giants<100'000>},
  }};
  return scenes;
}

}  // namespace tickcheck::bench
