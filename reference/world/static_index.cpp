#include "world/static_index.hpp"

namespace tickcheck::reference::core {

// All is built anew once the small index has cost as much as that would.
void StaticIndex::update(Bodies& bodies, Broadphase method) {
  DirtySet& changed = bodies.unindexed;
  if (changed.is_empty()) return;
  if (changed.is_all() || spent_ > bodies.statics.list.size()) {
    build_whole(bodies.statics, method);
  } else if (follow_changes(bodies.statics, changed.places())) {
    recent_boxes_.clear();
    for (const std::uint32_t place : recent_) recent_boxes_.push_back(boxes_[place]);
    recent_index_.build(recent_boxes_, method);
    spent_ += recent_.size();
  }
  changed.clear();
}

void StaticIndex::build_whole(const BodyList& statics, Broadphase method) {
  resize_with_slack(boxes_, statics.list.size());
  for (std::size_t i = 0; i < boxes_.size(); ++i) boxes_[i] = CoarseBox::around(statics.list[i].box);
  settled_index_.build(boxes_, method);
  recent_.clear();
  is_recent_.assign(boxes_.size(), false);
  spent_ = 0;
}

// Tells whether any box is another. A place that the list no longer has gets an empty one.
bool StaticIndex::follow_changes(const BodyList& statics, std::span<const std::uint32_t> places) {
  resize_with_slack(boxes_, std::max(boxes_.size(), statics.list.size()));
  is_recent_.resize(boxes_.size());
  bool any = false;
  for (const std::uint32_t place : places) {
    const CoarseBox box = place < statics.list.size() ? CoarseBox::around(statics.list[place].box) : CoarseBox{};
    if (place >= boxes_.size() || box == boxes_[place]) continue;
    boxes_[place] = box;
    if (!is_recent_[place]) recent_.push_back(place);
    is_recent_[place] = any = true;
  }
  return any;
}

}  // namespace tickcheck::reference::core
