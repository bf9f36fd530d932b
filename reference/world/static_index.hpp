// An index of the statics, at a cost that follows what changed. Those that have come or moved since it was last built
// whole are in a second, small index. A removal changes nothing: the dead stay in, and callers pass over them.
#pragma once

#include "broadphase/index.hpp"
#include "world/bodies.hpp"

namespace tickcheck::reference::core {

class StaticIndex {
 public:
  void update(Bodies& bodies, Broadphase method);

  // Of each static, in their order.
  std::span<const CoarseBox> boxes() const { return boxes_; }

  // Calls visit(place).
  template <class Visit>
  void query(const CoarseBox& box, Visit&& visit) const {
    if (recent_.empty()) return settled_index_.query(box, visit);
    settled_index_.query(box, [&](std::uint32_t place) {
      if (!is_recent_[place]) visit(place);
    });
    recent_index_.query(box, [&](std::uint32_t index) { visit(recent_[index]); });
  }

 private:
  void build_whole(const BodyList& statics, Broadphase method);
  bool follow_changes(const BodyList& statics, std::span<const std::uint32_t> places);

  std::vector<CoarseBox> boxes_;
  Index settled_index_;
  std::vector<std::uint32_t> recent_;
  std::vector<bool> is_recent_;
  std::vector<CoarseBox> recent_boxes_;
  Index recent_index_;
  std::size_t spent_ = 0;  // how many boxes the small index has taken, over all its builds
};

}  // namespace tickcheck::reference::core
