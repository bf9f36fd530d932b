#include "world/key_table.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace tickcheck::reference::core {

std::optional<std::uint32_t> KeyTable::find(Key key) const {
  if (key == 0 || count_ == 0) return std::nullopt;
  const std::size_t at = place(key);
  return keys_[at] == key ? std::optional(slots_[at]) : std::nullopt;
}

void KeyTable::insert(Key key, std::uint32_t slot) {
  if (4 * (count_ + 1) > 3 * keys_.size()) grow();
  const std::size_t at = place(key);
  keys_[at] = key;
  slots_[at] = slot;
  ++count_;
}

// Later keys of the same run move back into the hole, so that no search ends early.
void KeyTable::erase(Key key) {
  const std::size_t mask = keys_.size() - 1;
  std::size_t hole = place(key);
  for (std::size_t at = next(hole); keys_[at] != 0; at = next(at)) {
    if (((at - home(keys_[at])) & mask) < ((at - hole) & mask)) continue;
    keys_[hole] = keys_[at];
    slots_[hole] = slots_[at];
    hole = at;
  }
  keys_[hole] = 0;
  --count_;
}

// Keys often count up, and are used in that order, so each four of them stay side by side.
std::size_t KeyTable::home(Key key) const {
  const auto bits = static_cast<std::uint64_t>(key);
  return ((bits / 4 * 0x9E3779B97F4A7C15U) >> (64 - std::countr_zero(keys_.size()))) ^ (bits % 4);
}

std::size_t KeyTable::place(Key key) const {
  std::size_t at = home(key);
  while (keys_[at] != 0 && keys_[at] != key) at = next(at);
  return at;
}

void KeyTable::grow() {
  KeyTable larger;
  larger.keys_.resize(std::max<std::size_t>(32, 2 * keys_.size()));
  larger.slots_.resize(larger.keys_.size());
  for (std::size_t at = 0; at < keys_.size(); ++at) {
    if (keys_[at] != 0) larger.insert(keys_[at], slots_[at]);
  }
  *this = std::move(larger);
}

}  // namespace tickcheck::reference::core
