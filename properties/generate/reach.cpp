#include "generate/reach.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

namespace tickcheck {
namespace {

using enum Enlargement::Way;

// The ways that cost little come more often.
constexpr std::array turns{Walls, Rest,   Movers, Tiles, Inputs, Walls, Rally, Churn, Walls, Rest,
                           Tiles, Volley, Inputs, Walls, Rest,   Tiles, Churn, Rest,  Walls, Rally};

// A round of turns begins each time the run has grown fourfold, at a size of the number of cases so far.
constexpr std::int64_t first_round = 64;
constexpr int largest_size = 65'536;
// A trace lists every mover in every tick.
constexpr int most_movers = 16'384;

constexpr std::int64_t cases_a_turn = 32;
// Once its round is over, a size would cost too much to go on with.
constexpr std::int64_t cases_a_later_turn = 256;
constexpr int later_size = 256;

}  // namespace

std::optional<Enlargement> enlargement_of(const CaseSource& source) {
  if (source.base != nullptr || source.index < first_round || source.reach < 1) return std::nullopt;
  std::int64_t round_start = first_round;
  while (round_start <= source.index / 4) round_start *= 4;
  const std::int64_t since = source.index - round_start;
  const bool is_in_round = since < cases_a_turn * std::ssize(turns);
  const std::int64_t spacing = is_in_round ? cases_a_turn : cases_a_later_turn;
  if (since % spacing != 0) return std::nullopt;
  const Enlargement::Way way = turns[since / spacing % std::ssize(turns)];
  const int largest = way == Movers || way == Volley || way == Churn ? most_movers : largest_size;
  const int size = is_in_round ? static_cast<int>(std::min<std::int64_t>(round_start, largest)) : later_size;
  return Enlargement{way, std::min(size, source.reach)};
}

}  // namespace tickcheck
