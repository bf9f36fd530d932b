// Finds the rectangles that touch a given one, in logarithmic time.
#pragma once

#include <vector>

#include "model/rect.hpp"

namespace tickcheck {

class RectIndex {
 public:
  struct Entry {
    Rect rect;
    int value = 0;
  };

  RectIndex() = default;
  explicit RectIndex(std::vector<Entry> entries);

  // Calls visit(value) for each entry that touches or overlaps `area`.
  template <typename Visit>
  void for_each_touching(const Rect& area, Visit&& visit) const {
    search(0, 0, entries_.size(), area, visit);
  }

 private:
  static constexpr std::size_t leaf_size = 16;

  void build(std::size_t node, std::size_t begin, std::size_t end);

  template <typename Visit>
  void search(std::size_t node, std::size_t begin, std::size_t end, const Rect& area, Visit& visit) const {
    if (end - begin <= leaf_size) {
      for (std::size_t i = begin; i < end; ++i) {
        if (entries_[i].rect.touches(area)) visit(entries_[i].value);
      }
    } else if (bounds_[node].touches(area)) {
      const std::size_t middle = (begin + end) / 2;
      search(2 * node + 1, begin, middle, area, visit);
      search(2 * node + 2, middle, end, area, visit);
    }
  }

  std::vector<Entry> entries_;
  std::vector<Rect> bounds_;  // of the inner nodes of a binary tree that halves entries_
};

// Of the bodies' boxes. The values are their places in the list.
RectIndex index_of(const std::vector<Body>& bodies);

}  // namespace tickcheck
