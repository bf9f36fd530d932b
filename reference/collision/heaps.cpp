#include "collision/heaps.hpp"

#include <algorithm>

namespace tickcheck::reference::core {
namespace {

constexpr Ref heap_neighbours = 4;
constexpr Part whole_search;

bool is_dynamic_solid(const Body& body) { return body.kind == Kind::Dynamic && !body.sensor; }

Aabb common_part(const Aabb& a, const Aabb& b) {
  return {{std::max(a.min[0], b.min[0]), std::max(a.min[1], b.min[1])},
          {std::min(a.max[0], b.max[0]), std::min(a.max[1], b.max[1])}};
}

}  // namespace

bool Heaps::find(std::size_t budget) {
  pairs_.clear(workers_, budget);
  const Index& statics = space_.statics(state_).index;
  for (Ref ref = 0; ref < state_.reaches.size() && !pairs_.is_full(whole_search); ++ref)
    statics.query(state_.reaches[ref], [&](std::uint32_t id) { consider(ref, first_static + id); });
  pile_up();
  for (const Heap& heap : heaps_) pair_up(heap, heap);
  index_.build(reaches_, state_.def.broadphase);
  for (std::size_t entry = 0; entry < index_.size() && !pairs_.is_full(whole_search); ++entry)
    index_.pairs_of(entry,
                    [&](std::uint32_t a, std::uint32_t b) { pair_up(heaps_[std::min(a, b)], heaps_[std::max(a, b)]); });
  return pairs_.sort(state_.reaches.size());
}

void Heaps::pile_up() {
  heaps_.clear();
  reaches_.clear();
  for (Ref ref = 0; ref < state_.reaches.size(); ++ref) {
    const Body& body = state_.bodies[ref];
    if (!state_.meets_movers(body)) continue;
    const bool joins = !heaps_.empty() && heaps_.back().end == ref && heaps_.back().of_dynamic_solids &&
                       is_dynamic_solid(body) && overlap(heaps_.back().core, body.box);
    if (!joins) {
      heaps_.push_back({ref, ref, body.box, is_dynamic_solid(body)});
      reaches_.emplace_back();
    }
    ++heaps_.back().end;
    heaps_.back().core = common_part(heaps_.back().core, body.box);
    reaches_.back().include(state_.reaches[ref]);
  }
}

void Heaps::pair_up(const Heap& earlier, const Heap& later) {
  const bool all_overlap = earlier.of_dynamic_solids && later.of_dynamic_solids && overlap(earlier.core, later.core);
  const Ref first =
      all_overlap ? std::max(earlier.begin + heap_neighbours, later.begin) - heap_neighbours : earlier.begin;
  for (Ref a = first; a < earlier.end && !pairs_.is_full(whole_search); ++a) {
    const Ref end = all_overlap ? std::min(a + heap_neighbours + 1, later.end) : later.end;
    for (Ref b = std::max(a + 1, later.begin); b < end; ++b) {
      if (state_.reaches[a].meets(state_.reaches[b])) consider(a, b);
    }
  }
}

void Heaps::consider(Ref a, Ref b) {
  const Body& first = state_.bodies[a];
  const Body& second = state_.bodies[b];
  if (b - a > heap_neighbours && is_dynamic_solid(first) && is_dynamic_solid(second) && overlap(first.box, second.box))
    return;
  if (can_pair(first, second)) pairs_.add(whole_search, couple(a, b));
}

}  // namespace tickcheck::reference::core
