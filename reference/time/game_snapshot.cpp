#include "time/game_snapshot.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <string>

#include "snapshot/words.hpp"
#include "tickcheck/reference/limits.hpp"
#include "time/limits.hpp"

namespace tickcheck::reference {
namespace {

// The header is these 64-bit words, each with its lowest byte first. The world's bytes carry their own checksum.
namespace word {
enum Index { Magic, Version, Policy, TickHz, Due, Parts, RoundedUp, Scale, Paused, SingleSteps, Checksum, Count };
}
using GameHeader = std::array<std::uint64_t, word::Count>;

constexpr std::uint64_t game_magic = 0x656d61676b636974;  // "tickgame"
constexpr std::uint64_t game_version = 1;
constexpr std::size_t game_header_size = 8 * std::size_t{word::Count};

// Each step is a bijection, so a change to any one item changes the result.
template <typename Items>
std::uint64_t digest_of(const Items& items) {
  std::uint64_t digest = game_magic;
  for (const auto item : items) {
    const std::uint64_t value = static_cast<std::make_unsigned_t<decltype(item)>>(item);
    digest = std::rotl((digest ^ value) * 0x9e3779b97f4a7c15, 29);
  }
  return digest;
}

std::uint64_t header_checksum(const GameHeader& header) { return digest_of(std::span(header).first(word::Checksum)); }

void refuse_game_unless(bool condition, const std::string& cause) {
  if (!condition) throw BadSnapshot("the game's snapshot " + cause);
}

GameHeader read_game_header(std::span<const std::byte> bytes) {
  refuse_game_unless(bytes.size() >= game_header_size, "is cut short");
  GameHeader header{};
  core::WordReader in(bytes);
  for (std::uint64_t& value : header) value = in.word();
  refuse_game_unless(header[word::Magic] == game_magic, "does not begin as one: was it made by Game::snapshot?");
  refuse_game_unless(header[word::Version] == game_version,
                     "has version " + std::to_string(header[word::Version]) + ", and this library reads version 1");
  refuse_game_unless(header[word::Checksum] == header_checksum(header), "is damaged");
  return header;
}

}  // namespace

struct LoopCodec {
  static GameHeader write(const Loop& loop) {
    const Accumulator& time = loop.accumulator_;
    GameHeader header{game_magic, game_version, digest_of(loop.def_.policy->name())};
    header[word::TickHz] = std::bit_cast<std::uint64_t>(time.tick_hz_);
    header[word::Due] = time.due_;
    header[word::Parts] = time.parts_;
    header[word::RoundedUp] = std::bit_cast<std::uint64_t>(time.rounded_up_ns_);
    header[word::Scale] = std::bit_cast<std::uint64_t>(loop.scale_);
    header[word::Paused] = loop.paused_ ? 1 : 0;
    header[word::SingleSteps] = loop.single_steps_;
    header[word::Checksum] = header_checksum(header);
    return header;
  }

  static Accumulator read_time(const GameHeader& header) {
    const auto tick_hz = std::bit_cast<double>(header[word::TickHz]);
    refuse_game_unless(tick_hz >= limits::min_tick_hz && tick_hz <= limits::max_tick_hz, "has a bad tick rate");
    Accumulator time(tick_hz);
    time.due_ = static_cast<std::int64_t>(header[word::Due]);
    time.parts_ = static_cast<std::int64_t>(header[word::Parts]);
    time.rounded_up_ns_ = std::bit_cast<double>(header[word::RoundedUp]);
    refuse_game_unless(time.due_ >= 0 && time.due_ <= most_ticks_owed && time.parts_ >= 0 &&
                           time.parts_ < time.parts_per_tick_ && std::abs(time.rounded_up_ns_) <= 1,
                       "has a bad leftover time");
    return time;
  }

  static Loop read(const GameHeader& header, Loop loop) {
    constexpr std::uint64_t most_single_steps = 1'000'000;
    loop.accumulator_ = read_time(header);
    // What one policy owes means nothing to another.
    if (header[word::Policy] != digest_of(loop.def_.policy->name())) loop.accumulator_.clear();
    loop.scale_ = std::bit_cast<double>(header[word::Scale]);
    loop.paused_ = header[word::Paused] != 0;
    loop.single_steps_ = static_cast<std::int64_t>(header[word::SingleSteps]);
    refuse_game_unless(
        loop.scale_ >= 0 && loop.scale_ <= largest_time_scale && header[word::SingleSteps] <= most_single_steps,
        "has a bad time scale or pause");
    return loop;
  }
};

Bytes pack_game(const Loop& loop, std::span<const std::byte> world) {
  const GameHeader header = LoopCodec::write(loop);
  Bytes bytes;
  bytes.reserve(game_header_size + world.size());
  for (std::size_t at = 0; at < game_header_size; ++at) {
    bytes.push_back(static_cast<std::byte>(header[at / 8] >> (at % 8 * 8)));
  }
  bytes.insert(bytes.end(), world.begin(), world.end());
  return bytes;
}

UnpackedGame unpack_game(std::span<const std::byte> snapshot, const Loop& present) {
  Loop loop = LoopCodec::read(read_game_header(snapshot), present);
  return {std::move(loop), snapshot.subspan(game_header_size)};
}

}  // namespace tickcheck::reference
