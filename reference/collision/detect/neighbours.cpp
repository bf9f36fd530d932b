#include "collision/detect/neighbours.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace tickcheck::reference::core {
namespace {

constexpr std::size_t searches_per_part = 1024;
constexpr std::size_t tests_per_part = 8192;
constexpr std::size_t entries_that_fit_a_cache = 4096;
// How far ahead the loops prefetch. A mover's neighbours in the next rows lie some way on in the list.
constexpr std::size_t bounds_ahead = 2048;
constexpr std::size_t strays_ahead = 4;

// Fat bounds hold so many moves straight on, and so many in any direction.
constexpr Fixed moves_ahead = 8;
constexpr Fixed moves_around = 2;

Fixed pace_of(const Body& body) { return std::max(std::abs(body.move[0]), std::abs(body.move[1])); }

bool deserves_fat_bounds(const State& state, const Body& body) {
  const Fixed slow = std::max(4 * one, std::min(body.box.size(0), body.box.size(1)) / 2);
  return state.meets_movers(body) && pace_of(body) <= slow;
}

CoarseBox fat_bounds_of(const Body& body, CoarseBox bounds) {
  const Fixed room = moves_around * pace_of(body) + one;
  const Aabb ahead = body.box.swept({moves_ahead * body.move[0], moves_ahead * body.move[1]});
  bounds.include(CoarseBox::around_any(ahead.swept({room, room}).swept({-room, -room})));
  return bounds;
}

}  // namespace

bool Neighbours::find(std::span<CoarseBox> swept_bounds, std::size_t budget) {
  swept_bounds_ = swept_bounds;
  budget_ = budget;
  all_movers_pair_ = state_.do_all_movers_pair();
  statics_ = &space_.statics(state_);
  if (is_rebuild_due()) {
    const bool within_budget = rebuild();
    state_.neighbours_stale = !within_budget;
    if (!within_budget) return false;
    list_strays();
  }
  if (!search_for_strays()) return false;
  const std::span<const PairKey> filtered = filter();
  const std::span<const PairKey> found = stray_pairs_.sorted();
  pairs_ = found.empty() ? filtered : found;
  if (!found.empty() && !filtered.empty()) {
    resize_with_slack(merged_, filtered.size() + found.size());
    std::ranges::merge(filtered, found, merged_.begin());
    pairs_ = merged_;
  }
  return pairs_.size() <= budget;
}

// A rebuild is due once the searches for strays have cost as much as one would. If none is due, this lists the strays.
bool Neighbours::is_rebuild_due() {
  steps_until_fattening_ = std::max(steps_until_fattening_ - 1, 0);
  if (state_.neighbours_stale || state_.def.broadphase == Broadphase::Brute) {
    if (!fat_bounds_.empty()) steps_until_fattening_ = std::max(steps_until_fattening_, 2);
    return true;
  }
  list_strays();
  if (strays_.size() <= swept_bounds_.size() / 2) {
    for (std::size_t i = 0; i < strays_.size(); ++i) {
      state_.bodies.prefetch_ahead(strays_, i);
      needless_searches_ += deserves_fat_bounds(state_, state_.bodies.movers.list[strays_[i]]) ? 1 : 0;
    }
  } else {
    // A sample is enough to tell.
    for (std::size_t i = 0; i < strays_.size(); i += 8)
      needless_searches_ += deserves_fat_bounds(state_, state_.bodies.movers.list[strays_[i]]) ? 8 : 0;
  }
  return needless_searches_ > swept_bounds_.size() / 2;
}

bool Neighbours::rebuild() {
  needless_searches_ = 0;
  if (steps_until_fattening_ == 0 && state_.def.broadphase != Broadphase::Brute) {
    if (rebuild(true)) return true;
    steps_until_fattening_ = 32;
  }
  return rebuild(false);
}

bool Neighbours::rebuild(bool fattened) {
  const std::vector<Body>& movers = state_.bodies.movers.list;
  resize_with_slack(fat_bounds_, movers.size());
  cached_.clear(workers_, budget_);
  workers_.share(movers.size(), searches_per_part, [&](const Part& part) {
    for (auto ref = static_cast<Ref>(part.begin); ref < part.end && !cached_.is_full(part); ++ref) {
      const Body& body = movers[ref];
      prefetch_ahead(std::span(movers), body);
      fat_bounds_[ref] = {};
      if (!(fattened ? deserves_fat_bounds(state_, body) : state_.meets_movers(body))) continue;
      fat_bounds_[ref] = fattened ? fat_bounds_of(body, swept_bounds_[ref]) : swept_bounds_[ref];
      statics_->query(fat_bounds_[ref], [&](std::uint32_t id) { consider(cached_, part, ref, first_static + id); });
    }
  });
  fat_index_.build(fat_bounds_, state_.def.broadphase);
  workers_.share(fat_index_.size(), searches_per_part, [&](const Part& part) {
    for (std::size_t entry = part.begin; entry < part.end && !cached_.is_full(part); ++entry)
      fat_index_.pairs_of(entry, [&](Ref a, Ref b) { consider(cached_, part, a, b); });
  });
  return cached_.sort(movers.size());
}

void Neighbours::list_strays() {
  resize_with_slack(fat_bounds_, swept_bounds_.size());
  Sieve strays(stray_storage_, swept_bounds_.size());
  const CoarseBox* const fat = fat_bounds_.data();
  Ref ref = 0;
  for (const CoarseBox& swept : swept_bounds_) {
    strays.offer(ref, !fat[ref].contains(swept));
    ++ref;
  }
  strays_ = strays.kept();
}

bool Neighbours::search_for_strays() {
  stray_pairs_.clear(workers_, budget_);
  if (strays_.empty()) return true;
  resize_with_slack(stray_bounds_, strays_.size());
  resize_with_slack(indexed_stray_bounds_, strays_.size());
  for (std::size_t i = 0; i < strays_.size(); ++i) {
    stray_bounds_[i] = std::exchange(swept_bounds_[strays_[i]], {});
    indexed_stray_bounds_[i] =
        state_.meets_movers(state_.bodies.movers.list[strays_[i]]) ? stray_bounds_[i] : CoarseBox{};
  }
  stray_index_.build(indexed_stray_bounds_, state_.def.broadphase);
  workers_.share(strays_.size(), searches_per_part, [&](const Part& part) {
    for (std::size_t i = part.begin; i < part.end && !stray_pairs_.is_full(part); ++i) search_for_stray(part, i);
  });
  return stray_pairs_.sort(swept_bounds_.size());
}

void Neighbours::search_for_stray(const Part& part, std::size_t index) {
  const auto found = [&](Ref a, Ref b) { consider(stray_pairs_, part, a, b); };
  const Ref ref = strays_[index];
  const CoarseBox bounds = stray_bounds_[index];
  if (fat_index_.size() > entries_that_fit_a_cache && index + 2 * strays_ahead < strays_.size())
    fat_index_.prefetch(stray_bounds_[index + strays_ahead], stray_bounds_[index + 2 * strays_ahead]);
  statics_->query(bounds, [&](std::uint32_t id) { found(ref, first_static + id); });
  if (index < stray_index_.size())
    stray_index_.pairs_of(index, [&](std::uint32_t a, std::uint32_t b) { found(strays_[a], strays_[b]); });
  if (indexed_stray_bounds_[index].empty()) return;
  fat_index_.query(bounds, [&](Ref other) {
    if (swept_bounds_[other].meets(bounds)) found(ref, other);
  });
}

// Keeps the cached pairs whose swept bounds meet. Each thread fills its own stretch, and the gaps are then closed up.
std::span<const PairKey> Neighbours::filter() {
  const std::span<const PairKey> cached = cached_.sorted();
  const std::array<const CoarseBox*, 2> boxes{swept_bounds_.data(), statics_->boxes().data()};
  const std::size_t last_mover = swept_bounds_.size() - 1;
  const bool is_large = swept_bounds_.size() > 4 * entries_that_fit_a_cache;
  resize_with_slack(filtered_, cached.size());
  resize_with_slack(filtered_counts_, (cached.size() + tests_per_part - 1) / tests_per_part);
  workers_.share(cached.size(), tests_per_part, [&](const Part& part) {
    Sieve kept(part.of(std::span(filtered_)));
    for (const PairKey both : part.of(cached)) {
      const Ref second = second_of(both);
      if (is_large) __builtin_prefetch(&boxes[0][std::min<std::size_t>(first_of(both) + bounds_ahead, last_mover)]);
      kept.offer(both, boxes[0][first_of(both)].meets(boxes[second / first_static][second % first_static]));
    }
    filtered_counts_[part.index] = kept.size();
  });
  std::size_t kept = 0;
  for (std::size_t part = 0; part < filtered_counts_.size(); kept += filtered_counts_[part++]) {
    if (kept < part * tests_per_part)
      std::copy_n(&filtered_[part * tests_per_part], filtered_counts_[part], &filtered_[kept]);
  }
  return std::span(filtered_).first(kept);
}

void Neighbours::consider(PairList& list, const Part& part, Ref a, Ref b) const {
  if ((all_movers_pair_ && b < first_static) || can_pair(state_.bodies[a], state_.bodies[b]))
    list.add(part, pair_key(a, b));
}

}  // namespace tickcheck::reference::core
