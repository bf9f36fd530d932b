// Scenes of bodies in contact, with nothing else within reach: there a trace proves what the response was.
// The floor's face is at y = 0, and the action goes right.
#include <cmath>

#include "generate/scenes.hpp"

namespace tickcheck {
namespace {

// Large enough that its middle is clear of its corners, for an engine with this tolerance and step height.
Vec2 roomy_size(const Scene& scene) {
  const Greeting& engine = scene.config().engine();
  const double least = scene.config().side(12 * engine.tolerance + 4 * engine.step_height + 4);
  return greatest(scene.any_size(), {least, least});
}

// Px a tick: plain to see, and mostly at a game's pace.
double walking_step(const Scene& scene) {
  const CaseConfig& config = scene.config();
  return std::max(scene.dice().chance(0.85) ? config.slow_step() : config.step() / 2, config.visible_step() / 2);
}

// How far gravity takes a body in that many ticks.
double drop_in(const Scene& scene, double ticks) {
  const Scenario& settings = scene.config().settings();
  return length(settings.gravity) * ticks * (ticks + 1) / (2 * settings.tick_hz * settings.tick_hz);
}

// A floor that extends that far, and more, to both sides.
Body& long_floor(Scene& scene, double half_length) {
  const double half = scene.config().side(half_length + 4 * roomy_size(scene).x);
  return scene.wall({-half, 0}, {2 * half, scene.config().thickness()});
}

// As a player holds a key.
void hold(Scene& scene, BodyId id, Vec2 step, int last_tick, Action action = Action::Velocity) {
  for (int tick = 1; tick <= last_tick; ++tick) {
    scene.input({.tick = tick, .id = id, .action = action, .value = scene.config().velocity(step)});
  }
}

void give_all(Scene& scene, double Body::* material, double value) {
  if (!scene.can(Feature::Materials)) return;
  for (Body& body : scene.bodies()) body.*material = value;
}

double any_friction(Dice& dice) { return dice.one_of({0.25, 0.5, 0.5, 1.0}); }
double any_restitution(Dice& dice) { return dice.one_of({0.5, 0.8, 1.0, 1.0}); }

}  // namespace

// A walk along a floor, which may end at a wall, at a ledge or in a jump.
void stage_walk(Scene& scene) {
  Dice& dice = scene.dice();
  const CaseConfig& config = scene.config();
  scene.follow_gravity();
  const Vec2 size = roomy_size(scene);
  const double forward = walking_step(scene);
  const int ticks = dice.whole(4, 24);
  const double press = config.settings().gravity == Vec2{} || dice.chance(0.3) ? walking_step(scene) : 0;
  const double height = dice.chance(0.6) ? 0 : config.gap(2 * press + drop_in(scene, ticks / 3.0));
  const BodyId id = scene.mover({-size.x, -size.y - height}, size, {forward, press}).id;
  const double length = config.side(forward * ticks);
  const double ending = dice.unit();
  Body& floor = long_floor(scene, length + size.x);
  if (ending < 0.15) floor.box.size.x = config.side(-floor.box.position.x + config.gap(length / 3));
  if (ending > 0.75) {
    const Vec2 corner{config.gap(length), -4 * size.y - height};
    scene.wall(corner, {config.thickness(), -corner.y});
  }
  const int last_held = dice.chance(0.5) ? 0 : dice.whole(2, ticks);
  hold(scene, id, {forward, press}, last_held);
  if (dice.chance(0.3)) {
    scene.input({.tick = dice.whole(last_held + 1, ticks),
                 .id = id,
                 .action = dice.one_of({Action::Velocity, Action::Impulse}),
                 .value = config.velocity({dice.one_of({0.0, -forward}), -walking_step(scene) - 2})});
  }
  scene.lasts(ticks + 2);
}

// A body that presses on a wall while it falls or jumps along it.
void stage_wall_slide(Scene& scene) {
  Dice& dice = scene.dice();
  const CaseConfig& config = scene.config();
  scene.follow_gravity();
  const Vec2 size = roomy_size(scene);
  const int ticks = dice.whole(4, 20);
  const double press = walking_step(scene);
  const double direction = config.settings().gravity != Vec2{} && dice.chance(0.5) ? 0 : dice.sign();
  const double along = direction * walking_step(scene);
  const BodyId id = scene.mover({-size.x - (dice.chance(0.5) ? 0 : config.gap(2 * press)), 0}, size, {press, along}).id;
  scene.barrier(0, std::abs(along) * ticks + drop_in(scene, ticks) + 4 * size.y);
  if (dice.chance(0.5)) {
    hold(scene, id, {press / 4, 0}, ticks, Action::Impulse);
  } else if (dice.chance(0.6)) {
    hold(scene, id, {press, along}, dice.whole(2, ticks));
  }
  scene.lasts(ticks);
}

// A hit on a floor or a ceiling, and what follows it. The floor may be two tiles, with the body over their seam.
void stage_landing(Scene& scene) {
  Dice& dice = scene.dice();
  const CaseConfig& config = scene.config();
  scene.follow_gravity();
  const bool is_seam = dice.chance(0.35);
  const bool is_bouncy = dice.chance(0.35);
  const Vec2 size = roomy_size(scene);
  const double fast = dice.scale(400, 2000) / config.settings().tick_hz;
  const double speed = is_bouncy || dice.chance(0.3) ? std::max(fast, 4 * config.visible_step())
                       : dice.chance(0.2)            ? 0
                                                     : walking_step(scene);
  const double sideways = is_seam || dice.chance(0.5) ? 0 : walking_step(scene);
  const double height = config.gap(3 * speed + (speed == 0 ? drop_in(scene, 10) : 0));
  const int ticks = (speed == 0 ? 10 : 3) + dice.whole(4, 12);
  const BodyId id =
      scene.mover({-config.snap(size.x * dice.one_of({0.5, 0.25, 0.75})), -size.y - height}, size, {sideways, speed})
          .id;
  Body& floor = long_floor(scene, sideways * ticks + size.x);
  if (is_seam) {
    floor.box.size.x = -floor.box.position.x;
    scene.wall({}, Vec2(floor.box.size));
  } else if (scene.can(Feature::OneWay) && config.settings().gravity.y > 0 && dice.chance(0.15)) {
    floor.one_way = true;
  }
  if (is_bouncy) give_all(scene, &Body::restitution, any_restitution(dice));
  // A spring beside plain floor, or a ball on it.
  if (is_bouncy && dice.chance(0.3)) {
    scene.body(id).restitution = 0;
    scene.bodies().back().restitution = is_seam ? 0 : scene.bodies().back().restitution;
  }
  if (!is_bouncy && dice.chance(0.3)) {
    scene.input({.tick = ticks - 2,
                 .id = id,
                 .action = Action::Impulse,
                 .value = config.velocity({0, -walking_step(scene) - 2})});
  }
  if (speed > 0 && !scene.bodies()[1].one_way && dice.chance(0.3)) scene.turn_upside_down();
  scene.lasts(ticks);
}

// A body that comes down on the very edge of a block, or just beside it.
void stage_edge(Scene& scene) {
  Dice& dice = scene.dice();
  const CaseConfig& config = scene.config();
  scene.follow_gravity();
  const Vec2 size = roomy_size(scene);
  const double speed = walking_step(scene);
  const double on_block = config.side(4 * config.tolerance() + dice.scale(0.25, 8));
  const double x = dice.chance(0.7) ? -on_block : on_block;
  scene.mover({x, -size.y - config.gap(2 * speed)}, size, {0, speed});
  const double width = config.side(2 * size.x + on_block);
  scene.wall({-width, 0}, {width, config.side(size.y)});
  scene.lasts(dice.whole(4, 10));
}

// A body that hops off a floor and comes back to it, so that a second press begins.
void stage_hop(Scene& scene) {
  Dice& dice = scene.dice();
  const CaseConfig& config = scene.config();
  scene.follow_gravity();
  const Vec2 size = roomy_size(scene);
  const double speed = walking_step(scene) + config.visible_step() / 2;
  const BodyId id = scene.mover({0, -size.y - config.gap(speed)}, size, {0, speed}).id;
  long_floor(scene, size.x);
  const int takeoff = dice.whole(3, 8);
  const int turn = takeoff + dice.whole(4, 8);
  scene.input({.tick = takeoff, .id = id, .value = config.velocity({0, -speed - drop_in(scene, 8) / 4})});
  scene.input({.tick = turn, .id = id, .value = config.velocity({0, 3 * speed + drop_in(scene, 8)})});
  scene.lasts(turn + 6);
}

// One body or a stack, at rest from the start.
void stage_rest(Scene& scene) {
  Dice& dice = scene.dice();
  scene.follow_gravity();
  const Vec2 size = roomy_size(scene);
  const int count = scene.can(Feature::Pairs) ? dice.one_of({1, 1, 2, 2, 3, 5}) : 1;
  for (int level = 1; level <= count; ++level) {
    Body& crate = scene.mover({dice.chance(0.7) ? 0 : scene.config().gap(size.x / 4), -level * size.y}, size);
    if (scene.can(Feature::Mass) && dice.chance(0.2)) crate.mass = dice.one_of<double>({0.5, 2, 10});
  }
  long_floor(scene, size.x);
  if (dice.chance(0.25)) scene.wall({-size.x, -2 * size.y}, {size.x, 2 * size.y});
  if (dice.chance(0.4)) give_all(scene, &Body::restitution, any_restitution(dice));
  if (dice.chance(0.3)) give_all(scene, &Body::friction, any_friction(dice));
  scene.lasts(dice.whole(4, 40));
}

// A rider on a platform that moves sideways, up or down. It stands there from the start, or lands.
void stage_ride(Scene& scene) {
  Dice& dice = scene.dice();
  const CaseConfig& config = scene.config();
  scene.follow_gravity();
  const Vec2 size = roomy_size(scene);
  const double pace = std::max(dice.scale(20, 200) / config.settings().tick_hz, config.visible_step() / 8);
  const Vec2 step =
      dice.one_of({Vec2{pace, 0}, Vec2{pace, 0}, Vec2{0, pace}, Vec2{0, -pace}, Vec2{pace, dice.sign() * pace / 2}});
  const double half = config.side(50 * pace + 4 * size.x);
  scene.mover({-half, 0}, {2 * half, config.thickness()}, step).kind = Kind::Kinematic;
  const bool lands = dice.chance(0.4);
  const double height = lands ? config.side(drop_in(scene, dice.whole(2, 8)) + config.visible_step()) : 0;
  scene.mover({0, -size.y - height}, size, {lands && dice.chance(0.7) ? step.x : 0, 0});
  if (dice.chance(0.85)) give_all(scene, &Body::friction, any_friction(dice));
  scene.lasts(dice.whole(16, 40));
}

// A rough platform carries its rider at a wall, and passes under it.
void stage_ride_into_wall(Scene& scene) {
  Dice& dice = scene.dice();
  const CaseConfig& config = scene.config();
  scene.follow_gravity();
  const Vec2 size = roomy_size(scene);
  const double pace = walking_step(scene);
  const int arrival = dice.whole(2, 8);
  const double half = config.side(pace * (arrival + 10) + 2 * size.x);
  scene.mover({-half, 0}, {2 * half, config.thickness()}, {pace, 0}).kind = Kind::Kinematic;
  scene.mover({0, -size.y}, size, {dice.chance(0.7) ? pace : 0, 0});
  give_all(scene, &Body::friction, any_friction(dice));
  const double height = config.side(2 * size.y);
  scene.wall({size.x + config.side(pace * arrival), -height - config.snap(size.y / 4)}, {config.thickness(), height});
  scene.lasts(arrival + dice.whole(4, 8));
}

// A rider on the very edge of a rising lift, where the shortest way out of an overlap is sideways.
void stage_lift_edge(Scene& scene) {
  Dice& dice = scene.dice();
  const CaseConfig& config = scene.config();
  scene.follow_gravity();
  const Vec2 size = roomy_size(scene);
  const double footing = config.side(4 * config.tolerance() + config.engine().step_height + dice.scale(0.25, 2));
  const double width = config.side(2 * size.x);
  scene.mover({-width, 0}, {width, size.y}, {0, -footing * dice.between(1, 3)}).kind = Kind::Kinematic;
  scene.mover({-footing, -size.y}, size);
  scene.lasts(dice.whole(2, 6));
}

// A hero or a piston that pushes a crate, which may have another on top.
void stage_steady_push(Scene& scene) {
  Dice& dice = scene.dice();
  const CaseConfig& config = scene.config();
  scene.follow_gravity();
  const Vec2 size = roomy_size(scene) * 2;
  const double forward = std::min(walking_step(scene), std::max(size.y / 16, config.visible_step() / 4));
  const int ticks = dice.whole(16, 40);
  const double lift = config.snap(size.y / 4);
  const bool is_piston = scene.can(Feature::Kinematic) && (!scene.can(Feature::Pairs) || dice.chance(0.3));
  const double height = config.side(size.y / 2);
  Body& pusher =
      scene.mover({-size.x - config.gap(forward), -height - (is_piston ? lift : 0)}, {size.x, height}, {forward, 0});
  pusher.kind = is_piston ? Kind::Kinematic : Kind::Dynamic;
  if (!is_piston) hold(scene, pusher.id, {forward, 0}, ticks);
  Body& crate = scene.mover({0, -size.y}, size);
  if (scene.can(Feature::Mass)) crate.mass = dice.one_of<double>({0.2, 1, 3, 5, 10});
  if (config.settings().gravity != Vec2{}) {
    if (scene.can(Feature::Pairs) && dice.chance(0.3)) scene.mover({0, -2 * size.y}, size);
    long_floor(scene, forward * ticks * 2 + 2 * size.x);
  }
  if (dice.chance(0.6)) give_all(scene, &Body::friction, any_friction(dice));
  scene.lasts(ticks);
}

// A square hit on one body that stands still, or on two side by side.
void stage_square_hit(Scene& scene) {
  Dice& dice = scene.dice();
  const CaseConfig& config = scene.config();
  const Vec2 size = roomy_size(scene);
  const double forward =
      std::max(dice.scale(dice.one_of({30.0, 400.0}), 1500) / config.settings().tick_hz, config.visible_step());
  const bool has_two = dice.chance(0.4);
  const double apart = config.side(size.y + 2 * config.engine().step_height);
  const double span = has_two ? 2 * size.y + apart : size.y;
  scene.mover({-size.x - config.gap(2 * forward), 0}, {size.x, span}, {forward, 0});
  scene.mover({}, size);
  if (has_two) scene.mover({0, size.y + apart}, size);
  if (scene.can(Feature::Mass) && dice.chance(0.3)) scene.bodies().front().mass = dice.one_of<double>({0.5, 2, 10});
  if (dice.chance(0.6)) give_all(scene, &Body::restitution, any_restitution(dice));
  scene.lasts(dice.whole(6, 30));
}

}  // namespace tickcheck
