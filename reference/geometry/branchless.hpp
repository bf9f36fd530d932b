// Which bodies touch is as good as random, and a wrongly predicted branch costs more than most tests do.
#pragma once

#include <algorithm>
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

// Compilers turn many a ?: into a branch.
template <class Integer>
Integer choose(bool condition, Integer if_so, Integer if_not) {
  return static_cast<Integer>(if_not ^ ((if_so ^ if_not) & -static_cast<Integer>(condition)));
}

// A list whose length wavers from step to step should not be allocated anew at each record.
template <class Item>
void reserve_with_slack(std::vector<Item>& list, std::size_t size) {
  if (size <= list.capacity()) return;
  constexpr std::size_t cheap = 65'536 / sizeof(Item);
  const std::size_t slack = list.capacity() == 0 ? size / 16 : std::max(size / 2, std::min(3 * size, cheap));
  list.reserve(size + slack + 24);
}

template <class Item>
void resize_with_slack(std::vector<Item>& list, std::size_t size) {
  reserve_with_slack(list, size);
  list.resize(size);
}

// Of storage that only grows.
template <class Item>
std::span<Item> at_least(std::vector<Item>& storage, std::size_t size) {
  if (storage.size() < size) {
    reserve_with_slack(storage, size);
    storage.resize(storage.capacity());
  }
  return {storage.data(), size};
}

// Fills a list with the items that pass a test. It writes each one, and counts only those.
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

  // For an item of several fields. To make it elsewhere and copy it at once would stall the processor.
  Item& next() { return *next_; }
  void keep_if(bool keep) { next_ += static_cast<std::ptrdiff_t>(keep); }

  std::size_t size() const { return static_cast<std::size_t>(next_ - first_); }
  std::span<Item> kept() const { return {first_, next_}; }

 private:
  Item* first_;
  Item* next_;
};

}  // namespace tickcheck::reference::core
