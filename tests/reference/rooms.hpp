// Random worlds. It needs no GoogleTest, so that the program under ThreadSanitizer can use it too.
#pragma once

#include <cmath>
#include <random>
#include <vector>

#include "tickcheck/reference/world.hpp"

namespace tickcheck::reference {

inline BodyDef wall(Box box) { return {.kind = Kind::Static, .box = box}; }

inline World world_of(const WorldDef& def, const std::vector<BodyDef>& bodies) {
  World world(def);
  for (const BodyDef& body : bodies) world.spawn(body);
  return world;
}

// A sealed room of 100 px, with every feature inside it.
inline std::vector<BodyDef> random_room(std::mt19937& random) {
  const auto pick = [&](int count) { return static_cast<double>(random() % count); };
  const double grain = pick(2) == 0 ? 4 : 3.997;
  const double pace = pick(3) == 0 ? 6000 : 60;
  std::vector defs{wall({-1, 0, 1, 100}), wall({100, 0, 1, 100}), wall({0, -1, 100, 1}), wall({0, 100, 100, 1})};
  for (int i = 0; i < 16; ++i) {
    defs.push_back({.kind = i < 3             ? Kind::Static
                            : i < 3 + pick(3) ? Kind::Kinematic
                                              : Kind::Dynamic,
                    .box = {pick(21) * grain, pick(21) * grain, 4 + pick(4) * grain, 4 + pick(4) * grain},
                    .velocity = {(pick(9) - 4) * pace, (pick(9) - 4) * pace},
                    .mass = pick(4) == 0 ? 1000.0 : 1.0,
                    .restitution = pick(3) / 2,
                    .friction = pick(2),
                    .gravity_scale = pick(8) == 0 ? pick(4) - 1 : 1,
                    .sensor = pick(12) == 0,
                    .one_way = pick(12) == 0,
                    .time_rate = pick(8) == 0 ? pick(4) / 2 : 1});
  }
  return defs;
}

// Likewise, but with slow bodies, none of them overlapping or kinematic.
inline std::vector<BodyDef> calm_room(std::mt19937& random) {
  std::vector<BodyDef> defs = random_room(random);
  for (int i = 0; i < 16; ++i) {
    BodyDef& def = defs[4 + i];
    const int row = i / 4;
    def.box = {i % 4 * 25.0, row * 25.0, def.box.width + 6, def.box.height + 6};
    def.kind = i == 5 ? Kind::Static : Kind::Dynamic;
    def.one_way = def.one_way && def.kind == Kind::Static;
    if (random() % 16 != 0) def.velocity = {std::fmod(def.velocity.x, 170), std::fmod(def.velocity.y, 170)};
  }
  return defs;
}

// Rooms in rows of 32, with keys from 1. One in `wild_every` is a random room, whose kinematics invade the others.
inline std::vector<BodyDef> town(int rooms, int wild_every, unsigned seed = 1) {
  std::mt19937 random(seed);
  std::vector<BodyDef> all;
  for (int room = 0; room < rooms; ++room) {
    const int row = room / 32;
    for (BodyDef def : (room + 1) % wild_every == 0 ? random_room(random) : calm_room(random)) {
      def.key = std::ssize(all) + 1;
      def.box.x += room % 32 * 128;
      def.box.y += row * 128;
      all.push_back(def);
    }
  }
  return all;
}

}  // namespace tickcheck::reference
