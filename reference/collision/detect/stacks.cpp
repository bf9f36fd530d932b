#include "collision/detect/stacks.hpp"

#include <algorithm>

namespace tickcheck::reference::core {
namespace {

constexpr Ref stack_neighbours = 4;
constexpr Part whole_search;

bool is_dynamic_solid(const Body& body) { return body.kind == Kind::Dynamic && !body.sensor; }

}  // namespace

bool Stacks::find(std::size_t budget) {
  pairs_.clear(workers_, budget);
  const StaticIndex& statics = space_.statics(state_);
  for (Ref ref = 0; ref < state_.swept_bounds.size() && !pairs_.is_full(whole_search); ++ref)
    statics.query(state_.swept_bounds[ref], [&](std::uint32_t id) { consider(ref, first_static + id); });
  find_stacks();
  for (const Stack& stack : stacks_) pair_up(stack, stack);
  index_.build(bounds_, state_.def.broadphase);
  for (std::size_t entry = 0; entry < index_.size() && !pairs_.is_full(whole_search); ++entry)
    index_.pairs_of(
        entry, [&](std::uint32_t a, std::uint32_t b) { pair_up(stacks_[std::min(a, b)], stacks_[std::max(a, b)]); });
  return pairs_.sort(state_.swept_bounds.size());
}

void Stacks::find_stacks() {
  stacks_.clear();
  bounds_.clear();
  for (Ref ref = 0; ref < state_.swept_bounds.size(); ++ref) {
    const Body& body = state_.bodies[ref];
    if (!state_.meets_movers(body)) continue;
    const bool joins = !stacks_.empty() && stacks_.back().end == ref && stacks_.back().of_dynamic_solids &&
                       is_dynamic_solid(body) && overlap(stacks_.back().core, body.box);
    if (!joins) {
      stacks_.push_back({ref, ref, body.box, is_dynamic_solid(body)});
      bounds_.emplace_back();
    }
    ++stacks_.back().end;
    stacks_.back().core = common_part(stacks_.back().core, body.box);
    bounds_.back().include(state_.swept_bounds[ref]);
  }
}

void Stacks::pair_up(const Stack& earlier, const Stack& later) {
  const bool all_overlap = earlier.of_dynamic_solids && later.of_dynamic_solids && overlap(earlier.core, later.core);
  const Ref first =
      all_overlap ? std::max(earlier.begin + stack_neighbours, later.begin) - stack_neighbours : earlier.begin;
  for (Ref a = first; a < earlier.end && !pairs_.is_full(whole_search); ++a) {
    const Ref end = all_overlap ? std::min(a + stack_neighbours + 1, later.end) : later.end;
    for (Ref b = std::max(a + 1, later.begin); b < end; ++b) {
      if (state_.swept_bounds[a].meets(state_.swept_bounds[b])) consider(a, b);
    }
  }
}

void Stacks::consider(Ref a, Ref b) {
  const Body& first = state_.bodies[a];
  const Body& second = state_.bodies[b];
  if (b - a > stack_neighbours && is_dynamic_solid(first) && is_dynamic_solid(second) && overlap(first.box, second.box))
    return;
  if (can_pair(first, second)) pairs_.add(whole_search, pair_key(a, b));
}

}  // namespace tickcheck::reference::core
