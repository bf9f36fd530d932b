#include "model/rect_index.hpp"

#include <span>

namespace tickcheck {

RectIndex::RectIndex(std::vector<Entry> entries) : entries_(std::move(entries)) { build(0, 0, entries_.size()); }

void RectIndex::build(std::size_t node, std::size_t begin, std::size_t end) {
  if (end - begin <= leaf_size) return;
  const std::span<Entry> part = std::span(entries_).subspan(begin, end - begin);
  Rect bounds = part.front().rect;
  Rect centres = Rect::spanning(bounds.centre(), bounds.centre());
  for (const Entry& entry : part) {
    bounds = bounds.joined(entry.rect);
    centres = centres.joined({entry.rect.centre(), entry.rect.centre()});
  }
  if (bounds_.size() <= node) bounds_.resize(node + 1);
  bounds_[node] = bounds;

  const int axis = centres.size().x >= centres.size().y ? 0 : 1;
  const std::size_t middle = (begin + end) / 2;
  std::ranges::nth_element(part, part.begin() + static_cast<std::ptrdiff_t>(middle - begin), {},
                           [axis](const Entry& entry) { return entry.rect.centre()[axis]; });
  build(2 * node + 1, begin, middle);
  build(2 * node + 2, middle, end);
}

RectIndex index_of(const std::vector<Body>& bodies) {
  std::vector<RectIndex::Entry> entries;
  entries.reserve(bodies.size());
  for (int i = 0; i < std::ssize(bodies); ++i) entries.push_back({Rect::of(bodies[i].box), i});
  return RectIndex(std::move(entries));
}

}  // namespace tickcheck
