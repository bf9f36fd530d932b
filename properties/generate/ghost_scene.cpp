// Two bodies on a collision course, and one reason why they must not stop each other.
#include "generate/scenes.hpp"

namespace tickcheck {
namespace {

// It is enough that one of the two masks lacks the other's layer.
void keep_apart_by_masks(Dice& dice, Body& first, Body& second) {
  const std::uint32_t layer = dice.one_of<std::uint32_t>({1, 2, 1U << 16, 1U << 31});
  const bool either = dice.chance(0.5);
  (either ? first : second).layer = layer;
  (either ? second : first).mask = dice.chance(0.8) ? ~layer : 0;
}

}  // namespace

void stage_ghosts(Scene& scene) {
  Dice& dice = scene.dice();
  const CaseConfig& config = scene.config();
  const Vec2 size = scene.any_size();
  const double forward = std::max(dice.chance(0.6) ? config.slow_step() : config.step() / 2, size.x / 4);
  const int arrival = dice.whole(2, 4);
  const Vec2 place{config.side(forward * (arrival - 0.5) + 4 * config.tolerance()), 0};
  const BodyId runner = scene.mover({-size.x, 0}, size, {forward, 0}).id;
  const bool stands = dice.chance(0.3);
  const BodyId other = (stands ? scene.wall(place, size) : scene.mover(place, size)).id;
  scene.lasts(arrival + dice.whole(1, 6));
  if (scene.can(Feature::Kinematic) && dice.chance(0.25)) scene.body(runner).kind = Kind::Kinematic;
  if (scene.can(Feature::Kinematic) && !stands && dice.chance(0.25)) scene.body(other).kind = Kind::Kinematic;

  const int reason = dice.whole(0, 4);
  if (reason == 0 && scene.can(Feature::Teleport) && !stands) {
    const Vec2 away{place.x, config.side(4 * size.y + 100)};
    scene.input({.tick = dice.whole(1, arrival), .id = other, .action = Action::Teleport, .value = away});
  } else if (reason <= 2 && scene.can(Feature::Layers)) {
    keep_apart_by_masks(dice, scene.body(runner), scene.body(other));
    if (scene.can(Feature::Damage) && dice.chance(0.3)) {
      scene.body(runner).hp = 100;
      scene.body(other).damage = 1;
    }
  } else if (reason <= 3 && scene.can(Feature::Sensors)) {
    scene.body(dice.chance(0.5) ? runner : other).sensor = true;
  } else if (scene.can(Feature::Kinematic)) {
    scene.body(runner).kind = Kind::Kinematic;
  } else {
    scene.body(other).box.position.y = size.y + config.side(4 * config.tolerance() + dice.scale(0.1, 4));
  }
}

}  // namespace tickcheck
