#include "collision/detect/islands.hpp"

#include <algorithm>
#include <numeric>

#include "base/branchless.hpp"

namespace tickcheck::reference::core {
namespace {

constexpr std::size_t pairs_per_batch = 256;
constexpr std::size_t too_few_to_divide = 4096;

bool may_leave_island(const Body& a, const Body& b) {
  const bool pushes = any_of(overlap(a.box, b.box), may_push(a, b, normal_between(a.box, b.box)));
  return any_of(a.kind == Kind::Kinematic, b.kind == Kind::Kinematic, a.is_character, b.is_character,
                all_of(!a.sensor, !b.sensor, adjoin(a.box, b.box), pushes));
}

}  // namespace

void Islands::divide(const Bodies& bodies, std::span<const PairKey> pairs, std::span<const Ref> unbatched,
                     Workers& workers) {
  unbatched_ = pairs;
  batches_ = batched_ = 0;
  // With half of the movers unbatched already, batches would save less than it costs to find them.
  if (pairs.size() <= too_few_to_divide || 2 * unbatched.size() > bodies.movers.list.size()) return;
  batches_ = (pairs.size() + pairs_per_batch - 1) / pairs_per_batch;
  mark_unbatchable(bodies, pairs, workers);
  link(bodies.movers.list.size(), pairs);
  choose_batches(pairs, unbatched);
  file(pairs);
}

Islands::Batch Islands::batch(std::size_t index) const {
  const Part part{starts_[index], starts_[index + 1]};
  return {part.of(std::span(filed_)), part.of(std::span(places_))};
}

void Islands::mark_unbatchable(const Bodies& bodies, std::span<const PairKey> pairs, Workers& workers) {
  resize_with_slack(homes_, pairs.size());
  workers.share(pairs.size(), bodies_per_part, [&](const Part& part) {
    for (std::size_t i = part.begin; i < part.end; ++i)
      homes_[i] = static_cast<std::uint32_t>(may_leave_island(bodies[first_of(pairs[i])], bodies[second_of(pairs[i])]));
  });
}

// Union-find with path halving. It leaves the first body of every pair a child of its root.
void Islands::link(std::size_t movers, std::span<const PairKey> pairs) {
  resize_with_slack(parents_, movers);
  std::iota(parents_.begin(), parents_.end(), 0);
  for (const PairKey both : pairs) {
    const Ref a = root(first_of(both));
    const Ref b = root(second_of(both) < first_static ? second_of(both) : a);
    parents_[std::max(a, b)] = std::min(a, b);
  }
  for (const PairKey both : pairs) parents_[first_of(both)] = root(first_of(both));
}

// Most paths are short, and the first two steps need no branch.
Ref Islands::root(Ref ref) {
  Ref at = parents_[parents_[ref]];
  while (parents_[at] != at) at = parents_[at] = parents_[parents_[at]];
  return parents_[ref] = at;
}

// An island goes where its first pair is, so batches are of like size and their bodies near in memory.
void Islands::choose_batches(std::span<const PairKey> pairs, std::span<const Ref> unbatched) {
  const auto last = static_cast<std::uint32_t>(batches_);
  resize_with_slack(batch_of_, parents_.size());
  for (std::size_t i = pairs.size(); i-- > 0;)
    batch_of_[parents_[first_of(pairs[i])]] = static_cast<std::uint32_t>(i / pairs_per_batch);
  for (const Ref ref : unbatched) batch_of_[root(ref)] = last;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    if (homes_[i] != 0) batch_of_[parents_[first_of(pairs[i])]] = last;
  }
  for (std::size_t i = 0; i < pairs.size(); ++i) homes_[i] = batch_of_[parents_[first_of(pairs[i])]];
}

// A counting sort. Batch n is counted at n + 2 and filled through n + 1, which leaves its start at n.
void Islands::file(std::span<const PairKey> pairs) {
  resize_with_slack(starts_, batches_ + 3);
  std::ranges::fill(starts_, 0);
  for (const std::uint32_t home : homes_) ++starts_[home + 2];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  resize_with_slack(filed_, pairs.size());
  resize_with_slack(places_, pairs.size());
  std::uint32_t place = 0;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const std::uint32_t at = starts_[homes_[i] + 1]++;
    filed_[at] = pairs[i];
    places_[at] = place;
    place += static_cast<std::uint32_t>(homes_[i] != batches_);
  }
  batched_ = place;
  unbatched_ = batch(batches_).pairs;
}

}  // namespace tickcheck::reference::core
