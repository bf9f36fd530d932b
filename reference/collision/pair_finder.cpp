#include "collision/pair_finder.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <numeric>

namespace tickcheck::reference::core {
namespace {

constexpr std::size_t pairs_for_any_world = 100'000;
constexpr std::size_t pairs_per_body = 32;
constexpr Ref heap_neighbours = 4;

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

void PairFinder::find(State& state, Space& space, std::span<Shove> shoves) {
  const std::size_t movers = state.bodies.movers.list.size();
  budget_ = pairs_for_any_world + pairs_per_body * (movers + state.bodies.statics.list.size());
  thin_out_heaps_ = false;
  if (!gather(state, space, shoves)) gather_violent(state, space, shoves);
  sort(movers);
  state.pairs_stale = false;
}

bool PairFinder::gather(State& state, Space& space, std::span<const Shove> shoves) {
  found_.clear();
  over_budget_ = false;
  measure(state, shoves);
  const Bodies& bodies = state.bodies;
  index_.pairs([&](Ref a, Ref b) { consider(bodies, a, b); }, over_budget_);
  if (bodies.statics.list.empty()) return !over_budget_;
  const Index& statics = space.statics(state);
  for (Ref ref = 0; ref < reaches_.size() && !over_budget_; ++ref) {
    statics.query(reaches_[ref], [&](Ref wall) { consider(bodies, ref, wall); });
  }
  return !over_budget_;
}

// Indexes only the movers that some mover's layers can meet: a swarm of bullets costs nothing here.
void PairFinder::measure(const State& state, std::span<const Shove> shoves) {
  const std::vector<Body>& movers = state.bodies.movers.list;
  reaches_.resize(movers.size());
  Body anyone{.layer = 0, .mask = 0};
  for (std::size_t i = 0; i < movers.size(); ++i) {
    reaches_[i] = CoarseBox::around(movers[i].box.swept(movers[i].move));
    anyone.layer |= movers[i].layer;
    anyone.mask |= movers[i].mask;
  }
  for (const auto& [ref, move] : shoves)
    reaches_[ref] = CoarseBox::around(movers[ref].box.swept(move).swept(movers[ref].move));
  index_.clear(movers.size());
  for (Ref ref = 0; ref < movers.size(); ++ref) {
    if (layers_meet(movers[ref], anyone)) index_.add({reaches_[ref], ref});
  }
  index_.build(state.def.broadphase);
}

void PairFinder::consider(const Bodies& bodies, Ref a, Ref b) {
  const Body& first = bodies[a];
  const Body& second = bodies[b];
  if (!layers_meet(first, second) || first.dead || second.dead) return;
  if (!first.sensor && !second.sensor) {
    if (first.kind != Kind::Dynamic && second.kind != Kind::Dynamic) return;
    const bool far_in_order = std::max(a, b) - std::min(a, b) > heap_neighbours;
    if (thin_out_heaps_ && first.kind == second.kind && far_in_order && overlap(first.box, second.box)) return;
  }
  found_.push_back(couple(a, b));
  over_budget_ = found_.size() > budget_;
}

// Both remedies are safe. Bodies heaped on one spot overlap already, and a chain through them is enough to part them;
// and a shorter move crosses nothing that the whole one would not.
void PairFinder::gather_violent(State& state, Space& space, std::span<Shove> shoves) {
  thin_out_heaps_ = true;
  stalled_.clear();
  std::vector<Body>& movers = state.bodies.movers.list;
  for (Fixed most = longest_move(state, shoves); !gather(state, space, shoves);) {
    if (most <= 4 * one) {
      budget_ = std::numeric_limits<std::size_t>::max();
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
  for (const Ref ref : stalled_) state.emit(EventType::Stalled, movers[ref]);
}

// Counts by the first body, which leaves only short runs to sort.
void PairFinder::sort(std::size_t movers) {
  sorted_.resize(found_.size());
  if (found_.empty()) return;
  starts_.assign(movers + 1, 0);
  for (const Couple both : found_) ++starts_[first_of(both) + 1];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (const Couple both : found_) sorted_[starts_[first_of(both)]++] = both;
  for (auto run = sorted_.begin(); run != sorted_.end();) {
    const auto end = sorted_.begin() + starts_[first_of(*run)];
    if (!std::is_sorted(run, end)) std::sort(run, end);
    run = end;
  }
}

}  // namespace tickcheck::reference::core
