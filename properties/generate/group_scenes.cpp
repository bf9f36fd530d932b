// Scenes of several movers.
#include "generate/scenes.hpp"

namespace tickcheck {
namespace {

void weigh(const Scene& scene, Body& body) {
  if (scene.can(Feature::Mass)) body.mass = scene.dice().one_of<double>({1, 1, 2, 10, 1000});
}

// Movers in some of the cells of a lattice, so that none overlap.
void fill_cells(Scene& scene, Vec2 cell, int columns, int rows, int movers) {
  Dice& dice = scene.dice();
  const CaseConfig& config = scene.config();
  std::vector<int> cells(static_cast<std::size_t>(columns) * rows);
  for (std::size_t i = 0; i < cells.size(); ++i) cells[i] = static_cast<int>(i);
  dice.shuffle(cells);
  cells.resize(std::min<std::size_t>(movers, cells.size()));
  const double top_step = config.step();
  const Vec2 margin = config.is_exact() ? Vec2{} : Vec2{0.2, 0.2};
  for (const int index : cells) {
    const Vec2 size = greatest(least(scene.any_size(), cell - margin * 2), {config.side(0), config.side(0)});
    const Vec2 spare = greatest(cell - size - margin, {});
    const int row = index / columns;
    const Vec2 place{index % columns * cell.x + config.gap(spare.x), row * cell.y + config.gap(spare.y)};
    scene.mover(place, size, config.any_direction(top_step * dice.one_of({0.0, 0.7, 0.7, dice.unit() * 0.7})));
  }
}

}  // namespace

void stage_room(Scene& scene) {
  Dice& dice = scene.dice();
  const double body_size = scene.config().body_size();
  const double side = scene.config().side(body_size * dice.one_of({1.0, 1.5, 3.0, 8.0}) + 1);
  const bool packed = dice.chance(0.1);
  const int columns = packed ? dice.whole(4, 7) : dice.whole(1, 4);
  const int rows = packed ? dice.whole(4, 6) : dice.whole(2, 4);
  scene.room({columns * side, rows * side});
  fill_cells(scene, {side, side}, columns, rows, packed ? dice.whole(9, 36) : dice.whole(1, 5));
  scene.lasts(dice.whole(3, packed ? 6 : 16));
}

void stage_duel(Scene& scene) {
  Dice& dice = scene.dice();
  const CaseConfig& config = scene.config();
  const Vec2 ours = scene.any_size();
  const Vec2 theirs = dice.chance(0.5) ? ours : scene.any_size();
  const double forward = config.step();
  const double answer = forward * dice.one_of({-1.0, -1.0, -dice.unit(), 0.0, dice.unit() / 2});
  const double distance = config.gap((forward - answer) * dice.one_of({1.0, 3.0}));
  const double offset = dice.chance(0.6) ? 0 : config.snap(dice.between(-theirs.y, ours.y) * 0.8);
  const double drift = dice.chance(0.7) ? 0 : std::min(ours.y, theirs.y) * dice.between(-1, 1) / 8;
  weigh(scene, scene.mover({-ours.x, 0}, ours, {forward, drift}));
  const double ticks = distance / (forward - answer);
  if (dice.chance(0.85)) {
    weigh(scene, scene.mover({distance, offset}, theirs, {answer, 0}));
  } else {  // across its path
    scene.mover({config.snap(forward * ticks), config.snap(-forward * ticks) - theirs.y - config.gap(1)}, theirs,
                {0, forward});
  }
  scene.lasts(ticks + dice.whole(1, 4));
}

void stage_push(Scene& scene) {
  Dice& dice = scene.dice();
  const CaseConfig& config = scene.config();
  const Vec2 size = scene.any_size();
  const double forward = config.step();
  const bool lined_up = dice.chance(0.7);
  const BodyId id = scene.mover({-size.x, 0}, size, {forward, 0}).id;
  double front = 0;
  for (int crates = dice.one_of({1, 1, 1, 2, 2, 3, 6}); crates > 0; --crates) {
    const Vec2 crate = dice.chance(0.5) ? size : scene.any_size();
    front += config.gap(dice.chance(0.5) ? 0 : forward);
    scene.mover({front, lined_up ? 0 : config.snap(dice.between(-crate.y, size.y) / 2)}, crate);
    front += crate.x;
  }
  weigh(scene, scene.body(id));
  if (dice.chance(0.9)) scene.barrier(front + config.gap(forward), 4 * forward + 4 * front + 100);
  const int ticks = dice.whole(3, 10);
  scene.lasts(ticks);
  if (dice.chance(0.6)) return;
  for (int tick = 2; tick <= ticks; ++tick)
    scene.input({.tick = tick, .id = id, .value = config.velocity({forward, 0})});
}

// A hard blow on a tall crate, which pushes that at another within the tick. The hitter itself may pass above the
// other.
void stage_blow(Scene& scene) {
  Dice& dice = scene.dice();
  const CaseConfig& config = scene.config();
  const Vec2 size = scene.any_size();
  const double near = config.gap(size.x);
  const double far = near + size.x + config.gap(size.x);
  scene.mover({-size.x, 0}, size, {config.side((far + size.x) * dice.between(1.5, 4)), 0});
  scene.mover({near, 0}, {size.x, 3 * size.y});
  scene.mover({far, dice.chance(0.8) ? 2 * size.y : 0}, size);
  scene.lasts(dice.whole(2, 4));
}

// Each enters the place that the one ahead is leaving, or has just left, and none catches up.
void stage_convoy(Scene& scene) {
  Dice& dice = scene.dice();
  const CaseConfig& config = scene.config();
  const Vec2 size = scene.any_size();
  Vec2 step{config.step() / 2, 0};
  if (dice.chance(0.3)) step.y = step.x * dice.between(-1, 1);
  double place = 0;
  for (int movers = dice.whole(2, 3); movers > 0; --movers) {
    scene.mover({place, 0}, size, step);
    place += size.x + config.gap(step.x * dice.one_of({1.0, 3.0})) + config.side(4 * config.tolerance());
    step.x *= dice.one_of({1.0, 1.0, 1.2});
  }
  scene.lasts(dice.whole(2, 6));
}

// Movers that reach one body at the same moment.
void stage_pincer(Scene& scene) {
  Dice& dice = scene.dice();
  const CaseConfig& config = scene.config();
  const Vec2 size = scene.any_size();
  const double forward = dice.chance(0.5) ? config.slow_step() : config.step() / 2;
  const double distance = config.gap(forward * 2);
  const auto pace = [&] { return dice.chance(0.6) ? forward : forward * dice.between(0.5, 1); };
  if (dice.chance(0.8)) weigh(scene, scene.mover({}, size));
  scene.mover({-size.x - distance, 0}, size, {pace(), 0});
  if (dice.chance(0.7)) scene.mover({size.x + distance, 0}, size, {-pace(), 0});
  if (dice.chance(0.6)) scene.mover({0, -size.y - distance}, size, {0, pace()});
  if (dice.chance(0.3)) scene.mover(size + Vec2{distance, distance}, size, {-forward, -forward});
  scene.lasts(dice.whole(3, 10));
}

// Movers that begin inside each other, by a wall.
void stage_overlap(Scene& scene) {
  Dice& dice = scene.dice();
  const CaseConfig& config = scene.config();
  const Vec2 size = scene.any_size();
  const int count = dice.whole(2, 6);
  const double spread = dice.one_of({0.0, 0.3, 0.9, 2.0});
  const bool in_row = dice.chance(0.4);
  for (int i = 0; i < count; ++i) {
    const Vec2 place{-size.x - config.gap(size.x * spread), in_row ? 0 : config.gap(size.y * spread)};
    scene.mover(place, size, dice.chance(0.5) ? Vec2{} : config.any_direction(config.slow_step()));
  }
  const double face = dice.chance(0.15) ? -config.snap(size.x * dice.unit()) : 0;
  if (dice.chance(0.8)) scene.barrier(face, (size.x + size.y) * count * 3 + 100);
  scene.lasts(dice.whole(2, 12));
}

// A kinematic body that pushes, carries or crushes.
void stage_lift(Scene& scene) {
  Dice& dice = scene.dice();
  const CaseConfig& config = scene.config();
  const Vec2 size = scene.any_size();
  const double forward = config.step();
  const bool carries = dice.chance(0.3);
  const double half_length = config.side(size.y * dice.one_of({0.5, 2.0, 8.0}));
  const double thickness = config.thickness();
  const Vec2 step{forward, dice.chance(0.7) ? 0 : forward * dice.between(-1, 1) / 4};
  if (carries) {
    scene.keep_upright();
    scene.mover({-half_length, size.y}, {2 * half_length + size.x, thickness}, step).kind = Kind::Kinematic;
  } else {
    scene.mover({-thickness - config.gap(2 * forward), -half_length}, {thickness, 2 * half_length + size.y}, step)
        .kind = Kind::Kinematic;
  }
  scene.mover({}, size, dice.chance(0.7) ? Vec2{} : Vec2{-config.step(), 0});
  double front = size.x;
  if (dice.chance(0.25)) {
    front += config.gap(forward);
    front += scene.mover({front, 0}, size).box.size.x;
  }
  if (dice.chance(0.6)) scene.barrier(front + config.gap(2 * forward), 4 * forward + 4 * front + 100);
  scene.lasts(dice.whole(3, 8));
}

void stage_scatter(Scene& scene) {
  Dice& dice = scene.dice();
  const CaseConfig& config = scene.config();
  const double body_size = config.body_size();
  const double side = config.side(body_size * dice.one_of({1.0, 2.0, 4.0}) + 1);
  const int span = dice.whole(2, 5);
  fill_cells(scene, {side, side}, span, span, dice.whole(1, 4));
  for (int walls = dice.whole(2, 12); walls > 0; --walls) {
    const Vec2 place{side * dice.whole(-2, span + 1), side * dice.whole(-2, span + 1)};
    const Vec2 size =
        dice.one_of({Vec2{side, side}, Vec2{3 * side, config.thickness()}, Vec2{config.thickness(), 3 * side}});
    if (scene.is_free({place, size}) || dice.chance(0.05)) scene.wall(place, size);
  }
  scene.lasts(dice.whole(2, 12));
}

// Movers that never meet: abreast, or in a line through where the leader dies.
void stage_parade(Scene& scene) {
  Dice& dice = scene.dice();
  const CaseConfig& config = scene.config();
  const Vec2 size = scene.any_size();
  const double forward = std::max(config.slow_step(), size.x / 4);
  const double spacing = config.side(size.y + 4 * forward + 8 * config.tolerance() + 8);
  const int count = dice.chance(0.9) ? dice.whole(2, 4) : dice.whole(5, 40);
  for (int i = 0; i < count; ++i) scene.mover({-size.x, i * spacing}, size, {forward, 0});
  scene.lasts(dice.whole(3, 10));
  if (!scene.can(Feature::Kill) || dice.chance(0.4)) return;
  const int death = dice.whole(1, 4);
  // The leader gets there in the very tick of the death, or in one of the next two.
  const Vec2 place{config.side(forward * (death + dice.one_of({-0.5, 0.5, 1.0})) + 4 * config.tolerance()), 0};
  Body& corpse =
      !scene.can(Feature::ChangingWalls) || dice.chance(0.6) ? scene.mover(place, size) : scene.wall(place, size);
  if (scene.can(Feature::Damage) && dice.chance(0.5)) {
    corpse.damage = 1;
    for (Body& body : scene.bodies()) body.hp = 100;
  }
  scene.input({.tick = death, .id = corpse.id, .action = Action::Kill});
  scene.lasts(death + 4);
}

// A victim, shots that reach it together or in turn, and a witness that later passes through the spot.
void stage_fight(Scene& scene) {
  Dice& dice = scene.dice();
  const CaseConfig& config = scene.config();
  const Vec2 shot = scene.any_size();
  const double forward = std::max(dice.chance(0.7) ? config.slow_step() : config.step() / 2, shot.x / 4);
  const int shots = dice.whole(1, 3);
  const double lane = config.side(shot.y + 8 * config.tolerance() + 2);
  const Vec2 size{config.body_size(), lane * (shots + 1)};
  const double damage = dice.one_of<double>({1, 1, 2, 0.5, 10});
  const bool stands = !scene.can(Feature::Pairs) || dice.chance(0.25);
  Body& victim = stands ? scene.wall({}, size) : scene.mover({}, size);
  victim.hp = damage * dice.one_of({1.0, 1.0, 0.5, 2.0, static_cast<double>(shots)});
  victim.damage = dice.one_of<double>({0, 1, 1, 5});
  if (!stands && scene.can(Feature::Mass) && dice.chance(0.5)) victim.mass = 1000;
  const double distance = config.gap(2 * forward);
  for (int i = 0; i < shots; ++i) {
    const double delay = dice.chance(0.5) ? 0 : config.gap(3 * forward);
    Body& body = scene.mover({-shot.x - distance - delay, i * lane}, shot, {forward, 0});
    body.damage = damage;
    if (dice.chance(0.6)) body.hp = dice.one_of<double>({1, 1, 5, 100});
  }
  scene.lasts(dice.whole(6, 10));
  if (dice.chance(0.3)) return;
  scene.mover({-shot.x - distance - config.side(forward * dice.whole(3, 6)), shots * lane}, shot, {forward, 0}).hp =
      1000;
  scene.lasts(12);
}

// For an engine in which only walls are sure to be met.
void stage_spikes(Scene& scene) {
  Dice& dice = scene.dice();
  const CaseConfig& config = scene.config();
  const Vec2 size = scene.any_size();
  const double forward = config.slow_step();
  const double damage = dice.one_of<double>({1, 1, 2, 0.5});
  const double lane = config.side(size.y + 4 * forward + 8 * config.tolerance() + 2);
  const int count = dice.whole(1, 3);
  for (int i = 0; i < count; ++i) {
    const double delay = dice.chance(0.5) ? 0 : config.gap(3 * forward);
    scene.mover({-size.x - delay, i * lane}, size, {forward, 0}).hp = damage * dice.one_of({1.0, 1.0, 1.0, 0.5, 2.0});
  }
  if (dice.chance(0.5)) scene.mover({-size.x - config.side(4 * forward), count * lane}, size, {-forward, 0});
  scene.barrier(config.gap(2 * forward), (count + 2) * lane).damage = damage;
  scene.lasts(dice.whole(6, 10));
}

void stage_hunt(Scene& scene) {
  Dice& dice = scene.dice();
  const CaseConfig& config = scene.config();
  const Vec2 size = scene.any_size();
  const double pace = config.slow_step();
  const double reach = size.x + pace * dice.between(0, 3);
  const double sight = reach + pace * dice.between(1, 5);
  const Vec2 place{config.side(sight + pace * dice.between(-2, 4)), config.gap(size.y)};
  const BodyId prey = scene.mover(place, size, {dice.one_of({-pace, -pace, 0.0}), 0}).id;
  for (int i = dice.one_of({0, 0, 1}); i >= 0; --i) {
    Body& hunter = scene.mover({0, -2 * i * size.y}, size);
    hunter.ai = Ai{.target = prey,
                   .sight = config.side(sight),
                   .reach = config.side(reach),
                   .speed = config.velocity({pace, 0}).x};
  }
  if (dice.chance(0.5)) scene.input({.tick = dice.whole(4, 12), .id = prey, .value = config.velocity({3 * pace, 0})});
  scene.lasts(dice.whole(10, 20));
}

}  // namespace tickcheck
