#include "collision/detect/islands.hpp"

#include <algorithm>
#include <numeric>

#include "base/branchless.hpp"
#include "base/union_find.hpp"
#include "base/workers.hpp"

namespace tickcheck::reference::core {
namespace {

constexpr std::size_t pairs_per_batch = 512;
constexpr std::size_t too_few_for_batches = 4096;

// Where pairs outnumber movers and many push, most are in one island. A sample is enough to tell.
bool is_one_crowd(const Bodies& bodies, std::span<const PairKey> pairs) {
  constexpr std::size_t stride = 32;
  if (pairs.size() <= std::max(bodies.movers.list.size(), stride)) return false;
  std::size_t pushing = 0;
  for (std::size_t i = 0; i < pairs.size(); i += stride)
    pushing += need_of_solver(bodies[first_of(pairs[i])], bodies[second_of(pairs[i])]) == Need::WholeWorld ? stride : 0;
  return pushing > pairs.size() / 8;
}

}  // namespace

Need need_of_solver(const Body& a, const Body& b) {
  const bool pushes = any_of(overlap(a.box, b.box), may_push(a, b, normal_between(a.box, b.box)));
  const bool may_leave = any_of(a.kind == Kind::Kinematic, b.kind == Kind::Kinematic, a.is_character, b.is_character,
                                all_of(!a.sensor, !b.sensor, adjoin(a.box, b.box), pushes));
  return may_leave ? Need::WholeWorld : Need::Solver;
}

// A kinematic's push can reach any island. A small world is therefore kept whole for it, and is solved only once.
bool Islands::is_worth_dividing(const State& state, std::span<const PairKey> pairs, std::span<const Ref> unbatched) {
  const bool is_small = pairs.size() <= too_few_for_batches;
  if (is_small && (state.any_kinematic || state.def.collision != Collision::Swept)) return false;
  return 2 * unbatched.size() <= state.bodies.movers.list.size() && !is_one_crowd(state.bodies, pairs);
}

void Islands::keep_whole(std::span<const PairKey> pairs) {
  unbatched_ = {pairs};
  batches_ = 0;
  is_whole_ = true;
}

void Islands::divide(std::size_t movers, std::span<const PairKey> pairs, std::span<const Need> needs,
                     std::span<const Ref> unbatched) {
  unbatched_ = {};
  batches_ = 0;
  is_whole_ = false;
  all_calm_ = unbatched.empty() && std::ranges::all_of(needs, [](Need need) { return need == Need::Nothing; });
  if (all_calm_) return;
  if (pairs.size() > too_few_for_batches) batches_ = (pairs.size() + pairs_per_batch - 1) / pairs_per_batch;
  link(movers, pairs);
  choose_homes(pairs, needs, unbatched);
  file(pairs);
  unbatched_ = home(unbatched_home);
}

Islands::Batch Islands::home(std::size_t index) const {
  const Part part{starts_[index], starts_[index + 1]};
  return {part.of(std::span(filed_)), part.of(std::span(places_))};
}

void Islands::link(std::size_t movers, std::span<const PairKey> pairs) {
  resize_with_slack(parents_, movers);
  std::iota(parents_.begin(), parents_.end(), 0);
  for (const PairKey both : pairs) {
    if (second_of(both) >= first_static) continue;
    const Ref a = root(first_of(both));
    const Ref b = root(second_of(both));
    parents_[std::max(a, b)] = std::min(a, b);
  }
}

Ref Islands::root(Ref ref) {
  return find_root(ref, [this](Ref at) -> Ref& { return parents_[at]; });
}

// An island goes where its last pair in need is, so batches are of like size and their bodies near in memory.
void Islands::choose_homes(std::span<const PairKey> pairs, std::span<const Need> needs,
                           std::span<const Ref> unbatched) {
  resize_with_slack(homes_, pairs.size());
  resize_with_slack(unbatched_roots_, unbatched.size());
  std::ranges::transform(pairs, homes_.begin(), [this](PairKey both) { return root(first_of(both)); });
  std::ranges::transform(unbatched, unbatched_roots_.begin(), [this](Ref ref) { return root(ref); });
  const std::span<std::uint32_t> home_of_root = parents_;
  for (const Ref root : homes_) home_of_root[root] = calm_home;
  for (const Ref root : unbatched_roots_) home_of_root[root] = unbatched_home;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    if (needs[i] == Need::Nothing) continue;
    std::uint32_t& home = home_of_root[homes_[i]];
    const bool is_batched = needs[i] == Need::Solver && batches_ > 0 && home != unbatched_home;
    home = is_batched ? first_batch_home + static_cast<std::uint32_t>(i / pairs_per_batch) : unbatched_home;
  }
  for (std::uint32_t& home : homes_) home = home_of_root[home];
}

// A counting sort of the pairs that are not calm. Home n is counted at n + 2 and filled through n + 1, which leaves its
// start at n.
void Islands::file(std::span<const PairKey> pairs) {
  resize_with_slack(starts_, first_batch_home + batches_ + 2);
  std::ranges::fill(starts_, 0);
  Sieve busy(busy_storage_, pairs.size());
  for (std::uint32_t place = 0; place < pairs.size(); ++place) busy.offer(place, homes_[place] != calm_home);
  for (const std::uint32_t place : busy.kept()) ++starts_[homes_[place] + 2];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  resize_with_slack(filed_, busy.size());
  resize_with_slack(places_, busy.size());
  for (const std::uint32_t place : busy.kept()) {
    const std::uint32_t at = starts_[homes_[place] + 1]++;
    filed_[at] = pairs[place];
    places_[at] = place;
  }
}

}  // namespace tickcheck::reference::core
