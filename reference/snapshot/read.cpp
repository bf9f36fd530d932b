#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>

#include "snapshot/format.hpp"
#include "snapshot/words.hpp"
#include "world/definitions.hpp"

namespace tickcheck::reference::core {
namespace {

constexpr std::uint32_t any_32_bits = std::numeric_limits<std::uint32_t>::max();

void require(bool holds, std::string_view otherwise) {
  if (!holds) refuse_snapshot(otherwise);
}

// Gives a reader of what lies between the header and the checksum, and the version.
std::pair<WordReader, std::uint64_t> open_snapshot(std::span<const std::byte> bytes) {
  WordReader header(bytes);
  require(header.word() == snapshot_magic, "it is not a snapshot of a world");
  const std::uint64_t version = header.word();
  if (version == 0 || version > snapshot_version) {
    refuse_snapshot("it is of version " + std::to_string(version) + ", and this library reads versions 1 to " +
                    std::to_string(snapshot_version));
  }
  require(bytes.size() >= 3 * word_size, "it is cut short");
  const auto content = bytes.first(bytes.size() - word_size);
  Hasher checksum;
  checksum.add(content);
  require(WordReader(bytes.last(word_size)).word() == checksum.value(),
          "it is damaged or cut short: the checksum is wrong");
  return {WordReader(content.subspan(2 * word_size)), version};
}

State read_settings(WordReader& in, std::uint64_t version, WorldDef def) {
  for (double* value : {&def.tick_hz, &def.gravity.x, &def.gravity.y, &def.thinnest_solid}) *value = in.real();
  def.collision = in.up_to("collision", Collision::SpeedCap);
  State state(def);
  for (Fixed& rate : state.group_rates) rate = in.up_to("a group's rate", to_fixed(limits::max_time_rate));
  state.tick = in.up_to("tick", last_tick);
  state.step_length.raw =
      in.up_to("the step's length", static_cast<std::int64_t>(limits::max_step_seconds) << Seconds::bits);
  state.def.friction_rule = version < 2 ? FrictionRule::Greater : in.up_to("friction_rule", FrictionRule::Product);
  return state;
}

std::uint32_t read_slot(WordReader& in, const Bodies& bodies) {
  return static_cast<std::uint32_t>(in.whole("a slot", 0, static_cast<std::int64_t>(bodies.slots.size()) - 1));
}

// Rounding a box's edges can take a few units off the least size.
void check_body(const Body& body, const BodyList& group) {
  require(std::min(body.box.size(0), body.box.size(1)) >= to_fixed(limits::min_size) - skin, "a box is too small");
  require((body.kind == Kind::Static) == (group.first == first_static), "a body is of the wrong kind");
  require(body.kind != Kind::Static || (body.velocity == Vec{} && body.previous == body.box.min),
          "a static body moves");
}

std::pair<std::int64_t, std::int64_t> stored_bounds(const Field& field) {
  return {to_stored(field, field.least), to_stored(field, field.most)};
}

// Until it is claimed, a slot's generation is 0.
std::uint32_t claim_slot(WordReader& in, Bodies& bodies) {
  const std::uint32_t slot = read_slot(in, bodies);
  require(bodies.slots[slot].generation == 0, "a slot is listed twice");
  bodies.slots[slot].generation = static_cast<std::uint32_t>(in.whole("a generation", 1, any_32_bits));
  return slot;
}

void read_body_list(WordReader& in, std::uint64_t version, Bodies& bodies, BodyList& group) {
  std::array<std::pair<std::int64_t, std::int64_t>, stored_field_count> bounds;
  std::ranges::transform(record_fields(), bounds.begin(), stored_bounds);
  const auto fields =
      std::ranges::count_if(record_fields(), [&](const Field& field) { return field.since <= version; });
  group.list.resize(in.count("the count of bodies", static_cast<std::size_t>(fields) + 3));
  group.admitted = in.up_to("the count of admitted bodies", group.list.size());
  Ref ref = group.first;
  for (Body& body : group.list) {
    Slot& slot = bodies.slots[body.slot = claim_slot(in, bodies)];
    slot.ref = ref++;
    slot.traits.tag = in.word();
    Brain brain;
    Controller controller;
    auto next = bounds.begin();
    visit_stored_fields(body, slot.traits, brain, controller, [&]<class Value>(const Field& field, Value& value) {
      const auto [least, most] = *next++;
      if (field.since <= version) value = static_cast<Value>(in.whole(field.name, least, most));
    });
    summarise(slot.traits, body);
    if (body.has_ai) bodies.new_brain(body) = brain;
    if (body.is_character) bodies.new_controller(body) = controller;
    check_body(body, group);
    if (body.dead) group.dying.push_back(body.slot);
    if (body.dead || slot.traits.key == 0) continue;
    require(!bodies.keys.find(slot.traits.key), "two bodies share a key");
    bodies.keys.insert(slot.traits.key, body.slot);
  }
}

void read_bodies(WordReader& in, std::uint64_t version, Bodies& bodies) {
  bodies.slots.resize(in.count("the count of slots", 2), {.generation = 0});
  read_body_list(in, version, bodies, bodies.statics);
  read_body_list(in, version, bodies, bodies.movers);
  for (auto* slots : {&bodies.free_slots, &bodies.spent_slots}) {
    slots->resize(in.count("the count of unused slots", 2));
    for (std::uint32_t& slot : *slots) slot = claim_slot(in, bodies);
  }
  require(std::ranges::count(bodies.slots, 0U, &Slot::generation) == 0, "a slot is not listed");
}

// It must come after `last`, which it becomes.
PairKey read_pair(WordReader& in, const Bodies& bodies, PairKey& last) {
  const PairKey both = in.word();
  for (const Ref ref : {first_of(both), second_of(both)}) {
    const BodyList& group = ref < first_static ? bodies.movers : bodies.statics;
    require(ref - group.first < group.admitted, "a pair names no body");
  }
  require(first_of(both) < second_of(both) && both > last, "the pairs are out of order");
  return last = both;
}

std::vector<PairKey> read_pairs(WordReader& in, const Bodies& bodies) {
  std::vector<PairKey> keys(in.count("the count of pairs", 1));
  PairKey last = 0;
  for (PairKey& both : keys) both = read_pair(in, bodies, last);
  return keys;
}

void read_crushes(WordReader& in, State& state) {
  state.crushes.resize(in.count("the count of crushes", 3));
  PairKey last = 0;
  for (Crush& crush : state.crushes) {
    crush.bodies = read_pair(in, state.bodies, last);
    const Kind first = state.bodies[first_of(crush.bodies)].kind;
    const Kind second = state.bodies[second_of(crush.bodies)].kind;
    require(first != second && second != Kind::Static, "a crush is not of a dynamic body by a kinematic");
    const int axis = in.up_to("a crush's axis", 1);
    crush.normal = Normal::along(axis, in.up_to("a crush's side", true) ? 1 : -1);
  }
}

void read_deaths(WordReader& in, State& state) {
  state.unreported_deaths.resize(in.count("the count of deaths", 1));
  std::vector<bool> listed(state.bodies.slots.size());
  for (Identity& who : state.unreported_deaths) {
    const std::uint32_t slot = read_slot(in, state.bodies);
    const Ref ref = state.bodies.slots[slot].ref;
    require(ref != no_ref && state.bodies[ref].dead && !listed[slot], "a death is not of a dead body");
    listed[slot] = true;
    who = state.bodies.identity(state.bodies[ref]);
  }
}

// The real numbers are checked when the input is queued.
BodyDef read_definition(WordReader& in, std::uint64_t version) {
  std::array<std::int64_t, defined_field_count> words{};
  constexpr std::size_t words_in_version_1 = 28;
  for (std::int64_t& word : std::span(words).first(version < 2 ? words_in_version_1 : words.size()))
    word = static_cast<std::int64_t>(in.word());
  FlatDef flat{};
  visit_defined_fields(flat, [&]<class Value>(const Field& field, Value& value, std::size_t word) {
    if constexpr (std::is_floating_point_v<Value>) {
      value = std::bit_cast<double>(words[word]);
    } else {
      check_range(field.name, static_cast<double>(words[word]), field.least, field.most);
      value = static_cast<Value>(words[word]);
    }
  });
  return flat.folded();
}

Input read_input(WordReader& in, std::uint64_t version) {
  Input input{.action = in.up_to("an input's action", Action::DropThrough)};
  if (input.action == Action::Spawn) return Input::spawn(read_definition(in, version));
  input.target.id = {in.up_to("an input's slot", any_32_bits), in.up_to("an input's generation", any_32_bits)};
  input.target.key = static_cast<Key>(in.word());
  input.value = {in.real(), in.real()};
  return input;
}

State read_state(WordReader& in, std::uint64_t version, const WorldDef& local) {
  State state = read_settings(in, version, local);
  read_bodies(in, version, state.bodies);
  state.contacts = read_pairs(in, state.bodies);
  state.sensed = read_pairs(in, state.bodies);
  read_crushes(in, state);
  read_deaths(in, state);
  for (std::size_t left = in.count("the count of inputs", 6); left > 0; --left) state.queue(read_input(in, version));
  for (const BodyList* group : {&state.bodies.movers, &state.bodies.statics}) {
    for (const Body& body : group->list) state.note_traits(body);
  }
  return state;
}

std::vector<std::span<const std::byte>> read_game_states(WordReader& in, std::span<const GameState> wanted) {
  if (const std::uint64_t count = in.word(); count != wanted.size()) {
    refuse_snapshot("it has " + std::to_string(count) + " game states, and this world has " +
                    std::to_string(wanted.size()));
  }
  std::vector<std::span<const std::byte>> saved;
  for (const GameState& game_state : wanted) {
    if (!std::ranges::equal(in.blob("a name's length"), std::as_bytes(std::span(game_state.name)))) {
      refuse_snapshot("it lacks the game state '" + game_state.name + "'");
    }
    saved.push_back(in.blob("a game state's length"));
  }
  return saved;
}

}  // namespace

Restored read_snapshot(std::span<const std::byte> bytes, WorldDef local, std::span<const GameState> game_states) {
  auto [in, version] = open_snapshot(bytes);
  try {
    Restored restored{read_state(in, version, local), read_game_states(in, game_states)};
    require(in.at_end(), "it goes on past its end");
    return restored;
  } catch (const std::invalid_argument& bad_value) {
    refuse_snapshot(bad_value.what());
  }
}

}  // namespace tickcheck::reference::core
