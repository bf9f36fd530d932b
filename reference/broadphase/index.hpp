// Finds the boxes that meet, by their places in a list. Every method finds the same ones, each once, in its own order.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "broadphase/grid.hpp"
#include "broadphase/quadtree.hpp"
#include "tickcheck/reference/world.hpp"

namespace tickcheck::reference::core {

class Index {
 public:
  // Leaves out the empty boxes.
  void build(std::span<const CoarseBox> boxes, Broadphase method) {
    method_ = method == Broadphase::Grid && boxes.size() <= too_few_for_a_grid ? Broadphase::Brute : method;
    if (method_ == Broadphase::Grid) return grid_.build(boxes);
    proxies_.clear();
    if (proxies_.capacity() < boxes.size()) proxies_.reserve(std::max(2 * boxes.size(), too_few_for_a_grid));
    for (std::uint32_t id = 0; id < boxes.size(); ++id) {
      if (!boxes[id].empty()) proxies_.push_back({boxes[id], id});
    }
    if (method_ == Broadphase::Quadtree) quadtree_.build(proxies_);
  }

  std::size_t size() const { return method_ == Broadphase::Grid ? grid_.size() : proxies_.size(); }

  // Calls visit(id).
  template <class Visit>
  void query(const CoarseBox& box, Visit&& visit) const {
    if (method_ == Broadphase::Grid) return grid_.query(box, visit);
    if (method_ == Broadphase::Quadtree) return quadtree_.query(box, visit);
    for (const Proxy& proxy : proxies_) {
      if (proxy.box.meets(box)) visit(proxy.id);
    }
  }

  // For two queries that are to come.
  [[gnu::always_inline]] void prefetch(const CoarseBox& sooner, const CoarseBox& later) const {
    if (method_ == Broadphase::Grid) grid_.prefetch(sooner, later);
  }

  // Calls visit(id, id). Each pair belongs to just one entry, from 0 to size().
  template <class Visit>
  void pairs_of(std::size_t entry, Visit&& visit) const {
    if (method_ == Broadphase::Grid) return grid_.pairs_of(entry, visit);
    if (method_ == Broadphase::Quadtree) return quadtree_.pairs_of(entry, visit);
    const Proxy own = proxies_[entry];
    for (const Proxy& other : std::span(proxies_).subspan(entry + 1)) {
      if (own.box.meets(other.box)) visit(own.id, other.id);
    }
  }

 private:
  static constexpr std::size_t too_few_for_a_grid = 24;

  Broadphase method_ = Broadphase::Brute;
  std::vector<Proxy> proxies_;
  Grid grid_;
  Quadtree quadtree_;
};

}  // namespace tickcheck::reference::core
