#include "broadphase/quadtree.hpp"

#include <algorithm>
#include <numeric>

namespace tickcheck::reference::core {
namespace {

constexpr std::uint32_t leaf_size = 6;

std::int32_t centre_of(const CoarseBox& box, int axis) { return std::midpoint(box.min[axis], box.max[axis]); }

}  // namespace

void Quadtree::build(std::span<const Proxy> proxies) {
  entries_.assign(proxies.begin(), proxies.end());
  quads_.clear();
  divide(0, static_cast<std::uint32_t>(entries_.size()));
}

// The spread of the centres halves at each level, so this goes at most 31 deep.
void Quadtree::divide(std::uint32_t begin, std::uint32_t end) {
  if (begin == end) return;
  CoarseBox bounds;
  CoarseBox centres;
  for (std::uint32_t i = begin; i < end; ++i) {
    const std::array centre{centre_of(entries_[i].box, 0), centre_of(entries_[i].box, 1)};
    bounds.include(entries_[i].box);
    centres.include({centre, centre});
  }
  const std::size_t index = quads_.size();
  quads_.push_back({bounds, begin, end});
  if (end - begin > leaf_size && centres.min != centres.max) {
    const std::uint32_t lower = split(begin, end, 1, centre_of(centres, 1));
    const std::array cuts{begin, split(begin, lower, 0, centre_of(centres, 0)), lower,
                          split(lower, end, 0, centre_of(centres, 0)), end};
    for (int quadrant = 0; quadrant < 4; ++quadrant) divide(cuts[quadrant], cuts[quadrant + 1]);
  }
  quads_[index].after = static_cast<std::uint32_t>(quads_.size());
}

std::uint32_t Quadtree::split(std::uint32_t begin, std::uint32_t end, int axis, std::int32_t middle) {
  const auto before = [&](const Proxy& proxy) { return centre_of(proxy.box, axis) <= middle; };
  return static_cast<std::uint32_t>(std::partition(entries_.begin() + begin, entries_.begin() + end, before) -
                                    entries_.begin());
}

}  // namespace tickcheck::reference::core
