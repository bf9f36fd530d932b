// An array that never changes. A changed copy shares all but the changed leaves with it, and the paths to those.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace tickcheck::reference::core {

template <class Item>
class PersistentArray {
 public:
  using Places = std::span<const std::uint32_t>;

  std::size_t size() const { return size_; }

  const Item& operator[](std::size_t place) const {
    const Node* node = root_.get();
    for (std::size_t width = root_width; width > leaf_width; width /= fanout)
      node = node->children[place % width / (width / fanout)].get();
    return node->items[place % leaf_width];
  }

  // A copy of the given size, with item_at(place) at each of the places, which are in order. Any place past this
  // array's end must be among them.
  template <class ItemAt>
  PersistentArray with(std::size_t size, Places places, const ItemAt& item_at) const {
    PersistentArray copy;
    copy.size_ = size;
    copy.root_ = rewritten(root_, 0, root_width, size, places, item_at);
    return copy;
  }

  // Visits the places that both arrays have, but do not share.
  template <class Visit>
  void for_each_unshared(const PersistentArray& other, const Visit& visit) const {
    compare(root_.get(), other.root_.get(), 0, root_width, std::min(size_, other.size_), visit);
  }

 private:
  static constexpr std::size_t leaf_width = 8;
  static constexpr std::size_t fanout = 16;
  static constexpr std::size_t root_width = std::size_t{1} << 31;

  // A leaf has items, and any other node has children.
  struct Node {
    std::vector<Item> items;
    std::vector<std::shared_ptr<const Node>> children;
  };

  template <class ItemAt>
  static std::shared_ptr<const Node> rewritten(const std::shared_ptr<const Node>& old, std::size_t first,
                                               std::size_t width, std::size_t size, Places places,
                                               const ItemAt& item_at) {
    if (first >= size) return nullptr;
    if (places.empty()) return old;
    auto node = std::make_shared<Node>();
    const std::size_t count = std::min(width, size - first);
    if (width == leaf_width) {
      node->items.reserve(count);
      for (std::size_t place = first; place < first + count; ++place) node->items.push_back(item_at(place));
      return node;
    }
    if (old) node->children = old->children;
    const std::size_t part = width / fanout;
    node->children.resize((count + part - 1) / part);
    for (std::shared_ptr<const Node>& child : node->children) {
      const auto inside = static_cast<std::size_t>(std::ranges::lower_bound(places, first + part) - places.begin());
      if (inside > 0) child = rewritten(child, first, part, size, places.first(inside), item_at);
      places = places.subspan(inside);
      first += part;
    }
    return node;
  }

  template <class Visit>
  static void compare(const Node* a, const Node* b, std::size_t first, std::size_t width, std::size_t size,
                      const Visit& visit) {
    if (a == b) return;
    const std::size_t part = width == leaf_width ? 1 : width / fanout;
    for (std::size_t i = 0; i * part < width && first + i * part < size; ++i) {
      if (part == 1) {
        visit(first + i);
      } else {
        compare(a->children[i].get(), b->children[i].get(), first + i * part, part, size, visit);
      }
    }
  }

  std::size_t size_ = 0;
  std::shared_ptr<const Node> root_;
};

}  // namespace tickcheck::reference::core
