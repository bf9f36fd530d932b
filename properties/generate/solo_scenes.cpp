// Scenes of one mover. It starts with its right face at x = 0, or its feet at y = 0.
#include "generate/scenes.hpp"

namespace tickcheck {
namespace {

// How far a body goes before it meets something, within a few ticks; often a whole number of steps.
double run_up(const Scene& scene, double step) {
  const CaseConfig& config = scene.config();
  const double whole_steps = config.snap(step * scene.dice().whole(1, 3));
  return whole_steps > 0 && scene.dice().chance(0.25) ? whole_steps
                                                      : config.gap(step * scene.dice().one_of({1.0, 1.0, 4.0}));
}

// The share of a step that goes sideways: none, a hair, or plenty.
double slant(Dice& dice) {
  const double sign = dice.sign();
  return sign * dice.one_of({0.0, 0.0, 0.0, dice.scale(0.001, 0.1), dice.unit(), 1.0});
}

}  // namespace

void stage_shot(Scene& scene) {
  Dice& dice = scene.dice();
  const CaseConfig& config = scene.config();
  const Vec2 size = scene.any_size();
  const double forward = config.step();
  const Vec2 step{forward, forward * slant(dice)};
  const double distance = run_up(scene, forward);
  const bool kicked = dice.chance(0.15);
  const BodyId id = scene.mover({-size.x, 0}, size, kicked ? Vec2{} : step).id;
  if (kicked) {
    scene.input({.tick = dice.whole(1, 2),
                 .id = id,
                 .action = dice.one_of({Action::Velocity, Action::Impulse}),
                 .value = config.velocity(step)});
  }
  scene.lasts(distance / forward + dice.whole(1, 4) + (kicked ? 1 : 0));
  if (dice.chance(0.2)) {
    // A post that only part of the body hits.
    const double height = config.thickness();
    const double y = step.y * distance / forward + dice.between(-height, size.y);
    scene.wall({distance, config.snap(y)}, {config.thickness(), height});
    return;
  }
  const double half_length = size.y * 2 + std::abs(step.y) * 10 + dice.one_of({20.0, 200.0, 4 * forward});
  double face = distance;
  for (int walls = dice.one_of({1, 1, 1, 2, 3}); walls > 0; --walls) {
    const double thickness = scene.barrier(face, half_length).box.size.x;
    face += thickness + config.gap(forward);
  }
  if (dice.chance(0.15)) scene.barrier(-size.x - config.gap(forward) - 24, half_length);
}

// A shot that starts in a wall, as from a gun that is held against one. The next wall must still stop it.
void stage_buried_shot(Scene& scene) {
  const CaseConfig& config = scene.config();
  const Vec2 size = scene.any_size();
  const double clearance = config.side(3 * largest_part(size) + config.visible_step());
  const double forward = std::max(config.step(), 4 * clearance);
  scene.mover({-size.x, 0}, size, {forward, 0});
  scene.wall({-size.x - config.snap(size.x / 2), 0}, size);
  scene.barrier(clearance, size.y * 4 + 4 * forward);
  scene.lasts(2);
}

void stage_corner(Scene& scene) {
  Dice& dice = scene.dice();
  CaseConfig& config = scene.config();
  config.make_exact();
  const Vec2 size = scene.any_size();
  const double forward = std::max(config.snap(config.step() * 0.7), config.side(0));
  const Vec2 step{forward, dice.chance(0.6) ? forward : config.side(forward * dice.unit())};
  const Vec2 way = step * dice.one_of({0.0, 0.25, 0.5, 1.0, 1.5, 2.0});
  const Vec2 corner{config.snap(way.x), config.snap(way.y)};
  scene.mover(Vec2{} - size, size, step);
  scene.lasts(dice.whole(3, 5));
  const double side = config.side(dice.one_of({16.0, 4 * forward + 64}));
  const double thick = config.thickness();
  switch (dice.whole(0, 2)) {
    case 0: scene.wall(corner, {side, side}); break;
    case 1:  // from the inside, where two walls meet at a point
      scene.wall(corner - Vec2{0, side}, {thick, side});
      scene.wall(corner - Vec2{side, 0}, {side, thick});
      break;
    default:  // on a seam
      scene.wall(corner, {side, thick});
      scene.wall(corner - Vec2{side, 0}, {side, thick});
  }
}

void stage_slide(Scene& scene) {
  Dice& dice = scene.dice();
  const CaseConfig& config = scene.config();
  const Vec2 size = scene.any_size();
  const double forward = dice.chance(0.5) ? config.step() / 2 : config.step();
  const Vec2 step{forward, forward * dice.one_of({dice.scale(0.01, 1), 1.0, 1.5})};
  const double drop = config.gap(step.y * dice.one_of({0.5, 1.5}));
  const double distance = config.snap(forward * drop / step.y) + config.gap(forward * dice.one_of({0.5, 2.5}));
  scene.mover({-size.x, -size.y - drop}, size, step);
  const double behind = config.side(size.x + 20);
  scene.wall({-behind, 0}, {behind + config.side(distance + 4 * forward + 40), config.thickness()});
  const double height = config.side(drop + dice.one_of({size.y / 2, size.y * 2, size.y + 4 * forward}));
  scene.wall({distance, -height}, {config.thickness(), height});
  scene.lasts(distance / forward + dice.whole(1, 3));
}

void stage_tiles(Scene& scene) {
  Dice& dice = scene.dice();
  CaseConfig& config = scene.config();
  config.make_exact();
  if (config.settings().gravity.y > 0 && dice.chance(0.8)) scene.keep_upright();
  const double width = config.side(std::max(dice.one_of<double>({8, 16, 16, 32, 32, 64}), 16 * config.tolerance()));
  const double height = dice.chance(0.7) ? width : config.thickness();
  const int count = dice.whole(2, 9);
  const bool one_way = config.uses(Feature::OneWay) && dice.chance(0.3);
  for (int i = 0; i < count; ++i) scene.wall({i * width, 0}, {width, height}).one_way = one_way;

  const Vec2 size = dice.chance(0.3) ? Vec2{width, width} : least(scene.any_size(), {2 * width, 2 * width});
  const double forward = std::min(dice.chance(0.7) ? config.slow_step() : config.step(), width * count / 3);
  const double press = forward * dice.one_of({0.0, 0.1, 0.5, 1.0, 2.0, dice.scale(0.05, 4)});
  const double start = std::max(0.0, width - size.x - config.gap(3 * forward));
  const double drop = dice.chance(0.7) ? 0 : config.gap(2 * press);
  const BodyId id = scene.mover({start, -size.y - drop}, size, {forward, press}).id;
  const double ticks = std::min((width * count - start) / forward, dice.one_of({8.0, 30.0}));
  scene.lasts(ticks);
  if (dice.chance(0.5)) return;
  // As a player holds a key.
  for (int tick = 2; tick <= ticks; ++tick)
    scene.input({.tick = tick, .id = id, .value = config.velocity({forward, press})});
}

void stage_ledge(Scene& scene) {
  Dice& dice = scene.dice();
  const CaseConfig& config = scene.config();
  scene.keep_upright();
  const Vec2 size = scene.any_size();
  const double fall = config.step();
  const double sideways = fall * slant(dice) / 4;
  const double half_length = config.side(size.x * 2 + std::abs(sideways) * 8 + 20);
  const double thickness = config.thickness();
  scene.wall({-half_length, 0}, {2 * half_length, thickness}).one_way = true;
  const double distance = run_up(scene, fall);
  if (dice.chance(0.6)) {
    scene.mover({0, -size.y - distance}, size, {sideways, fall});
  } else {
    const double top = dice.chance(0.7) ? thickness + distance : config.snap(dice.between(-size.y, thickness));
    const BodyId id = scene.mover({0, top}, size, {sideways, dice.chance(0.8) ? -fall : fall}).id;
    if (dice.chance(0.5)) scene.input({.tick = dice.whole(2, 6), .id = id, .value = config.velocity({0, fall})});
  }
  scene.lasts(distance / fall + dice.whole(2, 8));
}

void stage_near_miss(Scene& scene) {
  Dice& dice = scene.dice();
  const CaseConfig& config = scene.config();
  const Vec2 size = scene.any_size();
  const double forward = config.step();
  const Vec2 step{forward, dice.chance(0.5) ? 0 : -std::abs(forward * slant(dice))};
  const int ticks = dice.whole(1, 6);
  scene.mover(Vec2{} - size, size, step);
  scene.lasts(ticks);
  for (int others = dice.one_of({1, 1, 2, 3}); others > 0; --others) {
    const double clearance = config.side(1.5 * config.tolerance() + dice.scale(0.05, dice.one_of({2.0, 30.0, 600.0})));
    const Vec2 other = dice.chance(0.5) ? scene.any_size() : Vec2{config.thickness(), config.side(dice.scale(8, 200))};
    const double along = dice.between(0, ticks);
    const Vec2 beside{config.snap(forward * along),
                      config.snap(step.y * std::max(std::floor(along - other.x / forward), 0.0)) + clearance};
    const Vec2 ahead{config.snap(forward * ticks) + clearance, config.snap(step.y * ticks - other.y / 2)};
    const Vec2 behind{-size.x - clearance - other.x, config.snap(-other.y / 2)};
    // Where a hash of cells, or a short integer, takes it to be in the way.
    const Vec2 echo{config.snap(forward * along), config.snap(std::ldexp(1, dice.whole(8, 16)) - other.y / 2)};
    const Vec2 place = dice.one_of({beside, beside, beside, beside, ahead, behind, echo});
    if (dice.chance(0.75)) {
      scene.wall(place, other);
    } else {
      scene.mover(place, other, {forward * dice.one_of({0.0, 1.0, -1.0}), 0});
    }
  }
  // Something in the way that must not stop it.
  if (!scene.can(Feature::Layers) || !dice.chance(0.2)) return;
  Body& ghost = scene.barrier(config.gap(forward), size.y * 2 + std::abs(step.y) * 2);
  std::uint32_t& bits = dice.chance(0.5) ? ghost.layer : ghost.mask;
  bits = dice.chance(0.5) ? 0 : 2;
  if (ghost.layer == 2) ghost.mask = 2;
}

void stage_gate(Scene& scene) {
  Dice& dice = scene.dice();
  const CaseConfig& config = scene.config();
  const Vec2 size = scene.any_size();
  const double forward = config.step();
  const Vec2 step{forward, forward * slant(dice)};
  const double depth = dice.chance(0.6) ? config.thickness() : config.side(forward * dice.between(0.5, 3));
  const double face = dice.chance(0.2) ? -config.snap(dice.between(0, size.x + depth)) : run_up(scene, forward);
  const double half_length = config.side(size.y * 2 + std::abs(step.y) * 12 + dice.one_of({10.0, 100.0}));
  const bool sweeps = scene.can(Feature::Kinematic) && dice.chance(0.15);
  const BodyId id = scene.mover({-size.x, 0}, size, sweeps ? Vec2{} : step).id;
  if (dice.chance(0.25)) scene.mover({-size.x - config.gap(2 * forward), -size.y - config.side(4)}, size, step);
  double far_side = face;
  for (int gates = dice.one_of({1, 1, 1, 2, 3}); gates > 0; --gates) {
    const Box box{{far_side, -half_length}, {depth, 2 * half_length}};
    Body& gate = sweeps ? scene.mover(box.position, box.size, Vec2{} - step) : scene.wall(box.position, box.size);
    gate.kind = sweeps ? Kind::Kinematic : Kind::Static;
    gate.sensor = true;
    far_side += dice.chance(0.3) ? config.snap(depth / 2) : depth + config.gap(forward);
  }
  const double ticks = (std::max(far_side, 0.0) + depth + size.x) / forward + 2;
  if (dice.chance(0.25))
    scene.barrier(dice.chance(0.6) ? far_side + depth + config.gap(size.x * 2) : face - config.side(size.x),
                  half_length);
  const bool returns = dice.chance(0.3) && ticks < 16;
  if (returns)
    scene.input({.tick = dice.whole(2, static_cast<int>(ticks)), .id = id, .value = config.velocity(Vec2{} - step)});
  scene.lasts((returns ? 2 * ticks : ticks) + 1);
}

void stage_flight(Scene& scene) {
  Dice& dice = scene.dice();
  const CaseConfig& config = scene.config();
  const double step = dice.chance(0.7) ? config.slow_step() : config.step();
  const Vec2 size = scene.any_size();
  scene.mover({}, size, dice.chance(0.2) ? Vec2{} : config.any_direction(step));
  scene.lasts(dice.whole(2, 12));
}

void stage_jump(Scene& scene) {
  Dice& dice = scene.dice();
  const CaseConfig& config = scene.config();
  scene.keep_upright();
  const Vec2 size = scene.any_size();
  const double half_length = config.side(400);
  scene.wall({-half_length, 0}, {2 * half_length, config.thickness()});
  const BodyId id = scene.mover({0, -size.y - config.gap(1)}, size).id;
  const int tick = dice.whole(1, 8);
  const double run = dice.chance(0.5) ? 0 : config.slow_step();
  scene.input({.tick = tick,
               .id = id,
               .action = dice.one_of({Action::Velocity, Action::Impulse}),
               .value = config.velocity({run, -config.slow_step() - config.visible_step()})});
  scene.lasts(tick + dice.whole(1, 20));
}

}  // namespace tickcheck
