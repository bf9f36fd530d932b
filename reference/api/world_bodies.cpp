// Making, changing and reading a world's bodies.
#include <stdexcept>
#include <string>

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

const core::Body& living_body(core::State& state, BodyId id) {
  if (const core::Body* body = state.bodies.find(id)) return *body;
  throw std::out_of_range("no living body has the id " + std::to_string(id.slot) + ":" + std::to_string(id.generation));
}

void append_living_ids(const core::Bodies& bodies, const core::BodyList& group, std::vector<BodyId>& ids) {
  std::vector<core::Ref> refs;
  bodies.list_living(group, refs);
  ids.reserve(ids.size() + refs.size());
  for (const core::Ref ref : refs) ids.push_back(bodies.id(bodies[ref]));
}

Sides blocked_sides(const core::Body& body) {
  const auto is_blocked = [&](int axis, int sign) {
    return (body.blocked & core::side_bit(core::Normal::along(axis, sign))) != 0;
  };
  return {.left = is_blocked(0, -1), .right = is_blocked(0, 1), .top = is_blocked(1, -1), .bottom = is_blocked(1, 1)};
}

}  // namespace

std::string_view name(AiState state) {
  return state == AiState::Chase ? "chase" : state == AiState::Attack ? "attack" : "idle";
}

BodyId World::spawn(const BodyDef& def) {
  core::check(def, impl_->state.def);
  if (find(def.key)) throw std::invalid_argument("a living body has the key " + std::to_string(def.key) + " already");
  return impl_->state.spawn(def);
}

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

bool World::alive(BodyId id) const { return impl_->state.bodies.find(id) != nullptr; }

BodyId World::find(Key key) const {
  const core::Body* body = impl_->state.bodies.find(key);
  return body != nullptr ? impl_->state.bodies.id(*body) : BodyId{};
}

BodyState World::body(BodyId id) const {
  const core::Body& body = living_body(impl_->state, id);
  const core::Traits& traits = impl_->state.bodies.traits(body);
  BodyState copy{.id = id,
                 .key = traits.key,
                 .tag = traits.tag,
                 .kind = body.kind,
                 .box = core::to_box(body.box),
                 .previous_position = core::to_vec2(body.previous),
                 .velocity = core::to_vec2(body.velocity),
                 .time_rate = core::to_double(impl_->state.time_rate(body)),
                 .blocked = blocked_sides(body)};
  if (traits.has_hp) copy.hp = core::from_health(traits.hp);
  if (body.has_ai) {
    const core::Brain& brain = impl_->state.bodies.brain(body);
    copy.ai_state = brain.state;
    copy.animation = Animation{brain.clip, core::to_double(brain.clip_seconds)};
  }
  return copy;
}

BodyState World::body(Key key) const {
  if (const BodyId id = find(key)) return body(id);
  throw std::out_of_range("no living body has the key " + std::to_string(key));
}

BodyDef World::definition(BodyId id) const {
  return core::to_definition(impl_->state.bodies, living_body(impl_->state, id));
}

std::vector<BodyId> World::bodies() const {
  std::vector<BodyId> ids = movers();
  append_living_ids(impl_->state.bodies, impl_->state.bodies.statics, ids);
  return ids;
}

std::vector<BodyId> World::movers() const {
  std::vector<BodyId> ids;
  append_living_ids(impl_->state.bodies, impl_->state.bodies.movers, ids);
  return ids;
}

}  // namespace tickcheck::reference
