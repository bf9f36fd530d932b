#include <array>
#include <bit>
#include <type_traits>

#include "snapshot/format.hpp"
#include "snapshot/words.hpp"
#include "world/definitions.hpp"

namespace tickcheck::reference::core {
namespace {

void write_settings(WordWriter& out, const State& state) {
  const WorldDef& def = state.def;
  for (const double value : {def.tick_hz, def.gravity.x, def.gravity.y, def.thinnest_solid}) out.real(value);
  out.whole(def.collision);
  for (const Fixed rate : state.group_rates) out.whole(rate);
  out.whole(state.tick);
  out.whole(state.step_length.raw);
  out.whole(def.friction_rule);
}

void write_slot(WordWriter& out, const Bodies& bodies, std::uint32_t slot) {
  out.whole(slot);
  out.whole(bodies.slots[slot].generation);
}

void write_body_list(WordWriter& out, const Bodies& bodies, const BodyList& group) {
  out.whole(group.count());
  out.whole(group.admitted - group.tombstones);
  for (const Body& body : group.list) {
    if (body.removed) continue;
    write_slot(out, bodies, body.slot);
    out.whole(bodies.traits(body).tag);
    for (const std::int64_t value : to_record(bodies, body)) out.whole(value);
  }
}

void write_unused_slots(WordWriter& out, const Bodies& bodies) {
  for (const auto* slots : {&bodies.free_slots, &bodies.spent_slots}) {
    out.whole(slots->size());
    for (const std::uint32_t slot : *slots) write_slot(out, bodies, slot);
  }
}

void write_relations(WordWriter& out, const State& state) {
  const Ranks movers(state.bodies.movers);
  const Ranks statics(state.bodies.statics);
  for (const std::vector<PairKey>* pairs : {&state.contacts, &state.sensed}) {
    out.whole(pairs->size());
    for (const PairKey both : *pairs) out.whole(statics.of_pair(movers.of_pair(both)));
  }
  out.whole(state.crushes.size());
  for (const Crush& crush : state.crushes) {
    out.whole(movers.of_pair(crush.bodies));
    out.whole(crush.normal.axis);
    out.whole(crush.normal.sign > 0);
  }
  out.whole(state.unreported_deaths.size());
  for (const Identity& who : state.unreported_deaths) out.whole(who.id.slot);
}

void write_definition(WordWriter& out, const BodyDef& def) {
  const FlatDef flat{def};
  std::array<std::uint64_t, defined_field_count> words{};
  visit_defined_fields(flat, [&]<class Value>(const Field&, Value value, std::size_t word) {
    if constexpr (std::is_floating_point_v<Value>) {
      words[word] = std::bit_cast<std::uint64_t>(value);
    } else {
      words[word] = static_cast<std::uint64_t>(value);
    }
  });
  for (const std::uint64_t word : words) out.whole(word);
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

}  // namespace

Bytes write_snapshot(const State& state, std::span<const GameState> game_states) {
  const Bodies& bodies = state.bodies;
  WordWriter out(128 + (bodies.statics.count() + bodies.movers.count()) * (stored_field_count + 3) +
                 2 * bodies.free_slots.size() + state.contacts.size() + state.sensed.size());
  out.whole(snapshot_magic);
  out.whole(snapshot_version);
  write_settings(out, state);
  out.whole(bodies.slots.size());
  write_body_list(out, bodies, bodies.statics);
  write_body_list(out, bodies, bodies.movers);
  write_unused_slots(out, bodies);
  write_relations(out, state);
  write_inputs(out, state);
  out.whole(game_states.size());
  for (const GameState& game_state : game_states) {
    out.blob(std::as_bytes(std::span(game_state.name)));
    out.blob(game_state.save());
  }
  return seal({out.finish()});
}

}  // namespace tickcheck::reference::core
