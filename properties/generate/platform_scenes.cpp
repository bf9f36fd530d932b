// Scenes of bodies that stay against a floor, a platform or each other for many ticks. A floor's top is at y = 0.
#include "generate/scenes.hpp"

namespace tickcheck {
namespace {

bool has_downward_gravity(const Scene& scene) {
  const Vec2 gravity = scene.config().settings().gravity;
  return gravity.x == 0 && gravity.y > 0;
}

// As a player holds a key.
void hold_velocity(Scene& scene, BodyId id, Vec2 step, int ticks) {
  for (int tick = 2; tick <= ticks; ++tick)
    scene.input({.tick = tick, .id = id, .value = scene.config().velocity(step)});
}

// Something in a walker's way, at x, that must not stop it.
void add_harmless_obstacle(Scene& scene, double x, Vec2 walker) {
  const CaseConfig& config = scene.config();
  const double clearance = config.side(3 * config.tolerance() + scene.dice().scale(0.2, 30));
  const Vec2 size{config.thickness(), config.side(2 * walker.y)};
  Body& obstacle = scene.wall({x, -size.y}, size);
  const int choice = scene.dice().whole(0, 3);
  if (choice == 0 && scene.can(Feature::Layers)) {
    obstacle.layer = obstacle.mask = 2;
  } else if (choice == 1 && scene.can(Feature::Sensors)) {
    obstacle.sensor = true;
  } else if (choice == 2 && scene.can(Feature::OneWay)) {
    obstacle.one_way = true;
    obstacle.box.position.y = -config.snap(walker.y * scene.dice().one_of({0.25, 0.5, 2.0}));
    obstacle.box.size.y = std::min(size.y, config.side(-obstacle.box.position.y));
  } else {
    obstacle.box.position.y -= walker.y + clearance;
  }
}

}  // namespace

// A walker passes things that must not stop it, or the place where another body has just died.
void stage_corridor(Scene& scene) {
  Dice& dice = scene.dice();
  CaseConfig& config = scene.config();
  config.make_exact();
  if (has_downward_gravity(scene)) scene.keep_upright();
  const Vec2 size = scene.any_size();
  const double forward = std::max(config.slow_step(), size.x / 4);
  const int ticks = dice.whole(5, 10);
  const double behind = config.side(size.x + 20);
  scene.wall({-behind, 0}, {config.side(2 * behind + forward * (ticks + 4)), config.thickness()});
  const Vec2 step{forward, dice.chance(0.5) ? 0 : forward / 4};
  const BodyId id = scene.mover(Vec2{} - size, size, step).id;
  if (step.y > 0) hold_velocity(scene, id, step, ticks);
  scene.lasts(ticks);
  const int arrival = dice.whole(2, 4);
  const double x = config.side(forward * (arrival - 0.5) + 4 * config.tolerance());
  if (!scene.can(Feature::Kill) || dice.chance(0.6)) return add_harmless_obstacle(scene, x, size);
  const bool stands = scene.can(Feature::ChangingWalls) && dice.chance(0.4);
  const BodyId victim = (stands ? scene.wall({x, -size.y}, size) : scene.mover({x, -size.y}, size)).id;
  scene.input({.tick = dice.whole(arrival - 1, arrival), .id = victim, .action = Action::Kill});
}

// A walker goes off the end of its floor: into the air, or on to a one-way platform. It may jump on the way.
void stage_brink(Scene& scene) {
  Dice& dice = scene.dice();
  CaseConfig& config = scene.config();
  config.make_exact();
  scene.keep_upright();
  const Vec2 size = scene.any_size();
  const double forward = std::max(config.slow_step(), size.x / 4);
  const int steps = dice.whole(3, 6);
  const int ticks = steps + dice.whole(8, 20);
  const double thickness = config.thickness();
  const double length = config.side(forward * steps + size.x);
  scene.wall({-length - size.x, 0}, {length + size.x, thickness});
  const BodyId id = scene.mover({-length, -size.y}, size, {forward, 0}).id;
  scene.lasts(ticks);
  if (scene.can(Feature::OneWay) && dice.chance(0.4)) {
    scene.wall({}, {config.side(forward * ticks + size.x), thickness}).one_way = true;
    if (!has_downward_gravity(scene)) hold_velocity(scene, id, {forward, forward / 4}, ticks);
  } else if (dice.chance(0.4)) {
    const Vec2 jump = config.velocity({0, -config.slow_step() - config.visible_step()});
    scene.input({.tick = dice.whole(3, steps), .id = id, .action = Action::Impulse, .value = jump});
  }
}

// What a body rests on is killed, often after long enough for the body to have gone to sleep.
void stage_trapdoor(Scene& scene) {
  if (!has_downward_gravity(scene)) return stage_corridor(scene);
  Dice& dice = scene.dice();
  CaseConfig& config = scene.config();
  config.make_exact();
  scene.keep_upright();
  const Vec2 size = scene.any_size();
  const Vec2 support{config.side(2 * size.x), config.side(32 + 16 * config.tolerance())};
  const bool stands = scene.can(Feature::ChangingWalls) && dice.chance(0.5);
  const bool floats = !stands && scene.can(Feature::Kinematic) && dice.chance(0.3);
  Body& victim = stands ? scene.wall({}, support) : scene.mover({}, support);
  if (floats) victim.kind = Kind::Kinematic;
  const BodyId id = victim.id;
  if (!stands && !floats) scene.wall({-support.x, support.y}, {3 * support.x, config.thickness()});
  scene.mover({config.snap(size.x / 2), -size.y}, size);
  const int wait = dice.chance(0.7) ? dice.whole(2, 8) : static_cast<int>(dice.scale(8, 200));
  scene.input({.tick = wait, .id = id, .action = Action::Kill});
  scene.lasts(dice.whole(6, 20), wait);
}

// A one-way platform that rises, sinks or drifts, and a body above it or below.
void stage_elevator(Scene& scene) {
  if (!scene.can(Feature::Kinematic)) return stage_ledge(scene);
  Dice& dice = scene.dice();
  const CaseConfig& config = scene.config();
  scene.keep_upright();
  const Vec2 size = scene.any_size();
  const double pace = (dice.chance(0.5) ? config.slow_step() : config.step()) / 2;
  const Vec2 step{pace * dice.one_of({0.0, 0.0, 0.25}), pace * dice.one_of({-1.0, -1.0, -0.25, 0.0, 0.5})};
  const double half_length = config.side(size.x * 2 + pace * 12 + 20);
  const double thickness = config.thickness();
  Body& platform = scene.mover({-half_length, 0}, {2 * half_length, thickness}, step);
  platform.kind = Kind::Kinematic;
  platform.one_way = true;
  const double gap = config.gap(2 * pace);
  if (dice.chance(0.7)) {
    scene.mover({0, -size.y - gap}, size, {0, pace * dice.one_of({-0.5, 0.0, 0.0, 1.0})});
  } else {
    scene.mover({0, thickness + gap}, size, {0, pace * dice.one_of({-1.5, -0.5, 0.0})});
  }
  scene.lasts(dice.whole(4, 10));
}

// One body comes down on another that is over a one-way platform.
void stage_stomp(Scene& scene) {
  Dice& dice = scene.dice();
  const CaseConfig& config = scene.config();
  scene.keep_upright();
  const Vec2 size = scene.any_size();
  const double fall = config.step();
  const double half_length = config.side(size.x * 4 + 20);
  scene.wall({-half_length, 0}, {2 * half_length, config.thickness()}).one_way = true;
  const double top = -size.y - config.gap(fall);
  scene.mover({0, top}, size);
  Body& upper = scene.mover({0, top - size.y - config.gap(fall)}, size, {0, fall});
  if (scene.can(Feature::Kinematic) && (!scene.can(Feature::Pairs) || dice.chance(0.3))) upper.kind = Kind::Kinematic;
  scene.lasts(dice.whole(4, 8));
}

// A body meets another so slowly that it needs several ticks to go through, and is given them.
void stage_slow_meeting(Scene& scene) {
  Dice& dice = scene.dice();
  const CaseConfig& config = scene.config();
  const Vec2 ours = scene.any_size();
  const Vec2 theirs = dice.chance(0.5) ? ours : scene.any_size();
  const double depth = ours.x + theirs.x;
  const double forward = std::clamp(config.slow_step(), depth / 20, depth / 2);
  const double distance = config.gap(2 * forward);
  const int ticks = static_cast<int>((distance + depth) / forward) + dice.whole(2, 12);
  const BodyId id = scene.mover({-ours.x, 0}, ours, {forward, 0}).id;
  if (scene.can(Feature::Kinematic) && dice.chance(0.2)) {
    scene.body(id).kind = Kind::Kinematic;
    scene.mover({distance, 0}, theirs);
  } else if (scene.can(Feature::Pairs) && dice.chance(0.7)) {
    scene.mover({distance, 0}, theirs, {-forward * dice.one_of({0.0, 1.0}), 0});
  } else {
    scene.wall({distance, -4 * ours.y}, {theirs.x, 9 * ours.y});
  }
  if (dice.chance(0.3)) hold_velocity(scene, id, {forward, 0}, ticks);
  scene.lasts(ticks);
}

}  // namespace tickcheck
