#include "collision/pair_finder.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>

namespace tickcheck::reference::core {
namespace {

constexpr std::size_t pairs_for_any_world = 100'000;
constexpr std::size_t pairs_per_body = 32;

bool can_stall(const Body& body) { return body.kind == Kind::Dynamic && !body.dead; }

Fixed longest_part(Vec move) { return std::max(std::abs(move[0]), std::abs(move[1])); }

// Keeps the direction. Tells whether it was longer.
bool cut_to(Vec& move, Fixed most) {
  const Fixed length = longest_part(move);
  if (length <= most) return false;
  move = {share(move[0], most, length), share(move[1], most, length)};
  return true;
}

Fixed longest_move(const State& state, std::span<const Shove> shoves) {
  Fixed longest = 0;
  for (const Shove& shove : shoves) longest = std::max(longest, longest_part(shove.move));
  for (const Body& body : state.bodies.movers.list) {
    if (can_stall(body)) longest = std::max(longest, longest_part(body.move));
  }
  return longest;
}

}  // namespace

void PairFinder::find(std::span<Shove> shoves) {
  const std::size_t bodies = state_.bodies.movers.list.size() + state_.bodies.statics.list.size();
  const std::size_t budget = pairs_for_any_world + pairs_per_body * bodies;
  if (!gather(shoves, {budget})) gather_violent(shoves, budget);
  state_.pairs_stale = false;
}

bool PairFinder::gather(std::span<const Shove> shoves, const Neighbours::Search& search) {
  const std::vector<Body>& movers = state_.bodies.movers.list;
  resize_with_slack(reaches_, movers.size());
  workers_.share(movers.size(), bodies_per_part, [&](const Part& part) {
    for (std::size_t i = part.begin; i < part.end; ++i)
      reaches_[i] = CoarseBox::around(movers[i].box.swept(movers[i].move));
  });
  for (const auto& [ref, move] : shoves)
    reaches_[ref] = CoarseBox::around(movers[ref].box.swept(move).swept(movers[ref].move));
  return neighbours_.find(reaches_, search);
}

// Both remedies are safe. Bodies heaped on one spot overlap already, and a chain through them is enough to part them;
// and a shorter move crosses nothing that the whole one would not.
void PairFinder::gather_violent(std::span<Shove> shoves, std::size_t budget) {
  stalled_.clear();
  std::vector<Body>& movers = state_.bodies.movers.list;
  for (Fixed most = longest_move(state_, shoves); !gather(shoves, {budget, true});) {
    if (most <= 4 * one) {
      budget = std::numeric_limits<std::size_t>::max();
      continue;
    }
    most /= 4;
    for (Shove& shove : shoves) cut_to(shove.move, most);
    for (Ref ref = 0; ref < movers.size(); ++ref) {
      if (can_stall(movers[ref]) && cut_to(movers[ref].move, most)) stalled_.push_back(ref);
    }
  }
  std::sort(stalled_.begin(), stalled_.end());
  stalled_.erase(std::unique(stalled_.begin(), stalled_.end()), stalled_.end());
  for (const Ref ref : stalled_) state_.emit(EventType::Stalled, movers[ref]);
}

}  // namespace tickcheck::reference::core
