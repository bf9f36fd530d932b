#include "engines/reference/convert.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace tickcheck {
namespace {

template <typename Ours, typename Theirs, std::size_t size>
struct Twins {
  std::array<std::pair<Ours, Theirs>, size> pairs;

  Theirs theirs(Ours value) const { return std::ranges::find(pairs, value, &std::pair<Ours, Theirs>::first)->second; }

  std::optional<Ours> ours(Theirs value) const {
    const auto found = std::ranges::find(pairs, value, &std::pair<Ours, Theirs>::second);
    return found == pairs.end() ? std::nullopt : std::optional(found->first);
  }
};

constexpr Twins<Kind, reference::Kind, 3> twin_kinds{{{
    {Kind::Static, reference::Kind::Static},
    {Kind::Dynamic, reference::Kind::Dynamic},
    {Kind::Kinematic, reference::Kind::Kinematic},
}}};

constexpr Twins<Action, reference::Action, 5> twin_actions{{{
    {Action::Velocity, reference::Action::Velocity},
    {Action::Impulse, reference::Action::Impulse},
    {Action::Kill, reference::Action::Kill},
    {Action::Teleport, reference::Action::Teleport},
    {Action::Spawn, reference::Action::Spawn},
}}};

constexpr Twins<EventType, reference::EventType, 8> twin_events{{{
    {EventType::Update, reference::EventType::Update},
    {EventType::Contact, reference::EventType::Contact},
    {EventType::Damage, reference::EventType::Damage},
    {EventType::Enter, reference::EventType::Enter},
    {EventType::Exit, reference::EventType::Exit},
    {EventType::Died, reference::EventType::Died},
    {EventType::Crushed, reference::EventType::Crushed},
    {EventType::OutOfRange, reference::EventType::OutOfRange},
}}};

// The fields that have the same name on both sides. A test takes each row of body_fields there and back.
template <typename From, typename To>
void copy_traits(const From& from, To& to) {
  to.velocity = {from.velocity.x, from.velocity.y};
  to.mass = from.mass;
  to.restitution = from.restitution;
  to.friction = from.friction;
  to.drag = from.drag;
  to.layer = from.layer;
  to.mask = from.mask;
  to.sensor = from.sensor;
  to.one_way = from.one_way;
  to.hp = from.hp;
  to.damage = from.damage;
  to.time_rate = from.time_rate;
  if (from.ai) to.ai = {from.ai->target, from.ai->sight, from.ai->reach, from.ai->speed};
}

}  // namespace

reference::BodyDef to_reference(const Body& body) {
  const auto& [position, size] = body.box;
  reference::BodyDef def{
      .key = body.id, .kind = twin_kinds.theirs(body.kind), .box = {position.x, position.y, size.x, size.y}};
  copy_traits(body, def);
  if (body.step_height > 0) def.character = {body.step_height, body.step_height, body.step_height};
  return def;
}

reference::Input to_reference(const Input& input) {
  if (input.action == Action::Spawn) return reference::Input::spawn(to_reference(input.body.value()));
  return {twin_actions.theirs(input.action), reference::Key{input.id}, to_reference(input.value)};
}

Body from_reference(const reference::BodyDef& def) {
  Body body{.id = def.key,
            .kind = twin_kinds.ours(def.kind).value(),
            .box = {from_reference(def.box.position()), from_reference(def.box.size())}};
  copy_traits(def, body);
  if (def.character)
    body.step_height = std::max({def.character->step_height, def.character->snap, def.character->nudge});
  if (body.kind == Kind::Static) body.velocity = {};
  return body;
}

Input from_reference(const reference::Input& input) {
  Input ours{
      .id = input.target.key, .action = twin_actions.ours(input.action).value(), .value = from_reference(input.value)};
  if (input.body) ours.body = from_reference(*input.body);
  return ours;
}

BodyState from_reference(const reference::BodyState& body) {
  BodyState state{.id = body.key,
                  .position = from_reference(body.box.position()),
                  .velocity = from_reference(body.velocity),
                  .hp = body.hp};
  if (body.ai_state) state.state = name(*body.ai_state);
  if (body.animation) state.animation = name(body.animation->clip);
  return state;
}

std::optional<Event> from_reference(const reference::Event& event) {
  const std::optional<EventType> type = twin_events.ours(event.type);
  if (!type) return std::nullopt;
  return Event{*type, event.body.key, event.other.key, std::string(event.system)};
}

}  // namespace tickcheck
