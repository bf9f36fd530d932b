#include "world/space.hpp"

#include <algorithm>
#include <utility>

namespace tickcheck::reference::core {
namespace {

void index_roster(const Roster& roster, Broadphase method, Index& index) {
  index.clear(roster.list.size());
  Ref ref = roster.first;
  for (const Body& body : roster.list) index.add({CoarseBox::around(body.box), ref++});
  index.build(method);
}

}  // namespace

const Index& Space::statics(State& state) {
  if (std::exchange(state.static_index_stale, false))
    index_roster(state.bodies.statics, state.def.broadphase, statics_);
  return statics_;
}

const std::vector<Ref>& Space::near(State& state, const Aabb& box) {
  if (std::exchange(state.mover_index_stale, false)) index_roster(state.bodies.movers, state.def.broadphase, movers_);
  found_.clear();
  const auto keep = [&](Ref ref) {
    if (!state.bodies[ref].dead) found_.push_back(ref);
  };
  movers_.query(CoarseBox::around(box), keep);
  statics(state).query(CoarseBox::around(box), keep);
  std::sort(found_.begin(), found_.end());
  return found_;
}

}  // namespace tickcheck::reference::core
