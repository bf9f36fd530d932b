// Which bodies touch is as good as random, and a wrongly predicted branch costs more than most tests do.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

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

// A list whose length wavers from step to step should not be allocated anew at each record.
template <class Item>
void resize_with_slack(std::vector<Item>& list, std::size_t size) {
  if (size > list.capacity()) list.reserve(size + size / (list.empty() ? 16 : 2) + 32);
  list.resize(size);
}

// Fills a list with the items that pass a test. It writes each one, and counts only those.
template <class Item>
class Sieve {
 public:
  // Fewer than `room.size()` items may be kept before the last one is offered.
  explicit Sieve(std::span<Item> room) : first_(room.data()), next_(first_) {}
  // For at most so many kept items. The storage only grows.
  Sieve(std::vector<Item>& storage, std::size_t most) {
    if (storage.size() <= most) resize_with_slack(storage, most + 1);
    next_ = first_ = storage.data();
  }

  void offer(const Item& item, bool keep) {
    *next_ = item;
    next_ += static_cast<std::ptrdiff_t>(keep);
  }

  std::size_t size() const { return static_cast<std::size_t>(next_ - first_); }
  std::span<Item> kept() const { return {first_, next_}; }

 private:
  Item* first_;
  Item* next_;
};

}  // namespace tickcheck::reference::core
