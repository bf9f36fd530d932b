// Making and reading a world's bodies.
#include <stdexcept>
#include <string>

#include "api/impl.hpp"
#include "tickcheck/reference/world.hpp"
#include "world/definitions.hpp"

namespace tickcheck::reference {
namespace {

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

bool World::alive(BodyId id) const { return impl_->state.bodies.find(id) != nullptr; }

BodyId World::find(Key key) const {
  const core::Body* body = impl_->state.bodies.find(key);
  return body != nullptr ? impl_->state.bodies.id(*body) : BodyId{};
}

const core::Body& World::Impl::living_body(BodyId id) {
  if (const core::Body* body = state.bodies.find(id)) return *body;
  throw std::out_of_range("no living body has the id " + std::to_string(id.slot) + ":" + std::to_string(id.generation));
}

BodyState World::body(BodyId id) const {
  const core::Body& body = impl_->living_body(id);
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

BodyDef World::definition(BodyId id) const { return core::to_definition(impl_->state.bodies, impl_->living_body(id)); }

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
