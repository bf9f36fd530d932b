// The reader of snapshots. It must refuse the bytes and change nothing, or give a world that is safe to step.
#include <bit>

#include "snapshot/words.hpp"
#include "targets/targets.hpp"
#include "tickcheck/reference/game.hpp"

namespace tickcheck::fuzz {
namespace {

using reference::core::word_size;

constexpr std::size_t game_header_words = 11;  // the last is its checksum
constexpr std::string_view game_opening = "tickgame";

std::uint64_t word_at(std::span<const std::byte> bytes, std::size_t index) {
  return reference::core::WordReader(bytes.subspan(index * word_size)).word();
}

void set_word(std::span<std::byte> bytes, std::size_t index, std::uint64_t word) {
  for (std::size_t i = 0; i < word_size; ++i) bytes[index * word_size + i] = static_cast<std::byte>(word >> (8 * i));
}

// Anyone can make a checksum right, and a fuzzer that could not would test nothing behind it.
void seal_world(std::span<std::byte> bytes) {
  if (bytes.size() < word_size || bytes.size() % word_size != 0) return;
  reference::core::Hasher checksum;
  checksum.add(bytes.first(bytes.size() - word_size));
  set_word(bytes, bytes.size() / word_size - 1, checksum.value());
}

void seal_game(std::span<std::byte> bytes) {
  if (bytes.size() < game_header_words * word_size) return;
  std::uint64_t digest = word_at(bytes, 0);
  for (std::size_t i = 0; i + 1 < game_header_words; ++i)
    digest = std::rotl((digest ^ word_at(bytes, i)) * 0x9e3779b97f4a7c15, 29);
  set_word(bytes, game_header_words - 1, digest);
  seal_world(bytes.subspan(game_header_words * word_size));
}

reference::Game game_with_a_state() {
  reference::Game game({.world = {.gravity = {0, 980}}});
  game.world().add_state({"score", [] { return reference::Bytes(3); },
                          [](std::span<const std::byte> bytes) {
                            if (bytes.size() != 3) throw reference::BadSnapshot("the score is damaged");
                          }});
  return game;
}

// Every part of the format is in use: contacts, a sensor, a crush, AI, a free slot and queued inputs.
reference::Game busy_game() {
  using reference::Kind;
  reference::Game game = game_with_a_state();
  reference::World& world = game.world();
  world.spawn({.key = 1, .kind = Kind::Static, .box = {-50, 8, 100, 8}});
  world.spawn({.key = 2, .box = {0, 0, 8, 8}, .hp = 5, .ai = reference::Ai{.target = 4}});
  world.spawn({.key = 3, .kind = Kind::Kinematic, .box = {0, -8, 8, 8}, .velocity = {0, 60}});
  world.spawn({.key = 4, .kind = Kind::Static, .box = {4, 0, 8, 8}, .sensor = true});
  world.kill(world.spawn({.box = {30, 0, 4, 4}}));
  game.frame(reference::Milliseconds(40));
  game.submit(reference::Input::spawn({.key = 5, .box = {20, 0, 4, 4}, .hp = 1, .ai = reference::Ai{}}));
  game.submit(reference::Input::impulse(reference::Key{2}, {1, 2}));
  return game;
}

std::string as_text(const reference::Bytes& bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

void use_restored(reference::Game& game) {
  const reference::Game busy = busy_game();
  const bool differs = first_difference(busy.world(), game.world()).has_value();
  expect(differs == (busy.world().hash() != game.world().hash()), "hash-disagrees",
         "the hash and first_difference disagree on whether two worlds differ");
  for (int steps = 0; steps < 2; ++steps) game.step();
  for (const reference::BodyId id : game.world().bodies()) {
    expect(game.world().body(id).id == id, "wrong-body", "an id of a restored world gives another body");
  }
  try {
    game_with_a_state().restore(game.snapshot());
  } catch (const reference::BadSnapshot& error) {
    throw Failure("own-snapshot-refused", error.what());
  }
}

class SnapshotTarget final : public Target {
 public:
  std::vector<std::string> examples() const override { return examples_; }

  // Changes one word, so that those after it keep their places.
  std::optional<std::string> mutate(std::string_view input, Dice& dice) const override {
    // Most of the corpus is refused, and stays so whatever is changed behind its fault.
    if (dice.chance(0.3)) input = dice.among(examples_);
    const std::size_t words = input.size() / word_size;
    if (words == 0 || dice.chance(0.2)) return std::nullopt;
    std::string child(input);
    const std::span bytes = std::as_writable_bytes(std::span(child));
    const std::size_t index = dice.bits() % words;
    const std::uint64_t word = word_at(bytes, index);
    const std::uint64_t bit = std::uint64_t{1} << dice.whole(0, 63);
    set_word(bytes, index,
             dice.one_of<std::uint64_t>({0, 1, word + 1, word - 1, word ^ bit, bit, bit - 1, ~bit + 1, ~word + 1,
                                         word_at(bytes, dice.bits() % words)}));
    return child;
  }

 private:
  Outcome run(std::string_view input, Guide& guide) override {
    const std::span given = std::as_bytes(std::span(input));
    reference::Bytes bytes(given.begin(), given.end());
    const bool is_game = input.starts_with(game_opening);
    is_game ? seal_game(bytes) : seal_world(bytes);
    reference::Game game = game_with_a_state();
    const reference::Bytes before = game.snapshot();
    guide.forget_coverage();
    try {
      is_game ? game.restore(bytes) : game.world().restore(bytes);
    } catch (const reference::BadSnapshot&) {
      expect(game.snapshot() == before, "changed-by-refusal", "a snapshot was refused, but the game has changed");
      return {.status = CaseStatus::Ran};
    }
    use_restored(game);
    return {.status = CaseStatus::Exercised};
  }

  std::vector<std::string> examples_ = {as_text(busy_game().snapshot()), as_text(busy_game().world().snapshot())};
};

}  // namespace

std::unique_ptr<Target> make_snapshot_target() { return std::make_unique<SnapshotTarget>(); }

}  // namespace tickcheck::fuzz
