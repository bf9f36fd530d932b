#include "world/state.hpp"

#include <cstdlib>

#include "world/definitions.hpp"

namespace tickcheck::reference::core {

State::State(const WorldDef& settings) : GlobalState{.def = settings} {
  check(settings);
  group_rates.fill(one);
  set_gravity(settings.gravity);
  step_length = tick_length = Seconds::of_tick(settings.tick_hz);
  thinnest_solid = to_fixed(settings.thinnest_solid);
}

void State::set_gravity(Vec2 value) {
  def.gravity = value;
  gravity = to_vec(value);
}

Normal State::down() const {
  const int axis = std::abs(gravity[0]) > std::abs(gravity[1]) ? 0 : 1;
  if (gravity[axis] == 0) return {};
  return Normal::along(axis, gravity[axis] > 0 ? 1 : -1);
}

Normal State::down_for(const Body& body) const {
  const Fixed scale = gravity_scale(body);
  if (scale == 0) return {};
  return scale > 0 ? down() : down().reversed();
}

Fixed State::time_rate(const Traits& traits) const {
  return saturate(multiply(traits.time_rate, group_rates[traits.group]),
                  static_cast<Fixed>(limits::max_time_rate) * one);
}

Fixed State::gravity_gain(int axis, Fixed rate, Fixed scale) const {
  if (gravity[axis] == 0) return 0;
  const Wide scaled = shift_rounded(step_length.times(gravity[axis]) * scale, 32);
  return saturate(shift_rounded(scaled * rate, 32), 2 * fastest);
}

Fixed State::stride(const Body& body, int axis) const {
  const Fixed size = body.box.size(axis);
  return (size + std::min(thinnest_solid, size)) / 2;
}

Fixed State::longest_move(const Body& body, int axis) const {
  if (def.collision == Collision::Swept) return 2 * world_edge;
  return saturate(Wide{stride(body, axis)} * (def.collision == Collision::Substep ? most_substeps : 1), 2 * world_edge);
}

void State::queue(const Input& input) {
  validate(input);
  if (input.action == Action::Spawn) {
    check(*input.body, def);
    spawns.push_back(*input.body);
  }
  QueuedInput& queued = inputs.emplace_back();
  queued.action = input.action;
  queued.target = input.target;
  queued.value = input.value;
}

BodyId State::spawn(const BodyDef& definition) {
  const StoredBody stored = to_stored(definition);
  Body& body = bodies.add(stored.body, stored.traits);
  if (body.has_ai) bodies.new_brain(body) = stored.brain;
  if (body.is_character) bodies.new_controller(body) = stored.controller;
  body.teleported = stepping && body.kind != Kind::Static;
  note_traits(body);
  note_change(body);
  return bodies.id(body);
}

void State::kill(Body& body) {
  unreported_deaths.push_back(bodies.identity(body));
  bodies.mark_dead(body);
  body.move = {};
  note_edit(body);
  pairs_stale = swept_bounds_stale = neighbours_stale = true;
}

void State::teleport(Body& body, Vec position) {
  body.box.shift(
      {body.box.confine(0, position[0] - body.box.min[0]), body.box.confine(1, position[1] - body.box.min[1])});
  body.previous = body.box.min;
  body.move = {};
  body.teleported = stepping && body.kind != Kind::Static;
  any_teleported |= body.teleported;
  body.blocked = 0;
  if (body.is_character) bodies.controllers[body.slot].grounded = false;
  note_change(body);
}

void State::drop_through(Body& body) {
  if (body.kind == Kind::Dynamic) any_dropping = body.dropping = true;
}

void State::change_kind(Body& body, Kind kind) {
  if (kind == body.kind) return;
  const Ref before = bodies.ref(body);
  const bool was_admitted = before % first_static < bodies.list_of(body.kind).admitted;
  const bool changes_list = (kind == Kind::Static) != (body.kind == Kind::Static);
  Body& changed = changes_list ? bodies.change_list(body, kind) : body;
  changed.kind = kind;
  changed.dropping = false;
  if (changed.is_character) bodies.controllers[changed.slot].grounded = false;
  if (kind == Kind::Static) {
    changed.velocity = changed.move = {};
    changed.previous = changed.box.min;
    changed.blocked = 0;
    changed.teleported = false;
  }
  note_traits(changed);
  note_new_pairs();
  if (!was_admitted) return;

  const auto follow = [&](Ref ref) { return ref == before ? bodies.ref(changed) : ref; };
  for (std::vector<PairKey>* pairs : {&contacts, &sensed}) {
    for (PairKey& both : *pairs) both = pair_key(follow(first_of(both)), follow(second_of(both)));
    std::ranges::sort(*pairs);
  }
  std::erase_if(crushes, [&](const Crush& crush) {
    return first_of(crush.bodies) == before || second_of(crush.bodies) == before;
  });
}

void State::note_change(const Body& body) {
  mover_index_stale |= body.kind != Kind::Static;
  neighbours_stale |= body.kind == Kind::Static;
  pairs_stale = swept_bounds_stale = true;
  note_edit(body);
}

void State::note_traits(const Body& body) {
  const Traits& traits = bodies.traits(body);
  any_ai |= body.has_ai;
  any_damage |= traits.damage != 0;
  any_character |= body.is_character;
  any_dropping |= body.dropping;
  any_kinematic |= body.kind == Kind::Kinematic;
  note_hp(body);
  any_teleported |= body.teleported;
  any_sensor |= body.sensor;
  if (body.kind == Kind::Static) return;
  mover_layers |= body.layer;
  mover_masks |= body.mask;
  shared_layers &= body.layer & body.mask;
}

void State::note_hp(const Body& body) {
  const Traits& traits = bodies.traits(body);
  if (!traits.has_hp || traits.hp > 0) return;
  any_out_of_hp = true;
  if (body.kind == Kind::Static) statics_out_of_hp.push_back(bodies.id(body));
}

void State::admit_newcomers() {
  if (bodies.admit(bodies.movers)) mover_index_stale = true;
  if (bodies.admit(bodies.statics)) note_change(bodies.statics.list.back());
}

void State::emit(EventType type, const Body& body) { events.push_back({type, bodies.identity(body)}); }

void State::emit(EventType type, const Body& body, const Body& other) {
  events.push_back({type, bodies.identity(body), bodies.identity(other)});
}

void State::emit_update(const Body& body, std::string_view system) {
  if (def.update_events) events.push_back({EventType::Update, bodies.identity(body), {}, system});
}

void State::report_deaths() {
  for (const Identity& who : unreported_deaths) events.push_back({EventType::Died, who});
  unreported_deaths.clear();
}

void set_velocity(Body& body, Vec velocity) {
  if (body.kind != Kind::Static) body.velocity = velocity;
}

void add_impulse(Body& body, Vec added) {
  set_velocity(body, {saturate(body.velocity[0] + added[0], fastest), saturate(body.velocity[1] + added[1], fastest)});
}

}  // namespace tickcheck::reference::core
