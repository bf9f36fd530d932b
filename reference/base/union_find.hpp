#pragma once

#include <cstdint>

namespace tickcheck::reference::core {

// The root of an item's tree, with path halving. parent_of(item) gives a reference to its parent, and a root is its
// own. Most paths are short, and the first two steps need no branch.
template <class ParentOf>
std::uint32_t find_root(std::uint32_t item, ParentOf parent_of) {
  std::uint32_t at = parent_of(parent_of(item));
  while (parent_of(at) != at) at = parent_of(at) = parent_of(parent_of(at));
  return parent_of(item) = at;
}

}  // namespace tickcheck::reference::core
