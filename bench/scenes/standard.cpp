#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>
#include <string>
#include <utility>

#include "scenes/layout.hpp"

namespace tickcheck::bench {
namespace {

constexpr Vec2 earth_gravity{0, 980};
constexpr Vec2 crate_size{16, 16};

double length_of(Vec2 vector) { return std::sqrt(vector.x * vector.x + vector.y * vector.y); }

BenchScene drifting_boxes(int count, double share) {
  constexpr double cell = 26;
  Dice dice(1);
  const double side = room_side(count, 16 * 16, share);
  BenchScene scene = walled_room({side, side});
  scene.top_speed = 200;
  for (const Vec2 corner : pick_cells(scene.room, cell, count, dice)) {
    const Vec2 size{dice.between(8, 24), dice.between(8, 24)};
    add_body(scene,
             {.box = place_in_cell(corner, cell, size, dice), .velocity = random_velocity(dice, 0, scene.top_speed)});
  }
  return scene;
}

template <int count>
BenchScene sparse() {
  BenchScene scene = drifting_boxes(count, 0.05);
  scene.first_timed_tick = 11;
  scene.scenario.ticks = 40;
  return scene;
}

BenchScene tiny() {
  BenchScene scene = drifting_boxes(16, 0.1);
  scene.scenario.ticks = 60;
  scene.first_timed_tick = 11;
  scene.lifetimes = 110;
  return scene;
}

void scatter_crates(BenchScene& scene, int count, double cell) {
  Dice dice(2);
  for (const Vec2 corner : pick_cells(scene.room, cell, count, dice)) {
    add_body(scene, {.box = place_in_cell(corner, cell, crate_size, dice)});
  }
}

template <int first_tick, int last_tick>
BenchScene crowd() {
  constexpr int count = 10'000;
  constexpr double speed = 100;
  const double side = room_side(count, crate_size.x * crate_size.y, 0.4);
  BenchScene scene = walled_room({side, side});
  scatter_crates(scene, count, 19);
  scene.steering = [](const BodyState& body, int /*tick*/) {
    const Vec2 centre = body.position + crate_size * 0.5;
    return centre * (-speed / std::max(length_of(centre), 1.0));
  };
  scene.top_speed = speed;
  scene.first_timed_tick = first_tick;
  scene.scenario.ticks = last_tick;
  return scene;
}

BenchScene pile() {
  BenchScene scene = walled_room({900, 1400});
  scatter_crates(scene, 2000, 20);
  scene.scenario.gravity = earth_gravity;
  scene.scenario.ticks = 600;
  scene.top_speed = std::sqrt(2 * earth_gravity.y * scene.room.size.y);
  return scene;
}

constexpr double slowest_shot = 2000;
constexpr double fastest_shot = 20'000;

// A new shot's velocity follows from the id and the tick alone, so every engine gets the same shots.
std::optional<Vec2> fire_again(const BodyState& body, int tick) {
  if (!body.velocity || length_of(*body.velocity) >= slowest_shot) return std::nullopt;
  Dice dice(static_cast<std::uint64_t>(body.id) << 32 | tick);
  return random_velocity(dice, slowest_shot, fastest_shot);
}

BenchScene bullets() {
  constexpr int inner_walls = 996;
  constexpr int shots = 10'000;
  constexpr double cell = 128;
  Dice dice(3);
  BenchScene scene = walled_room({128 * cell, 128 * cell}, 10);
  const std::vector<Vec2> cells = pick_cells(scene.room, cell, inner_walls + shots, dice);
  for (const Vec2 corner : std::span(cells).first(inner_walls)) {
    Vec2 size{dice.between(2, 10), dice.between(64, 126)};
    if (dice.bits() % 2 == 0) std::swap(size.x, size.y);
    add_wall(scene, place_in_cell(corner, cell, size, dice));
  }
  for (const Vec2 corner : std::span(cells).last(shots)) {
    const Box box = place_in_cell(corner, cell, {4, 4}, dice);
    add_body(scene, {.box = box, .velocity = random_velocity(dice, slowest_shot, fastest_shot), .layer = 2, .mask = 1});
  }
  scene.steering = fire_again;
  scene.top_speed = fastest_shot;
  scene.continuous = true;
  scene.first_timed_tick = 6;
  scene.scenario.ticks = 30;
  return scene;
}

// It runs one way, and every second and a half it jumps and picks a way again.
void add_runner(BenchScene& scene, Vec2 feet, Dice& dice) {
  constexpr Vec2 size{12, 24};
  constexpr int ticks_between_jumps = 90;
  const auto run = [&] { return dice.bits() % 2 == 0 ? 150.0 : -150.0; };
  const BodyId id = add_body(scene, {.box = {feet - Vec2{0, size.y + 1}, size}, .velocity = {run(), 0}}).id;
  const int first_jump = 1 + static_cast<int>(dice.bits() % ticks_between_jumps);
  for (int tick = first_jump; tick <= scene.scenario.ticks; tick += ticks_between_jumps) {
    scene.scenario.inputs.push_back({.tick = tick, .id = id, .value = {run(), -250}});
  }
}

BenchScene tiles() {
  constexpr int floors = 100;
  constexpr int tiles_per_floor = 500;
  constexpr int runners_per_floor = 10;
  constexpr double tile = 16;
  constexpr double storey = 96;
  constexpr double stretch = tiles_per_floor * tile / runners_per_floor;
  Dice dice(4);
  BenchScene scene = walled_room({tiles_per_floor * tile, floors * storey});
  scene.scenario.gravity = earth_gravity;
  scene.scenario.ticks = 130;
  scene.first_timed_tick = 11;
  scene.top_speed = 300;
  for (int floor = 1; floor <= floors; ++floor) {
    const Vec2 start = scene.room.position + Vec2{0, floor * storey - tile};
    for (int i = 0; i < tiles_per_floor; ++i) add_wall(scene, {start + Vec2{i * tile, 0}, {tile, tile}});
    for (int i = 0; i < runners_per_floor; ++i) {
      add_runner(scene, start + Vec2{i * stretch + dice.between(1, stretch - tile), 0}, dice);
    }
  }
  std::ranges::sort(scene.scenario.inputs, {}, [](const Input& input) { return std::pair(input.tick, input.id); });
  return scene;
}

}  // namespace

int BenchScene::movers() const {
  return static_cast<int>(std::ranges::count(scenario.bodies, Kind::Dynamic, &Body::kind));
}

std::span<const SceneEntry> standard_scenes() {
  static constexpr std::array<SceneEntry, 9> scenes{{
      {"sparse-1k", sparse<1000>},
      {"sparse-10k", sparse<10'000>},
      {"sparse-100k", sparse<100'000>},
      {"crowd", crowd<30, 120>},
      {"jam", crowd<300, 330>},
      {"bullets", bullets},
      {"pile", pile},
      {"tiles", tiles},
      {"tiny", tiny},
  }};
  return scenes;
}

const SceneEntry& find_scene(std::string_view name) {
  for (const std::span<const SceneEntry> scenes : {standard_scenes(), worst_case_scenes()}) {
    if (const auto found = std::ranges::find(scenes, name, &SceneEntry::name); found != scenes.end()) return *found;
  }
  throw std::out_of_range("no scene is called " + std::string(name));
}

}  // namespace tickcheck::bench
