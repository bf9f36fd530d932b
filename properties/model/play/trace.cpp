#include "model/play/trace.hpp"

#include <algorithm>
#include <utility>

namespace tickcheck::play {

Layout::Layout(std::vector<Solid> all_solids, Rect level_bounds) : solids(std::move(all_solids)), bounds(level_bounds) {
  std::vector<RectIndex::Entry> entries;
  entries.reserve(solids.size());
  for (const Solid& solid : solids) entries.push_back({bounds_of(solid.shape), static_cast<int>(entries.size())});
  index = RectIndex(std::move(entries));
}

const BodyAt* Tick::find(BodyId id) const {
  const auto found = std::ranges::lower_bound(bodies, id, {}, &BodyAt::id);
  return found != bodies.end() && found->id == id ? &*found : nullptr;
}

void SolidChanges::remove(const Tick& tick) {
  for (const BodyId id : tick.removed) {
    if (added.erase(id) == 0) gone.insert(id);
  }
}

void SolidChanges::add(const Tick& tick, const Layout& layout) {
  for (const Solid& solid : tick.added) {
    if (std::ranges::binary_search(layout.solids, solid.id, {}, &Solid::id)) gone.insert(solid.id);
    added.insert_or_assign(solid.id, solid);
  }
}

Vec2 PlayRun::player_near(std::size_t index) const {
  for (std::size_t after = std::min(index + 1, trace.ticks.size()); after > 0; --after) {
    if (const BodyAt* player = trace.ticks[after - 1].player()) return centre_of(player->shape);
  }
  return {};
}

}  // namespace tickcheck::play
