#include "generate/extras.hpp"

#include "generate/long_cases.hpp"
#include "generate/scene.hpp"
#include "model/edit.hpp"

namespace tickcheck {
namespace {

void give_features(Body& body, const CaseConfig& config, const Scenario& world) {
  Dice& dice = config.dice();
  const auto gets = [&](Feature feature, double share) { return config.uses(feature) && dice.chance(share); };
  if (is_mover(body) && gets(Feature::Mass, 0.5)) body.mass = dice.one_of<double>({0.1, 0.5, 2, 3, 7, 100});
  if (gets(Feature::Materials, 0.4)) body.restitution = dice.one_of({0.25, 0.5, 0.9, 1.0});
  if (gets(Feature::Materials, 0.3)) body.friction = dice.one_of({0.1, 0.5, 1.0});
  if (is_mover(body) && gets(Feature::Materials, 0.15)) body.drag = dice.one_of({0.5, 2.0, 10.0});
  if (gets(Feature::Layers, 0.3)) body.layer = dice.one_of<std::uint32_t>({2, 3, 4, 1U << 16, 1U << 31});
  if (gets(Feature::Layers, 0.15)) body.mask = dice.one_of<std::uint32_t>({1, 2, 3, ~1U, ~2U, 1U << 31});
  if (gets(Feature::Sensors, 0.1)) body.sensor = true;
  if (body.kind == Kind::Dynamic && gets(Feature::Kinematic, 0.12)) body.kind = Kind::Kinematic;
  if (body.kind != Kind::Dynamic && !body.sensor && gets(Feature::OneWay, 0.15)) body.one_way = true;
  if (!body.hp && gets(Feature::Damage, is_mover(body) ? 0.5 : 0.1)) body.hp = dice.one_of<double>({1, 2, 3, 100});
  if (body.damage == 0 && gets(Feature::Damage, 0.4)) body.damage = dice.one_of<double>({1, 1, 2, 0.5});
  if (is_mover(body) && gets(Feature::LocalTime, 0.3)) body.time_rate = dice.one_of({0.0, 0.25, 0.5, 0.5, 1.5, 2.0});
  if (body.kind == Kind::Dynamic && !body.ai && gets(Feature::Ai, 0.15)) {
    const BodyId target = dice.among(world.bodies).id;
    if (target != body.id) body.ai = Ai{.target = target, .speed = config.velocity({config.slow_step(), 0}).x};
  }
}

class InputWriter {
 public:
  InputWriter(Scenario& world, const CaseConfig& config) : world_(world), config_(config), dice_(config.dice()) {
    for (const Body& body : world.bodies) {
      if (is_mover(body)) movers_.push_back(body);
    }
  }

  bool has_movers() const { return !movers_.empty(); }

  // Often in one tick, or in ticks that follow each other, where inputs get in each other's way.
  void steer(int count) {
    int tick = any_tick();
    BodyId id = dice_.among(movers_).id;
    for (; count > 0; --count) {
      if (dice_.chance(0.5)) id = dice_.among(movers_).id;
      tick = dice_.one_of({tick, std::min(tick + 1, world_.ticks), any_tick(), any_tick()});
      push(tick, id);
    }
  }

  void teleport() {
    const Body& body = dice_.among(movers_);
    const Vec2 jump = config_.any_direction(config_.side(dice_.scale(1, 600) + 2 * config_.visible_step()));
    const Vec2 target = (dice_.chance(0.5) ? body : dice_.among(world_.bodies)).box.position;
    world_.inputs.push_back({.tick = any_tick(), .id = body.id, .action = Action::Teleport, .value = target + jump});
  }

  // Then come inputs to the dead body, and often a spawn that may take its place in the engine's memory.
  void kill() {
    const Body victim = config_.engine().has(Feature::ChangingWalls) && dice_.chance(0.15) ? dice_.among(world_.bodies)
                                                                                           : dice_.among(movers_);
    const int tick = dice_.whole(1, std::max(1, world_.ticks - 1));
    const Input killing{.tick = tick, .id = victim.id, .action = Action::Kill};
    world_.inputs.push_back(killing);
    if (dice_.chance(0.15)) world_.inputs.push_back(killing);
    if (config_.engine().has(Feature::Spawn) && dice_.chance(0.4)) spawn_like(victim, dice_.whole(tick, tick + 1));
    if (is_mover(victim) && dice_.chance(0.6)) send_to_the_dead(victim.id, dice_.whole(tick + 1, world_.ticks));
  }

  void steer_those_who_may_die() {
    for (const Body& body : movers_) {
      if (body.hp && dice_.chance(0.3)) send_to_the_dead(body.id, dice_.whole(world_.ticks * 3 / 4 + 1, world_.ticks));
    }
  }

  void spawn_like(Body body, int tick) {
    body.id = unused_id(world_);
    const double distance =
        config_.side(largest_part(body.box.size) + dice_.scale(8, 400) + 2 * config_.visible_step());
    if (dice_.chance(0.8)) body.box.position = body.box.position + config_.any_direction(distance);
    world_.inputs.push_back({.tick = tick, .id = body.id, .action = Action::Spawn, .body = body});
    if (is_mover(body) && dice_.chance(0.3)) push(dice_.whole(tick, world_.ticks), body.id);
  }

  void spawn() {
    const Body& model = dice_.among(movers_);
    spawn_like(model, any_tick());
  }

  void delay_a_body() {
    if (world_.bodies.size() < 2) return;
    const auto chosen = world_.bodies.begin() + dice_.whole(0, static_cast<int>(world_.bodies.size()) - 1);
    const Input spawning{.tick = dice_.whole(1, 2), .id = chosen->id, .action = Action::Spawn, .body = *chosen};
    world_.inputs.insert(world_.inputs.begin(), spawning);
    world_.bodies.erase(chosen);
  }

  // The body starts far from the action, and is teleported to where the scene put it.
  void teleport_into_place() {
    Body* body = find_body(world_, dice_.among(movers_).id);
    world_.inputs.insert(world_.inputs.begin(),
                         {.tick = 1, .id = body->id, .action = Action::Teleport, .value = body->box.position});
    const double distance = config_.side(largest_part(body->box.size) + dice_.scale(50, 600));
    body->box.position = body->box.position + config_.any_direction(distance);
  }

 private:
  int any_tick() { return dice_.whole(1, world_.ticks); }

  void push(int tick, BodyId id) {
    const double step = dice_.chance(0.8) ? config_.slow_step() + config_.visible_step() / 2 : config_.step() / 2;
    const Action action = dice_.one_of({Action::Velocity, Action::Impulse});
    const bool stops = action == Action::Velocity && dice_.chance(0.2);
    const Vec2 value = stops ? Vec2{} : config_.velocity(config_.any_direction(step));
    world_.inputs.push_back({.tick = tick, .id = id, .action = action, .value = value});
  }

  void send_to_the_dead(BodyId id, int tick) {
    if (!config_.engine().has(Feature::Kill) || dice_.chance(0.7)) return push(tick, id);
    world_.inputs.push_back({.tick = tick, .id = id, .action = Action::Kill});
  }

  Scenario& world_;
  const CaseConfig& config_;
  Dice& dice_;
  std::vector<Body> movers_;
};

}  // namespace

void add_body_features(Scenario& world, const CaseConfig& config, Theme theme) {
  if (theme == Theme::Quiet) return;
  if (theme == Theme::Presses && config.engine().has(Feature::Damage) && config.dice().chance(0.8)) {
    for (Body& body : world.bodies) {
      if (!body.hp && (is_mover(body) || config.dice().chance(0.3))) body.hp = 100;
      if (body.damage == 0) body.damage = config.dice().one_of<double>({0, 1, 1, 2, 5});
    }
  }
  // A contact scene has the materials that it is about.
  if (is_about_contact(theme) && config.dice().chance(0.6)) return;
  // Tiles that differ are no slab.
  const bool spare_walls = theme == Theme::NearMisses && config.dice().chance(0.7);
  for (Body& body : world.bodies) {
    if (is_mover(body) || !spare_walls) give_features(body, config, world);
  }
}

void add_inputs(Scenario& world, const CaseConfig& config, Theme theme) {
  InputWriter writer(world, config);
  if (!writer.has_movers() || theme == Theme::Quiet) return;
  Dice& dice = config.dice();
  if (is_about_contact(theme) && dice.chance(0.5)) return;
  const Greeting& engine = config.engine();
  const bool about_inputs = theme == Theme::Inputs;
  const bool about_placing = about_inputs || theme == Theme::Drawing || theme == Theme::Mixed;
  const auto wants = [&](Feature feature, bool is_the_point) {
    return (config.uses(feature) && dice.chance(0.5)) || (is_the_point && engine.has(feature) && dice.chance(0.25));
  };
  if (about_inputs || dice.chance(theme == Theme::Mixed ? 0.6 : 0.25)) writer.steer(dice.whole(1, 4));
  if (wants(Feature::Teleport, about_placing)) writer.teleport();
  if (wants(Feature::Spawn, about_placing)) writer.spawn();
  const bool has_mortals = std::ranges::any_of(world.bodies, [](const Body& body) { return body.hp.has_value(); });
  const bool must_kill = theme == Theme::Deaths && engine.has(Feature::Kill) && dice.chance(has_mortals ? 0.3 : 0.9);
  if (must_kill || wants(Feature::Kill, theme == Theme::Mixed || theme == Theme::Sensors)) {
    for (int kills = dice.one_of({1, 1, 1, 2, 3}); kills > 0; --kills) writer.kill();
  }
  if (theme == Theme::Deaths) writer.steer_those_who_may_die();
  // A shot that is fired next to a wall or a sensor meets it in its very first tick.
  const auto fires = [&](Feature feature) {
    return (theme == Theme::Impacts || theme == Theme::Sensors) && engine.has(feature) && dice.chance(0.1);
  };
  if (fires(Feature::Teleport)) writer.teleport_into_place();
  if (wants(Feature::Spawn, false) || fires(Feature::Spawn)) writer.delay_a_body();
}

void make_characters(Scenario& world, Dice& dice) {
  for_each_body(world, [&](Body& body) {
    if (body.kind == Kind::Dynamic && dice.chance(0.7))
      body.step_height = std::min(body.box.size.x, body.box.size.y) * dice.one_of({0.0625, 0.25, 0.5});
  });
}

void rest_first(Scenario& world, const CaseConfig& config) {
  Dice& dice = config.dice();
  if (config.engine().clock == ClockKind::Variable) return;  // it takes no input after the first tick
  // Most scenes have no floor to wait on.
  if (!config.engine().fixed.gravity && dice.chance(0.6)) world.gravity = {};
  const int wait =
      static_cast<int>(dice.scale(16, world.gravity == Vec2{} ? 320 : std::min(320.0, 2.5 * world.tick_hz)));
  turn_velocities_into_inputs(world, dice);
  for (Input& input : world.inputs) input.tick += wait;
  world.ticks += wait;
}

}  // namespace tickcheck
