// For the loops over all pairs in the broadphase, the contact graph and the sweep. Which bodies touch is as good as
// random, so branches there are often mispredicted. Use plain && and ?: anywhere else.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/storage.hpp"

namespace tickcheck::reference::core {

// Unlike && and ||, these leave one branch for the caller, or none.
template <class... Conditions>
bool all_of(Conditions... conditions) {
  return (static_cast<unsigned>(conditions) & ...) != 0;
}

template <class... Conditions>
bool any_of(Conditions... conditions) {
  return (static_cast<unsigned>(conditions) | ...) != 0;
}

// Compilers turn many a ?: into a branch.
template <class Integer>
Integer choose(bool condition, Integer if_so, Integer if_not) {
  return static_cast<Integer>(if_not ^ ((if_so ^ if_not) & -static_cast<Integer>(condition)));
}

// Stream compaction: fills a list with the items that pass a test, by writing every item and counting only those.
template <class Item>
class Sieve {
 public:
  // Fewer than `room.size()` items may be kept before the last one is offered.
  explicit Sieve(std::span<Item> room) : first_(room.data()), next_(first_) {}
  // For at most so many kept items.
  Sieve(std::vector<Item>& storage, std::size_t most) : Sieve(at_least(storage, most + 1)) {}

  void offer(const Item& item, bool keep) {
    next() = item;
    keep_if(keep);
  }

  // Fill this in and call keep_if: quicker than offer() for an item of several fields.
  Item& next() { return *next_; }
  void keep_if(bool keep) { next_ += static_cast<std::ptrdiff_t>(keep); }

  std::size_t size() const { return static_cast<std::size_t>(next_ - first_); }
  std::span<Item> kept() const { return {first_, next_}; }

 private:
  Item* first_;
  Item* next_;
};

}  // namespace tickcheck::reference::core
