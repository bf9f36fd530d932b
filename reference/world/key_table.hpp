// From a key to a slot, by open addressing: no allocation for each body.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "tickcheck/reference/body.hpp"

namespace tickcheck::reference::core {

class KeyTable {
 public:
  std::optional<std::uint32_t> find(Key key) const;
  // The key is not 0, and not in the table.
  void insert(Key key, std::uint32_t slot);
  // The key is in the table.
  void erase(Key key);

 private:
  std::size_t home(Key key) const;
  std::size_t place(Key key) const;
  std::size_t next(std::size_t at) const { return (at + 1) & (keys_.size() - 1); }
  void grow();

  std::vector<Key> keys_;  // 0 where empty
  std::vector<std::uint32_t> slots_;
  std::size_t count_ = 0;
};

}  // namespace tickcheck::reference::core
