#include "generate/long_cases.hpp"

#include <algorithm>
#include <climits>
#include <utility>
#include <vector>

#include "generate/bystanders.hpp"
#include "generate/scene.hpp"
#include "model/edit.hpp"
#include "model/rest.hpp"

namespace tickcheck {
namespace {

void delay_inputs(Scenario& world, int wait) {
  for (Input& input : world.inputs) input.tick += wait;
  world.ticks += wait;
}

// Wider than the body, where there is room for that.
std::optional<Box> ledge_under(const Body& body, const Scenario& world, const CaseConfig& config) {
  const int down = *gravity_axis(world.gravity);
  const double thickness = config.side(2 + 8 * config.tolerance());
  for (const double overhang : {body.box.size[1 - down], 0.0}) {
    Box ledge = body.box;
    ledge.position[down] += world.gravity[down] > 0 ? body.box.size[down] : -thickness;
    ledge.size[down] = thickness;
    ledge.position[1 - down] -= overhang;
    ledge.size[1 - down] += 2 * overhang;
    const auto is_buried = [&](const Body& other) { return is_mover(other) && overlap_depth(other.box, ledge) > 0; };
    if (std::ranges::none_of(world.bodies, is_buried)) return ledge;
  }
  return std::nullopt;
}

void add_ledges(Scenario& world, BodyId next_id, const CaseConfig& config) {
  const Greeting& engine = config.engine();
  // A body that has gone to sleep must wake when its floor goes.
  const bool give_way = engine.has(Feature::ChangingWalls) && engine.has(Feature::Kill) && config.dice().chance(0.5);
  for (const Body& body : std::vector(world.bodies)) {
    const auto holds_it = [&](const Body& wall) { return stands_on(body, wall, world.gravity); };
    if (body.kind != Kind::Dynamic || std::ranges::any_of(world.bodies, holds_it)) continue;
    const std::optional<Box> ledge = ledge_under(body, world, config);
    if (!ledge) continue;
    world.bodies.push_back({.id = next_id, .kind = Kind::Static, .box = *ledge});
    if (give_way) world.inputs.push_back({.tick = 1, .id = next_id, .action = Action::Kill});
    ++next_id;
  }
}

// The action is to span a tick in which something periodic is likely to happen. For a size of 1,024 those are the
// ticks 1,024, 1,200, 2,000, 2,048 and 3,600, which are multiples of most round numbers.
int choose_wait(const Scenario& world, int size, Dice& dice) {
  const double factor = dice.one_of<double>({1024, 1200, 1200, 1200, 1200, 2000, 2048, 3600}) / 1024;
  const int lead = dice.whole(1, std::min(world.ticks, 3));
  return std::max(1, static_cast<int>(size * factor) - lead);
}

// Only a move away from its floor shows plainly that an input has woken a body.
void begin_with_jumps(Scenario& world, const CaseConfig& config) {
  turn_velocities_into_inputs(world, config.dice());
  delay_inputs(world, 1);
  const double pull = length(world.gravity);
  const double step = 2 * gentle_step(config) + 4 * pull / (world.tick_hz * world.tick_hz);
  const Vec2 jump = config.velocity(world.gravity * (-step / pull));
  for (const Body& body : world.bodies) {
    if (body.kind != Kind::Dynamic) continue;
    const Action action = config.dice().one_of({Action::Velocity, Action::Impulse});
    world.inputs.push_back({.tick = 1, .id = body.id, .action = action, .value = jump});
  }
}

}  // namespace

double gentle_step(const CaseConfig& config) {
  const double slowest = 2 * config.engine().limits.min_speed.value_or(0) / config.settings().tick_hz;
  return config.side(std::max({1.0, config.visible_step(), slowest}));
}

void turn_velocities_into_inputs(Scenario& world, Dice& dice) {
  std::vector<Input> starts;
  for (Body& body : world.bodies) {
    if (body.velocity == Vec2{}) continue;
    const Action action = body.kind == Kind::Dynamic && dice.chance(0.5) ? Action::Impulse : Action::Velocity;
    starts.push_back({.tick = 1, .id = body.id, .action = action, .value = std::exchange(body.velocity, {})});
  }
  world.inputs.insert(world.inputs.begin(), starts.begin(), starts.end());
}

void spawn_action_after(Scenario& world, int wait) {
  std::vector<Input> spawns;
  for (const Body& body : world.bodies) {
    if (is_mover(body)) spawns.push_back({.tick = 1, .id = body.id, .action = Action::Spawn, .body = body});
  }
  std::erase_if(world.bodies, is_mover);
  world.inputs.insert(world.inputs.begin(), spawns.begin(), spawns.end());
  delay_inputs(world, wait);
}

void rest_before_action(Scenario& world, int wait, BodyId first_id, const CaseConfig& config) {
  turn_velocities_into_inputs(world, config.dice());
  if (gravity_axis(world.gravity)) {
    Scenario on_ledges = world;
    add_ledges(on_ledges, first_id, config);
    if (begins_at_rest(on_ledges) || config.engine().fixed.gravity) world = std::move(on_ledges);
  }
  if (!config.engine().fixed.gravity && !begins_at_rest(world)) world.gravity = {};
  delay_inputs(world, wait);
}

int add_rest(Scenario& world, int size, const CaseConfig& config, Theme theme) {
  Dice& dice = config.dice();
  const Greeting& engine = config.engine();
  // A contact scene is laid out for the gravity that it has.
  const bool may_turn_down = is_about_contact(theme) ? world.gravity == Vec2{} : world.gravity.y <= 0;
  const double falling_share = theme == Theme::Inputs ? 1 : 0.7;
  if (engine.has(Feature::Gravity) && !engine.fixed.gravity && may_turn_down && dice.chance(falling_share)) {
    world.gravity = {0, 980};
  }
  if (theme == Theme::Inputs && gravity_axis(world.gravity)) begin_with_jumps(world, config);
  const int wait = choose_wait(world, size, dice);
  rest_before_action(world, wait, unused_id(world), config);
  return wait;
}

int add_rally(Scenario& world, int size, const CaseConfig& config) {
  Dice& dice = config.dice();
  const Greeting& engine = config.engine();
  if (!engine.fixed.gravity) world.gravity = {};
  const double side = config.side(4 + 12 * config.tolerance() + 4 * engine.step_height);
  const double step = 2 * gentle_step(config);
  const double lane = config.side(1.5 * step);
  const std::vector<Box> places = places_beside(
      world, {.count = 1, .side = side, .pitch = 4 * side, .row_length = 8, .margin = 2 * side + lane}, config);
  const bool has_room = !places.empty() && count_movers(world) < engine.limits.max_movers.value_or(INT_MAX);
  if (!has_room || world.gravity != Vec2{}) return add_rest(world, size, config, Theme::Mixed);

  const int wait = choose_wait(world, size, dice);
  const BodyId id = unused_id(world);
  if (engine.has(Feature::Spawn) && dice.chance(0.3)) {
    spawn_action_after(world, wait);
  } else {
    rest_before_action(world, wait, id + 3, config);
  }
  const Vec2 at = places.front().position;
  world.bodies.push_back({.id = id, .box = places.front()});
  world.bodies.push_back({.id = id + 1, .kind = Kind::Static, .box = {at - Vec2{side, side}, {side, 3 * side}}});
  world.bodies.push_back(
      {.id = id + 2, .kind = Kind::Static, .box = {at + Vec2{side + lane, -side}, {side, 3 * side}}});
  constexpr int ticks_a_leg = 3;
  for (int tick = 1, leg = 0; tick <= wait; tick += ticks_a_leg, ++leg) {
    world.inputs.push_back({.tick = tick, .id = id, .value = config.velocity({leg % 2 == 0 ? step : -step, 0})});
  }
  return wait;
}

}  // namespace tickcheck
