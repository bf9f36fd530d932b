#include "world/space.hpp"

#include <algorithm>
#include <utility>

namespace tickcheck::reference::core {

void Space::Map::draw(const Roster& roster, Broadphase method) {
  resize_with_slack(boxes, roster.list.size());
  for (std::size_t i = 0; i < boxes.size(); ++i) boxes[i] = CoarseBox::around(roster.list[i].box);
  index.build(boxes, method);
}

const Space::Map& Space::statics(State& state) {
  if (std::exchange(state.static_index_stale, false)) statics_.draw(state.bodies.statics, state.def.broadphase);
  return statics_;
}

const std::vector<Ref>& Space::near(State& state, const Aabb& box) {
  if (std::exchange(state.mover_index_stale, false)) movers_.draw(state.bodies.movers, state.def.broadphase);
  found_.clear();
  const auto keep = [&](Ref ref) {
    if (!state.bodies[ref].dead) found_.push_back(ref);
  };
  movers_.index.query(CoarseBox::around_any(box), keep);
  statics(state).index.query(CoarseBox::around_any(box), [&](std::uint32_t id) { keep(first_static + id); });
  std::sort(found_.begin(), found_.end());
  return found_;
}

}  // namespace tickcheck::reference::core
