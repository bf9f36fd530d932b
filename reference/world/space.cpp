#include "world/space.hpp"

#include <algorithm>
#include <utility>

namespace tickcheck::reference::core {

void Space::Map::build(const BodyList& group, Broadphase method) {
  resize_with_slack(boxes, group.list.size());
  for (std::size_t i = 0; i < boxes.size(); ++i) boxes[i] = CoarseBox::around(group.list[i].box);
  index.build(boxes, method);
}

const Space::Map& Space::statics(State& state) {
  if (std::exchange(state.static_index_stale, false)) statics_.build(state.bodies.statics, state.def.broadphase);
  return statics_;
}

const std::vector<Ref>& Space::near(State& state, const Aabb& box) {
  if (std::exchange(state.mover_index_stale, false)) movers_.build(state.bodies.movers, state.def.broadphase);
  found_.clear();
  const auto keep = [&](Ref ref) {
    if (!state.bodies[ref].dead) found_.push_back(ref);
  };
  movers_.index.query(CoarseBox::around_any(box), keep);
  statics(state).index.query(CoarseBox::around_any(box), [&](std::uint32_t id) { keep(first_static + id); });
  std::sort(found_.begin(), found_.end());
  return found_;
}

void Space::assert_valid(const State& state) const {
  const auto shows = [](const Map& map, const BodyList& group) {
    return std::ranges::equal(group.list, map.boxes, {}, [](const Body& body) { return CoarseBox::around(body.box); });
  };
  TICKCHECK_ASSERT(state.mover_index_stale || shows(movers_, state.bodies.movers));
  TICKCHECK_ASSERT(state.static_index_stale || shows(statics_, state.bodies.statics));
}

}  // namespace tickcheck::reference::core
