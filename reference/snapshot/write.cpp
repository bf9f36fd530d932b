#include "snapshot/format.hpp"
#include "snapshot/words.hpp"
#include "world/record.hpp"

namespace tickcheck::reference::core {
namespace {

void write_settings(WordWriter& out, const State& state) {
  const WorldDef& def = state.def;
  for (const double value : {def.tick_hz, def.gravity.x, def.gravity.y, def.thinnest_solid}) out.real(value);
  out.whole(def.collision);
  for (const Fixed rate : state.group_rates) out.whole(rate);
  out.whole(state.tick);
  out.whole(state.step_length.raw);
}

void write_slot(WordWriter& out, const Bodies& bodies, std::uint32_t slot) {
  out.whole(slot);
  out.whole(bodies.slots[slot].generation);
}

void write_roster(WordWriter& out, const Bodies& bodies, const Roster& roster) {
  out.whole(roster.list.size());
  out.whole(roster.admitted);
  for (const Body& body : roster.list) {
    write_slot(out, bodies, body.slot);
    out.whole(bodies.traits(body).tag);
    for (const std::int64_t value : to_record(bodies, body)) out.whole(value);
  }
}

void write_list(WordWriter& out, const std::vector<Couple>& couples) {
  out.whole(couples.size());
  for (const Couple both : couples) out.whole(both);
}

void write_unused_slots(WordWriter& out, const Bodies& bodies) {
  for (const auto* slots : {&bodies.free_slots, &bodies.spent_slots}) {
    out.whole(slots->size());
    for (const std::uint32_t slot : *slots) write_slot(out, bodies, slot);
  }
}

void write_relations(WordWriter& out, const State& state) {
  write_list(out, state.contacts);
  write_list(out, state.sensed);
  out.whole(state.crushes.size());
  for (const Crush& crush : state.crushes) {
    out.whole(crush.bodies);
    out.whole(crush.way.axis);
    out.whole(crush.way.sign > 0);
  }
  out.whole(state.unreported_deaths.size());
  for (const Identity& who : state.unreported_deaths) out.whole(who.id.slot);
}

void write_definition(WordWriter& out, const BodyDef& def) {
  const Ai ai = def.ai.value_or(Ai{});
  for (const double value : {def.box.x, def.box.y, def.box.width, def.box.height, def.velocity.x, def.velocity.y,
                             def.mass, def.restitution, def.friction, def.drag, def.gravity_scale, def.damage,
                             def.time_rate, def.hp.value_or(0), ai.sight, ai.reach, ai.speed}) {
    out.real(value);
  }
  for (const bool flag : {def.sensor, def.one_way, def.hp.has_value(), def.ai.has_value()}) out.whole(flag);
  out.whole(ai.target);
  out.whole(def.key);
  out.whole(def.tag);
  out.whole(def.kind);
  out.whole(def.layer);
  out.whole(def.mask);
  out.whole(def.group);
}

void write_inputs(WordWriter& out, const State& state) {
  out.whole(state.inputs.size());
  auto spawn = state.spawns.begin();
  for (const QueuedInput& input : state.inputs) {
    out.whole(input.action);
    if (input.action == Action::Spawn) {
      write_definition(out, *spawn++);
      continue;
    }
    out.whole(input.target.id.slot);
    out.whole(input.target.id.generation);
    out.whole(input.target.key);
    out.real(input.value.x);
    out.real(input.value.y);
  }
}

Words write_head(const State& state) {
  WordWriter out(64);
  out.whole(snapshot_magic);
  out.whole(snapshot_version);
  write_settings(out, state);
  out.whole(state.bodies.slots.size());
  return out.finish();
}

std::size_t words_for(const Roster& roster) { return 2 + roster.list.size() * (field_count + 3); }

std::shared_ptr<const Words> write_statics(const State& state) {
  if (auto unchanged = state.saved_statics.lock()) return unchanged;
  WordWriter out(words_for(state.bodies.statics));
  write_roster(out, state.bodies, state.bodies.statics);
  return std::make_shared<Words>(out.finish());
}

Words write_tail(const State& state, std::span<const GameState> game_states) {
  const Bodies& bodies = state.bodies;
  WordWriter out(64 + words_for(bodies.movers) + 2 * bodies.free_slots.size() + state.contacts.size() +
                 state.sensed.size());
  write_roster(out, bodies, bodies.movers);
  write_unused_slots(out, bodies);
  write_relations(out, state);
  write_inputs(out, state);
  out.whole(game_states.size());
  for (const GameState& game_state : game_states) {
    out.blob(std::as_bytes(std::span(game_state.name)));
    out.blob(game_state.save());
  }
  return out.finish();
}

}  // namespace

SnapshotParts write_snapshot(const State& state, std::span<const GameState> game_states) {
  return {write_head(state), write_statics(state), write_tail(state, game_states)};
}

}  // namespace tickcheck::reference::core
