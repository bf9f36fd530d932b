// Collects pairs from several threads, up to a budget, and puts them in order.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/workers.hpp"
#include "world/body.hpp"

namespace tickcheck::reference::core {

class PairList {
 public:
  void clear(const Workers& workers, std::size_t budget);
  void add(const Part& part, PairKey both) { buckets_[part.worker].keys.push_back(both); }
  // Whether this thread alone has exceeded the budget, so that it may stop searching.
  bool is_full(const Part& part) const { return buckets_[part.worker].keys.size() > budget_; }
  // Tells whether they were within the budget; if not, it sorts nothing.
  bool sort(std::size_t movers);
  std::span<const PairKey> sorted() const { return sorted_; }

 private:
  // On a cache line of its own.
  struct alignas(64) Bucket {
    std::vector<PairKey> keys;
  };

  template <class Visit>
  void for_each(Visit visit) const;

  std::size_t budget_ = 0;
  std::vector<Bucket> buckets_;  // of each worker
  std::vector<std::uint32_t> starts_;
  std::vector<PairKey> sorted_;
};

}  // namespace tickcheck::reference::core
