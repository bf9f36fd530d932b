// The state hash, and the first difference between two worlds. Both read the same parts, in the canonical order.
#include <algorithm>
#include <string>

#include "api/impl.hpp"
#include "snapshot/words.hpp"
#include "world/definitions.hpp"

namespace tickcheck::reference::core {
namespace {

struct Setting {
  Field field;
  std::int64_t value = 0;
};

std::vector<Setting> settings_of(const State& state) {
  std::vector<Setting> settings{{{"tick"}, state.tick},
                                {{"tick_hz", Unit::Fraction}, to_fixed(state.def.tick_hz)},
                                {{"gravity.x", Unit::Fraction}, state.gravity[0]},
                                {{"gravity.y", Unit::Fraction}, state.gravity[1]},
                                {{"collision"}, static_cast<std::int64_t>(state.def.collision)},
                                {{"thinnest_solid", Unit::Fraction}, state.thinnest_solid},
                                {{"friction_rule"}, static_cast<std::int64_t>(state.def.friction_rule)}};
  for (const Fixed rate : state.group_rates) settings.push_back({{"group_rate", Unit::Fraction}, rate});
  return settings;
}

std::vector<Ref> living_refs(const Bodies& bodies) {
  std::vector<Ref> refs;
  bodies.list_living(bodies.movers, refs);
  bodies.list_living(bodies.statics, refs);
  return refs;
}

Record record_of(const Bodies& bodies, Ref ref) { return to_record(bodies, bodies[ref]); }

// What the world remembers of two bodies.
struct Relationship {
  std::string_view field;
  PairKey bodies = 0;
  std::uint8_t side = 0;

  auto operator<=>(const Relationship&) const = default;
};

// Sorted.
std::vector<Relationship> relationships_of(const State& state) {
  std::vector<Relationship> relationships;
  relationships.reserve(state.contacts.size() + state.crushes.size() + state.sensed.size());
  for (const PairKey both : state.contacts) relationships.push_back({"contact", both});
  for (const Crush& crush : state.crushes) relationships.push_back({"crush", crush.bodies, side_bit(crush.normal)});
  for (const PairKey both : state.sensed) relationships.push_back({"sensor overlap", both});
  return relationships;
}

Difference differ_in(const Field& field, std::int64_t first, std::int64_t second, const Identity& body = {}) {
  const auto show = [&](std::int64_t value) {
    if (field.unit == Unit::Whole) return std::to_string(value);
    return to_text(from_stored(field, value));
  };
  return {.body = body, .field = std::string(field.name), .first = show(first), .second = show(second)};
}

Difference only_in(bool first, std::string_view field, const Bodies& bodies, Ref ref) {
  return {0, bodies.identity(bodies[ref]), std::string(field), first ? "true" : "false", first ? "false" : "true"};
}

std::optional<Difference> compare_settings(const State& first, const State& second) {
  const std::vector<Setting> a = settings_of(first);
  const std::vector<Setting> b = settings_of(second);
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (a[i].value != b[i].value) return differ_in(a[i].field, a[i].value, b[i].value);
  }
  return std::nullopt;
}

std::optional<Ref> first_missing_key(const Bodies& own, std::span<const Ref> refs, const Bodies& other) {
  for (const Ref ref : refs) {
    const Key key = own.traits(own[ref]).key;
    if (key != 0 && !other.keys.find(key)) return ref;
  }
  return std::nullopt;
}

std::optional<Difference> compare_records(const Bodies& first, Ref a, const Bodies& second, Ref b) {
  const Record ours = record_of(first, a);
  const Record theirs = record_of(second, b);
  const auto [own, other] = std::ranges::mismatch(ours, theirs);
  if (own == ours.end()) return std::nullopt;
  return differ_in(record_fields()[static_cast<std::size_t>(own - ours.begin())], *own, *other,
                   first.identity(first[a]));
}

// Bodies are matched by key where they have one, and else by their place in the order.
std::optional<Difference> compare_bodies(const Bodies& first, const Bodies& second) {
  const std::vector<Ref> a = living_refs(first);
  const std::vector<Ref> b = living_refs(second);
  if (const auto ref = first_missing_key(first, a, second)) return only_in(true, "alive", first, *ref);
  if (const auto ref = first_missing_key(second, b, first)) return only_in(false, "alive", second, *ref);
  if (a.size() != b.size()) return differ_in({"the count of bodies"}, std::ssize(a), std::ssize(b));
  std::optional<Difference> out_of_order;
  for (std::size_t i = 0; i < a.size(); ++i) {
    const auto slot = second.keys.find(first.traits(first[a[i]]).key);
    const Ref match = slot ? second.slots[*slot].ref : b[i];
    if (auto difference = compare_records(first, a[i], second, match)) return difference;
    if (match == b[i] || out_of_order) continue;
    out_of_order = differ_in({"place in the order"}, static_cast<std::int64_t>(i),
                             std::ranges::find(b, match) - b.begin(), first.identity(first[a[i]]));
  }
  return out_of_order;
}

std::vector<Relationship> ranked_relationships(const State& state) {
  const Ranks movers(state.bodies.movers);
  const Ranks statics(state.bodies.statics);
  std::vector<Relationship> relationships = relationships_of(state);
  for (Relationship& each : relationships) each.bodies = statics.of_pair(movers.of_pair(each.bodies));
  return relationships;
}

std::optional<Difference> compare_relationships(const State& first, const State& second) {
  const std::vector<Relationship> a = ranked_relationships(first);
  const std::vector<Relationship> b = ranked_relationships(second);
  const auto [own, other] = std::ranges::mismatch(a, b);
  if (own == a.end() && other == b.end()) return std::nullopt;
  const bool in_first = other == b.end() || (own != a.end() && *own < *other);
  const Relationship relationship =
      relationships_of(in_first ? first : second)[static_cast<std::size_t>(own - a.begin())];
  return only_in(in_first, relationship.field, (in_first ? first : second).bodies, first_of(relationship.bodies));
}

std::optional<Difference> compare_game_states(std::span<const GameState> first, std::span<const GameState> second) {
  if (first.size() != second.size())
    return differ_in({"the count of game states"}, std::ssize(first), std::ssize(second));
  for (std::size_t i = 0; i < first.size(); ++i) {
    const std::string& name = first[i].name;
    if (name != second[i].name)
      return Difference{.field = "a game state's name", .first = name, .second = second[i].name};
    const Bytes a = first[i].save();
    const Bytes b = second[i].save();
    if (a.size() != b.size()) return differ_in({"the size of " + name}, std::ssize(a), std::ssize(b));
    const auto [own, other] = std::ranges::mismatch(a, b);
    if (own == a.end()) continue;
    return differ_in({"byte " + std::to_string(own - a.begin()) + " of " + name}, std::to_integer<int>(*own),
                     std::to_integer<int>(*other));
  }
  return std::nullopt;
}

}  // namespace
}  // namespace tickcheck::reference::core

namespace tickcheck::reference {

std::uint64_t World::hash() const {
  const core::State& state = impl_->state;
  core::Hasher hasher;
  for (const core::Setting& setting : core::settings_of(state)) hasher.add(setting.value);
  std::vector<core::Ref> movers;
  state.bodies.list_living(state.bodies.movers, movers);
  hasher.add(impl_->static_hash.of_all(impl_->state.bodies));
  for (const core::Ref ref : movers) {
    for (const std::int64_t value : core::record_of(state.bodies, ref)) hasher.add(value);
  }
  // Finding a static's rank would take a pass over them all, so its own hash names it.
  const core::Ranks ranks(state.bodies.movers);
  for (const core::Relationship& relationship : core::relationships_of(state)) {
    hasher.add(std::as_bytes(std::span(relationship.field)));
    for (const core::Ref ref : {core::first_of(relationship.bodies), core::second_of(relationship.bodies)})
      hasher.add(ref < core::first_static ? ranks.of(ref) : impl_->static_hash.of_one(ref));
    hasher.add(relationship.side);
  }
  for (const GameState& game_state : impl_->game_states) {
    hasher.add(std::as_bytes(std::span(game_state.name)));
    hasher.add(game_state.save());
  }
  return hasher.value();
}

std::optional<Difference> first_difference(const World& first, const World& second) {
  const core::State& a = first.impl_->state;
  const core::State& b = second.impl_->state;
  std::optional<Difference> difference = core::compare_settings(a, b);
  if (!difference) difference = core::compare_bodies(a.bodies, b.bodies);
  if (!difference) difference = core::compare_relationships(a, b);
  if (!difference) difference = core::compare_game_states(first.impl_->game_states, second.impl_->game_states);
  if (difference) difference->tick = a.tick;
  return difference;
}

std::string to_string(const Difference& difference) {
  std::string text = "tick " + std::to_string(difference.tick);
  if (difference.body.key != 0) {
    text += ", body " + std::to_string(difference.body.key);
  } else if (difference.body.id) {
    text += ", the body in slot " + std::to_string(difference.body.id.slot);
  }
  return text + ": " + difference.field + " is " + difference.first + " in one world and " + difference.second +
         " in the other";
}

}  // namespace tickcheck::reference
