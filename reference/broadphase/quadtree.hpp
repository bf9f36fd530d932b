// A quadtree that divides proxies by their centres. Each node's box is fitted round what it holds, so a proxy that lies
// across a dividing line still goes down to a leaf.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "broadphase/proxy.hpp"

namespace tickcheck::reference::core {

class Quadtree {
 public:
  void build(std::span<const Proxy> proxies);

  template <class Visit>
  void query(const CoarseBox& box, Visit&& visit) const {
    search(box, 0, visit);
  }

  template <class Visit>
  void pairs_of(std::size_t entry, Visit&& visit) const {
    const Proxy& own = entries_[entry];
    search(own.box, static_cast<std::uint32_t>(entry + 1), [&](std::uint32_t id) { visit(own.id, id); });
  }

 private:
  // In depth-first order, so a search needs no stack.
  struct Quad {
    CoarseBox box;
    std::uint32_t begin = 0;  // of its entries
    std::uint32_t end = 0;
    std::uint32_t after = 0;  // the first quad that is not within it
  };

  void divide(std::uint32_t begin, std::uint32_t end);
  std::uint32_t split(std::uint32_t begin, std::uint32_t end, int axis, std::int32_t middle);

  template <class Visit>
  void search(const CoarseBox& box, std::uint32_t first_entry, Visit&& visit) const {
    for (std::uint32_t at = 0; at < quads_.size();) {
      const Quad& quad = quads_[at];
      if (quad.end <= first_entry || !quad.box.meets(box)) {
        at = quad.after;
      } else if (++at == quad.after) {
        for (std::uint32_t i = std::max(quad.begin, first_entry); i < quad.end; ++i) {
          if (entries_[i].box.meets(box)) visit(entries_[i].id);
        }
      }
    }
  }

  std::vector<Quad> quads_;
  std::vector<Proxy> entries_;
};

}  // namespace tickcheck::reference::core
