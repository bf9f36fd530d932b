// Finds the proxies that meet. Every method finds the same ones, each once, in an order of its own.
#pragma once

#include <cstdint>
#include <vector>

#include "broadphase/grid.hpp"
#include "broadphase/quadtree.hpp"
#include "tickcheck/reference/world.hpp"

namespace tickcheck::reference::core {

class Index {
 public:
  // Starts again, with room for this many. Add the proxies, then build.
  void clear(std::size_t room) {
    proxies_.clear();
    if (room > proxies_.capacity()) proxies_.reserve(std::max(room, proxies_.capacity() * 2));
  }

  void add(const Proxy& proxy) { proxies_.push_back(proxy); }

  void build(Broadphase method) {
    method_ = proxies_.size() <= too_few_to_index ? Broadphase::Brute : method;
    if (method_ == Broadphase::Grid) grid_.build(proxies_);
    if (method_ == Broadphase::Quadtree) quadtree_.build(proxies_);
  }

  // Calls visit(id).
  template <class Visit>
  void query(const CoarseBox& box, Visit&& visit) const {
    if (method_ == Broadphase::Grid) return grid_.query(box, visit);
    if (method_ == Broadphase::Quadtree) return quadtree_.query(box, visit);
    for (const Proxy& proxy : proxies_) {
      if (proxy.box.meets(box)) visit(proxy.id);
    }
  }

  // Calls visit(id, id), and gives up soon after `stop` is set.
  template <class Visit>
  void pairs(Visit&& visit, const bool& stop) const {
    if (method_ == Broadphase::Grid) return grid_.pairs(visit, stop);
    if (method_ == Broadphase::Quadtree) return quadtree_.pairs(visit, stop);
    for (std::size_t i = 0; i < proxies_.size() && !stop; ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        if (proxies_[i].box.meets(proxies_[j].box)) visit(proxies_[j].id, proxies_[i].id);
      }
    }
  }

 private:
  static constexpr std::size_t too_few_to_index = 6;

  Broadphase method_ = Broadphase::Brute;
  std::vector<Proxy> proxies_;
  Grid grid_;
  Quadtree quadtree_;
};

}  // namespace tickcheck::reference::core
