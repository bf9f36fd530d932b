#include "collision/detect/pair_list.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "base/storage.hpp"

namespace tickcheck::reference::core {
namespace {

constexpr std::size_t fewest_runs = 16;

}  // namespace

void PairList::clear(const Workers& workers, std::size_t budget) {
  budget_ = budget;
  buckets_.resize(workers.size());
  for (Bucket& bucket : buckets_) {
    bucket.keys.clear();
    bucket.keys.reserve(64);
  }
  sorted_.clear();
}

template <class Visit>
void PairList::for_each(Visit visit) const {
  for (const Bucket& bucket : buckets_) std::ranges::for_each(bucket.keys, visit);
}

// A bucket sort by the first body, into about as many runs as there are pairs, which leaves only short runs to sort.
bool PairList::sort(std::size_t movers) {
  std::size_t count = 0;
  for (const Bucket& bucket : buckets_) count += bucket.keys.size();
  if (count > budget_) return false;
  if (count == 0) return true;
  const auto shift = std::bit_width(movers / std::max(2 * count, fewest_runs));
  const auto run_of = [shift](PairKey both) { return first_of(both) >> shift; };
  resize_with_slack(sorted_, count);
  resize_with_slack(starts_, (movers >> shift) + 2);
  std::ranges::fill(starts_, 0);
  for_each([&](PairKey both) { ++starts_[run_of(both) + 1]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for_each([&](PairKey both) { sorted_[starts_[run_of(both)]++] = both; });
  for (auto at = sorted_.begin(); (at = std::is_sorted_until(at, sorted_.end())) != sorted_.end();) {
    const std::uint32_t run = run_of(*at);
    const auto end = sorted_.begin() + starts_[run];
    std::sort(sorted_.begin() + (run == 0 ? 0 : starts_[run - 1]), end);
    at = end;
  }
  return true;
}

}  // namespace tickcheck::reference::core
