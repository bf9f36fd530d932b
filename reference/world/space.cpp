#include "world/space.hpp"

#include <algorithm>
#include <utility>

namespace tickcheck::reference::core {

const StaticIndex& Space::statics(State& state) {
  statics_.update(state.bodies, state.def.broadphase);
  return statics_;
}

const std::vector<Ref>& Space::near(State& state, const Aabb& box) {
  if (std::exchange(state.mover_index_stale, false)) {
    const std::vector<Body>& movers = state.bodies.movers.list;
    resize_with_slack(mover_boxes_, movers.size());
    for (std::size_t i = 0; i < movers.size(); ++i) mover_boxes_[i] = CoarseBox::around(movers[i].box);
    movers_.build(mover_boxes_, state.def.broadphase);
  }
  found_.clear();
  const auto keep = [&](Ref ref) {
    if (!state.bodies[ref].dead) found_.push_back(ref);
  };
  movers_.query(CoarseBox::around_any(box), keep);
  statics(state).query(CoarseBox::around_any(box), [&](std::uint32_t id) { keep(first_static + id); });
  std::sort(found_.begin(), found_.end());
  return found_;
}

void Space::assert_valid(const State& state) const {
  const auto shows = [](std::span<const CoarseBox> boxes, const BodyList& group) {
    return std::ranges::equal(group.list, boxes.first(std::min(boxes.size(), group.list.size())), {},
                              [](const Body& body) { return CoarseBox::around(body.box); });
  };
  TICKCHECK_ASSERT(state.mover_index_stale || shows(mover_boxes_, state.bodies.movers));
  TICKCHECK_ASSERT(!state.bodies.unindexed.is_empty() || shows(statics_.boxes(), state.bodies.statics));
}

}  // namespace tickcheck::reference::core
