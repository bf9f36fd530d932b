// What is in the world at the start.
#pragma once

#include <cstdint>

#include "tickcheck/reference/world.hpp"

namespace platformer {

namespace tc = tickcheck::reference;

inline constexpr int screen_width = 800;
inline constexpr int screen_height = 480;

// A body's tag, and the bit of its layer.
enum Role : std::uint8_t { Ground, Ledge, Lift, Door, Switch, Goal, Player, Enemy, Bullet, Brick, Lava };

namespace key {
inline constexpr tc::Key player = 1;
inline constexpr tc::Key lift = 2;
inline constexpr tc::Key door = 3;
}  // namespace key

inline constexpr tc::Vec2 standing_size{20, 32};
inline constexpr tc::Vec2 crouching_size{20, 16};
inline constexpr double character_reach = 8;  // px, for steps, the ground and corners alike
inline constexpr double full_hp = 3;
inline constexpr double lift_top = 160;
inline constexpr double lift_bottom = 440;
inline constexpr double lift_speed = 90;

void build_level(tc::World& world);
// `facing` is 1 for right, and -1 for left.
tc::BodyDef bullet_from(const tc::Box& shooter, double facing);

}  // namespace platformer
