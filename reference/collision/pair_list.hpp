// Collects pairs from several threads, up to a budget, and puts them in order.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "world/body.hpp"
#include "world/workers.hpp"

namespace tickcheck::reference::core {

class PairList {
 public:
  // Starts again.
  void clear(const Workers& workers, std::size_t budget);
  void add(const Part& part, Couple both) { baskets_[part.worker].couples.push_back(both); }
  // Then there is no use in looking for more.
  bool is_full(const Part& part) const { return baskets_[part.worker].couples.size() > budget_; }
  // Tells whether they were within the budget; if not, it sorts nothing.
  bool sort(std::size_t movers);
  std::span<const Couple> sorted() const { return sorted_; }

 private:
  // On a cache line of its own.
  struct alignas(64) Basket {
    std::vector<Couple> couples;
  };

  template <class Visit>
  void for_each(Visit visit) const;

  std::size_t budget_ = 0;
  std::vector<Basket> baskets_;  // of each worker
  std::vector<std::uint32_t> starts_;
  std::vector<Couple> sorted_;
};

}  // namespace tickcheck::reference::core
