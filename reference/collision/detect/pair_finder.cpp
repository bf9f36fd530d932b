#include "collision/detect/pair_finder.hpp"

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

// Shortens a move to `most` on its longer axis, and keeps its direction. Tells whether it was longer.
bool cut_to(Vec& move, Fixed most) {
  const Fixed length = longest_part(move);
  if (length <= most) return false;
  move = {share(move[0], most, length), share(move[1], most, length)};
  return true;
}

// Caps all corrections at a quarter of the longest. Tells whether any was long enough for that.
bool cut_corrections(std::span<Correction> corrections) {
  Fixed longest = 0;
  for (const Correction& correction : corrections) longest = std::max(longest, longest_part(correction.move));
  if (longest <= too_short_to_cut) return false;
  for (Correction& correction : corrections) cut_to(correction.move, longest / 4);
  return true;
}

// Likewise for the moves of dynamic bodies, and lists those whose move was cut.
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

void PairFinder::find(std::span<Correction> corrections) {
  const std::size_t bodies = state_.bodies.movers.count() + state_.bodies.statics.count();
  const std::size_t budget = pairs_for_any_world + pairs_per_body * bodies;
  measure(corrections);
  if (neighbours_.find(state_.swept_bounds, budget)) {
    pairs_ = neighbours_.pairs();
  } else {
    find_within_budget(corrections, budget);
  }
  state_.pairs_stale = false;
}

void PairFinder::measure(std::span<const Correction> corrections) {
  const std::vector<Body>& movers = state_.bodies.movers.list;
  if (std::exchange(state_.swept_bounds_stale, true)) {
    resize_with_slack(state_.swept_bounds, movers.size());
    std::ranges::transform(movers, state_.swept_bounds.begin(), swept_bounds_of);
  }
  TICKCHECK_ASSERT(std::ranges::equal(movers, state_.swept_bounds, {}, swept_bounds_of));
  const auto widen = [&](Ref ref, Vec correction) {
    const Controller& controller = state_.bodies.controller(movers[ref]);
    const Fixed reach = controller.reach();
    const Aabb path = movers[ref].box.swept(correction).swept(movers[ref].move).swept(controller.postponed);
    state_.swept_bounds[ref] = CoarseBox::around_any(path.swept({reach, reach}).swept({-reach, -reach}));
  };
  for (Ref ref = 0; state_.any_character && ref < movers.size(); ++ref) {
    if (movers[ref].is_character) widen(ref, {});
  }
  for (const auto& [ref, move] : corrections) widen(ref, move);
}

// A shorter move crosses nothing that the whole one would not. Corrections are cut first, so that
// bodies spawned on one spot do not stall others far away.
void PairFinder::find_within_budget(std::span<Correction> corrections, std::size_t budget) {
  stalled_.clear();
  std::vector<Body>& movers = state_.bodies.movers.list;
  for (measure(corrections); !stacks_.find(budget); measure(corrections)) {
    if (!cut_corrections(corrections) && !cut_moves(movers, stalled_)) budget = std::numeric_limits<std::size_t>::max();
  }
  pairs_ = stacks_.pairs();
  std::sort(stalled_.begin(), stalled_.end());
  stalled_.erase(std::unique(stalled_.begin(), stalled_.end()), stalled_.end());
  for (const Ref ref : stalled_) state_.emit(EventType::Stalled, movers[ref]);
}

}  // namespace tickcheck::reference::core
