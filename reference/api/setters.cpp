// Changing a world's bodies.
#include "api/impl.hpp"
#include "tickcheck/reference/world.hpp"
#include "world/definitions.hpp"

namespace tickcheck::reference {
namespace {

template <class Change>
bool change_if_alive(core::State& state, BodyId id, Change change) {
  core::Body* body = state.bodies.find(id);
  if (body == nullptr) return false;
  change(*body, state.bodies.traits(*body));
  state.note_edit(*body);
  state.note_traits(*body);
  return true;
}

core::Aabb resized(const core::Aabb& box, Vec2 size, Vec2 anchor) {
  core::Aabb changed;
  for (const int axis : {0, 1}) {
    const core::Fixed length = core::to_vec(size)[axis];
    const core::Wide growth_behind = core::multiply(length - box.size(axis), core::to_vec(anchor)[axis]);
    changed.min[axis] = box.min[axis] - static_cast<core::Fixed>(growth_behind);
    changed.max[axis] = changed.min[axis] + length;
  }
  return changed;
}

// A body that is in a wall already may change as long as it takes up no more of it.
bool has_room_to_grow(core::Machinery& machinery, const core::Body& body, const core::Aabb& box) {
  if (std::min(box.min[0], box.min[1]) < -core::world_edge || std::max(box.max[0], box.max[1]) > core::world_edge)
    return false;
  if (body.kind != Kind::Dynamic || body.sensor) return true;
  return std::ranges::none_of(machinery.space.near(machinery.state, box), [&](core::Ref ref) {
    const core::Body& wall = machinery.state.bodies[ref];
    if (wall.kind == Kind::Dynamic || wall.sensor || wall.one_way || !layers_meet(body, wall)) return false;
    const core::Aabb taken = common_part(box, wall.box);
    const core::Aabb taken_before = common_part(taken, body.box);
    return overlap(box, wall.box) && (taken.min != taken_before.min || taken.max != taken_before.max);
  });
}

}  // namespace

bool World::kill(BodyId id) {
  return change_if_alive(impl_->state, id, [&](core::Body& body, core::Traits&) { impl_->state.kill(body); });
}

bool World::teleport(BodyId id, Vec2 position) {
  core::check_vector("position", position, limits::max_coordinate);
  return change_if_alive(impl_->state, id,
                         [&](core::Body& body, core::Traits&) { impl_->state.teleport(body, core::to_vec(position)); });
}

bool World::set_velocity(BodyId id, Vec2 velocity) {
  core::check_vector("velocity", velocity, limits::max_speed);
  return change_if_alive(impl_->state, id,
                         [&](core::Body& body, core::Traits&) { core::set_velocity(body, core::to_vec(velocity)); });
}

bool World::add_impulse(BodyId id, Vec2 added_velocity) {
  core::check_vector("impulse", added_velocity, 2 * limits::max_speed);
  return change_if_alive(impl_->state, id, [&](core::Body& body, core::Traits&) {
    core::add_impulse(body, core::to_vec(added_velocity));
  });
}

bool World::set_hp(BodyId id, std::optional<double> hp) {
  core::check_change({.hp = hp});
  return change_if_alive(impl_->state, id, [&](core::Body&, core::Traits& traits) {
    traits.has_hp = hp.has_value();
    traits.hp = core::to_health(hp.value_or(0));
  });
}

bool World::set_layers(BodyId id, std::uint32_t layer, std::uint32_t mask) {
  return change_if_alive(impl_->state, id, [&](core::Body& body, core::Traits&) {
    body.layer = layer;
    body.mask = mask;
    impl_->state.pairs_stale = impl_->state.neighbours_stale = true;
  });
}

bool World::set_ai(BodyId id, const std::optional<Ai>& ai) {
  core::check_change({.ai = ai});
  return change_if_alive(impl_->state, id, [&](core::Body& body, core::Traits&) {
    if (ai) core::give_ai(impl_->state.bodies, body, *ai);
    body.has_ai = ai.has_value();
  });
}

bool World::set_time_rate(BodyId id, double rate) {
  core::check_change({.time_rate = rate});
  return change_if_alive(impl_->state, id, [&](core::Body& body, core::Traits& traits) {
    traits.time_rate = core::to_fixed(rate);
    core::summarise(traits, body);
  });
}

bool World::set_gravity_scale(BodyId id, double scale) {
  core::check_change({.gravity_scale = scale});
  return change_if_alive(impl_->state, id, [&](core::Body& body, core::Traits& traits) {
    traits.gravity_scale = core::to_fixed(scale);
    core::summarise(traits, body);
  });
}

bool World::set_tag(BodyId id, std::uint64_t tag) {
  return change_if_alive(impl_->state, id, [&](core::Body&, core::Traits& traits) { traits.tag = tag; });
}

bool World::set_mass(BodyId id, double mass) {
  core::check_change({.mass = mass});
  return change_if_alive(impl_->state, id, [&](core::Body& body, core::Traits&) { body.mass = core::to_fixed(mass); });
}

bool World::set_friction(BodyId id, double friction) {
  core::check_change({.friction = friction});
  return change_if_alive(impl_->state, id, [&](core::Body& body, core::Traits& traits) {
    traits.friction = core::to_fixed(friction);
    core::summarise(traits, body);
  });
}

bool World::set_restitution(BodyId id, double restitution) {
  core::check_change({.restitution = restitution});
  return change_if_alive(impl_->state, id, [&](core::Body& body, core::Traits& traits) {
    traits.restitution = core::to_fixed(restitution);
    core::summarise(traits, body);
  });
}

bool World::set_sensor(BodyId id, bool sensor) {
  return change_if_alive(impl_->state, id, [&](core::Body& body, core::Traits&) {
    if (body.sensor && !sensor) core::check_thickness(core::to_box(body.box).size(), def());
    body.sensor = sensor;
    impl_->state.note_new_pairs();
  });
}

bool World::set_character(BodyId id, const std::optional<Character>& character) {
  core::check_change({.character = character});
  return change_if_alive(impl_->state, id, [&](core::Body& body, core::Traits&) {
    if (character) core::give_character(impl_->state.bodies, body, *character);
    body.is_character = character.has_value();
    impl_->state.pairs_stale = true;
  });
}

bool World::set_kind(BodyId id, Kind kind) {
  core::check_change({.kind = kind});
  core::Body* body = impl_->state.bodies.find(id);
  if (body != nullptr) impl_->state.change_kind(*body, kind);
  return body != nullptr;
}

bool World::set_size(BodyId id, Vec2 size, Vec2 anchor) {
  core::check({.box = {0, 0, size.x, size.y}});
  core::check_range("anchor.x", anchor.x, 0, 1);
  core::check_range("anchor.y", anchor.y, 0, 1);
  core::Body* body = impl_->state.bodies.find(id);
  if (body == nullptr) return false;
  if (!body->sensor) core::check_thickness(size, def());
  const core::Aabb box = resized(body->box, size, anchor);
  if (!has_room_to_grow(*impl_, *body, box)) return false;
  for (const int axis : {0, 1}) {
    // The last position goes along, so that the body is not drawn sliding to its new corner.
    body->previous[axis] = core::saturate(body->previous[axis] + box.min[axis] - body->box.min[axis], core::world_edge);
    body->move[axis] = box.confine(axis, body->move[axis]);
  }
  body->box = box;
  impl_->state.note_change(*body);
  return true;
}

bool World::drop_through(BodyId id) {
  return change_if_alive(impl_->state, id, [&](core::Body& body, core::Traits&) { impl_->state.drop_through(body); });
}

}  // namespace tickcheck::reference
