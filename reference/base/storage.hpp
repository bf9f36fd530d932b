// Lists that keep their memory from step to step, so that a steady step allocates nothing.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace tickcheck::reference::core {

// Reserves some more than is asked, or a list would be allocated anew each time that it grew a little.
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

// The first `size` items of the storage, which grows if need be and never shrinks.
template <class Item>
std::span<Item> at_least(std::vector<Item>& storage, std::size_t size) {
  if (storage.size() < size) {
    reserve_with_slack(storage, size);
    storage.resize(storage.capacity());
  }
  return {storage.data(), size};
}

}  // namespace tickcheck::reference::core
