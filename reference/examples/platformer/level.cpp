#include "level.hpp"

namespace platformer {
namespace {

constexpr std::uint32_t layer_of(Role role) { return 1U << role; }

tc::BodyDef as(Role role, tc::BodyDef def) {
  def.layer = layer_of(role);
  def.tag = role;
  return def;
}

tc::BodyDef enemy_at(double x, double y) {
  const tc::Ai hunt{.target = key::player, .sight = 180, .reach = 12, .speed = 70};
  return as(Enemy, {.box = {x, y, 24, 24}, .hp = 2, .damage = 1, .ai = hunt});
}

void build_scenery(tc::World& world) {
  constexpr tc::Kind fixed = tc::Kind::Static;
  for (const tc::Box& box :
       {tc::Box{0, 440, 300, 40}, tc::Box{360, 440, 440, 40}, tc::Box{100, 434, 60, 6}, tc::Box{0, 0, 800, 16},
        tc::Box{0, 16, 16, 424}, tc::Box{784, 16, 16, 424}, tc::Box{16, 160, 684, 16}}) {
    world.spawn(as(Ground, {.kind = fixed, .box = box}));
  }
  for (const tc::Box& box : {tc::Box{180, 360, 110, 6}, tc::Box{320, 290, 110, 6}}) {
    world.spawn(as(Ledge, {.kind = fixed, .box = box, .one_way = true}));
  }
  world.spawn(as(Lava, {.kind = fixed, .box = {300, 440, 60, 40}}));
  const auto lay_brick = [&](double x, double y) {
    world.spawn(as(Brick, {.kind = fixed, .box = {x, y, 16, 16}, .hp = 1}));
  };
  for (int row = 1; row < 10; ++row) lay_brick(120, 16 * row);
  for (int column = 1; column < 4; ++column) lay_brick(16 * column, 340);
  world.spawn(as(Door, {.key = key::door, .kind = fixed, .box = {620, 176, 12, 264}}));
  world.spawn(as(Switch, {.kind = fixed, .box = {390, 266, 24, 24}, .mask = layer_of(Player), .sensor = true}));
  world.spawn(as(Goal, {.kind = fixed, .box = {40, 112, 32, 48}, .mask = layer_of(Player), .sensor = true}));
}

}  // namespace

void build_level(tc::World& world) {
  build_scenery(world);
  world.spawn(as(Lift, {.key = key::lift,
                        .kind = tc::Kind::Kinematic,
                        .box = {700, lift_bottom, 84, 10},
                        .velocity = {0, -lift_speed},
                        .one_way = true}));
  world.spawn(as(Player, {.key = key::player,
                          .box = {70, 408, standing_size.x, standing_size.y},
                          .hp = full_hp,
                          .character = tc::Character{character_reach, character_reach, character_reach}}));
  world.spawn(enemy_at(420, 416));
  world.spawn(enemy_at(560, 416));
  world.spawn(enemy_at(260, 136));
}

tc::BodyDef bullet_from(const tc::Box& shooter, double facing) {
  const tc::Vec2 centre = shooter.centre();
  return as(Bullet, {.box = {centre.x - 3, centre.y - 2, 6, 3},
                     .velocity = {facing * 2400, -120},
                     .mass = 0.01,
                     .mask = layer_of(Ground) | layer_of(Door) | layer_of(Enemy) | layer_of(Brick) | layer_of(Lava),
                     .damage = 1});
}

}  // namespace platformer
