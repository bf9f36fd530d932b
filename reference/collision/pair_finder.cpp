#include "collision/pair_finder.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <utility>

namespace tickcheck::reference::core {
namespace {

constexpr std::size_t pairs_for_any_world = 100'000;
constexpr std::size_t pairs_per_body = 32;
constexpr Fixed too_short_to_cut = 4 * one;

bool can_stall(const Body& body) { return body.kind == Kind::Dynamic && !body.dead; }

Fixed longest_part(Vec move) { return std::max(std::abs(move[0]), std::abs(move[1])); }

// Keeps the direction. Tells whether it was longer.
bool cut_to(Vec& move, Fixed most) {
  const Fixed length = longest_part(move);
  if (length <= most) return false;
  move = {share(move[0], most, length), share(move[1], most, length)};
  return true;
}

// Cuts the longest to a quarter, unless none is long. Tells whether it did.
bool cut_shoves(std::span<Shove> shoves) {
  Fixed longest = 0;
  for (const Shove& shove : shoves) longest = std::max(longest, longest_part(shove.move));
  if (longest <= too_short_to_cut) return false;
  for (Shove& shove : shoves) cut_to(shove.move, longest / 4);
  return true;
}

// Likewise, and notes whose they were.
bool cut_moves(std::span<Body> movers, std::vector<Ref>& stalled) {
  Fixed longest = 0;
  for (const Body& body : movers) {
    if (can_stall(body)) longest = std::max(longest, longest_part(body.move));
  }
  if (longest <= too_short_to_cut) return false;
  for (Ref ref = 0; ref < movers.size(); ++ref) {
    if (can_stall(movers[ref]) && cut_to(movers[ref].move, longest / 4)) stalled.push_back(ref);
  }
  return true;
}

}  // namespace

void PairFinder::find(std::span<Shove> shoves) {
  const std::size_t bodies = state_.bodies.movers.list.size() + state_.bodies.statics.list.size();
  const std::size_t budget = pairs_for_any_world + pairs_per_body * bodies;
  measure(shoves);
  if (neighbours_.find(state_.reaches, budget)) {
    pairs_ = neighbours_.pairs();
  } else {
    find_in_violent_step(shoves, budget);
  }
  state_.pairs_stale = false;
}

void PairFinder::measure(std::span<const Shove> shoves) {
  const std::vector<Body>& movers = state_.bodies.movers.list;
  if (std::exchange(state_.reaches_stale, true)) {
    resize_with_slack(state_.reaches, movers.size());
    std::ranges::transform(movers, state_.reaches.begin(), reach_of);
  }
  for (const auto& [ref, move] : shoves)
    state_.reaches[ref] = CoarseBox::around_any(movers[ref].box.swept(move).swept(movers[ref].move));
}

// A shorter move crosses nothing that the whole one would not. Shoves go first, so that a heap stalls no bystander.
void PairFinder::find_in_violent_step(std::span<Shove> shoves, std::size_t budget) {
  stalled_.clear();
  std::vector<Body>& movers = state_.bodies.movers.list;
  for (measure(shoves); !heaps_.find(budget); measure(shoves)) {
    if (!cut_shoves(shoves) && !cut_moves(movers, stalled_)) budget = std::numeric_limits<std::size_t>::max();
  }
  pairs_ = heaps_.pairs();
  std::sort(stalled_.begin(), stalled_.end());
  stalled_.erase(std::unique(stalled_.begin(), stalled_.end()), stalled_.end());
  for (const Ref ref : stalled_) state_.emit(EventType::Stalled, movers[ref]);
}

}  // namespace tickcheck::reference::core
