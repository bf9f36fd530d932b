#include "collision/neighbours.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace tickcheck::reference::core {
namespace {

constexpr std::size_t searches_per_part = 1024;
constexpr std::size_t sifts_per_part = 8192;

// A range holds so many moves straight on, and so many in any direction.
constexpr Fixed moves_ahead = 8;
constexpr Fixed moves_around = 2;

Fixed pace_of(const Body& body) { return std::max(std::abs(body.move[0]), std::abs(body.move[1])); }

bool deserves_range(const State& state, const Body& body) {
  const Fixed slow = std::max(4 * one, std::min(body.box.size(0), body.box.size(1)) / 2);
  return all_of(state.meets_movers(body), pace_of(body) <= slow);
}

CoarseBox range_of(const Body& body, CoarseBox reach) {
  const Fixed room = moves_around * pace_of(body) + one;
  const Aabb ahead = body.box.swept({moves_ahead * body.move[0], moves_ahead * body.move[1]});
  reach.include(CoarseBox::around_any(ahead.swept({room, room}).swept({-room, -room})));
  return reach;
}

}  // namespace

bool Neighbours::find(std::span<CoarseBox> reaches, std::size_t budget) {
  reaches_ = reaches;
  budget_ = budget;
  statics_ = &space_.statics(state_);
  if (is_survey_due()) {
    const bool within_budget = survey();
    state_.neighbours_stale = !within_budget;
    if (!within_budget) return false;
    list_strays();
  }
  if (!search_for_strays()) return false;
  const std::span<const Couple> sifted = sift();
  const std::span<const Couple> found = stray_pairs_.sorted();
  pairs_ = found.empty() ? sifted : found;
  if (!found.empty() && !sifted.empty()) {
    resize_with_slack(merged_, sifted.size() + found.size());
    std::ranges::merge(sifted, found, merged_.begin());
    pairs_ = merged_;
  }
  return pairs_.size() <= budget;
}

// Unless it is, this leaves the strays listed.
bool Neighbours::is_survey_due() {
  unsettled_searches_ = std::max(unsettled_searches_ - 1, 0);
  if (state_.neighbours_stale || state_.def.broadphase == Broadphase::Brute) {
    if (!ranges_.empty()) unsettled_searches_ = std::max(unsettled_searches_, 2);
    return true;
  }
  list_strays();
  if (strays_.size() <= reaches_.size() / 2) {
    for (const Ref ref : strays_) needless_searches_ += deserves_range(state_, state_.bodies.movers.list[ref]) ? 1 : 0;
  } else {
    // A sample is enough to tell.
    for (std::size_t i = 0; i < strays_.size(); i += 8)
      needless_searches_ += deserves_range(state_, state_.bodies.movers.list[strays_[i]]) ? 8 : 0;
  }
  return needless_searches_ > reaches_.size() / 2;
}

bool Neighbours::survey() {
  needless_searches_ = 0;
  if (unsettled_searches_ == 0 && state_.def.broadphase != Broadphase::Brute) {
    if (survey(true)) return true;
    unsettled_searches_ = 32;
  }
  return survey(false);
}

bool Neighbours::survey(bool with_room) {
  const std::vector<Body>& movers = state_.bodies.movers.list;
  resize_with_slack(ranges_, movers.size());
  near_.clear(workers_, budget_);
  workers_.share(movers.size(), searches_per_part, [&](const Part& part) {
    for (auto ref = static_cast<Ref>(part.begin); ref < part.end && !near_.is_full(part); ++ref) {
      const Body& body = movers[ref];
      ranges_[ref] = {};
      if (!(with_room ? deserves_range(state_, body) : state_.meets_movers(body))) continue;
      ranges_[ref] = with_room ? range_of(body, reaches_[ref]) : reaches_[ref];
      statics_->index.query(ranges_[ref], [&](std::uint32_t id) { consider(near_, part, ref, first_static + id); });
    }
  });
  range_index_.build(ranges_, state_.def.broadphase);
  workers_.share(range_index_.size(), searches_per_part, [&](const Part& part) {
    for (std::size_t entry = part.begin; entry < part.end && !near_.is_full(part); ++entry)
      range_index_.pairs_of(entry, [&](Ref a, Ref b) { consider(near_, part, a, b); });
  });
  return near_.sort(movers.size());
}

void Neighbours::list_strays() {
  resize_with_slack(ranges_, reaches_.size());
  Sieve strays(stray_storage_, reaches_.size());
  for (Ref ref = 0; ref < reaches_.size(); ++ref) strays.offer(ref, !ranges_[ref].contains(reaches_[ref]));
  strays_ = strays.kept();
}

bool Neighbours::search_for_strays() {
  stray_pairs_.clear(workers_, budget_);
  if (strays_.empty()) return true;
  resize_with_slack(stray_reaches_, strays_.size());
  resize_with_slack(sociable_reaches_, strays_.size());
  for (std::size_t i = 0; i < strays_.size(); ++i) {
    stray_reaches_[i] = std::exchange(reaches_[strays_[i]], {});
    sociable_reaches_[i] = state_.meets_movers(state_.bodies.movers.list[strays_[i]]) ? stray_reaches_[i] : CoarseBox{};
  }
  stray_index_.build(sociable_reaches_, state_.def.broadphase);
  workers_.share(strays_.size(), searches_per_part, [&](const Part& part) {
    for (std::size_t i = part.begin; i < part.end && !stray_pairs_.is_full(part); ++i) search_for_stray(part, i);
  });
  return stray_pairs_.sort(reaches_.size());
}

void Neighbours::search_for_stray(const Part& part, std::size_t index) {
  const auto found = [&](Ref a, Ref b) { consider(stray_pairs_, part, a, b); };
  const Ref ref = strays_[index];
  const CoarseBox reach = stray_reaches_[index];
  statics_->index.query(reach, [&](std::uint32_t id) { found(ref, first_static + id); });
  if (index < stray_index_.size())
    stray_index_.pairs_of(index, [&](std::uint32_t a, std::uint32_t b) { found(strays_[a], strays_[b]); });
  if (sociable_reaches_[index].empty()) return;
  range_index_.query(reach, [&](Ref other) {
    if (reaches_[other].meets(reach)) found(ref, other);
  });
}

// Each part is sifted into its own stretch, and the stretches are then closed up.
std::span<const Couple> Neighbours::sift() {
  const std::span<const Couple> near = near_.sorted();
  const std::array<const CoarseBox*, 2> boxes{reaches_.data(), statics_->boxes.data()};
  resize_with_slack(sifted_, near.size());
  resize_with_slack(sifted_counts_, (near.size() + sifts_per_part - 1) / sifts_per_part);
  workers_.share(near.size(), sifts_per_part, [&](const Part& part) {
    Sieve meeting(part.of(std::span(sifted_)));
    for (const Couple both : part.of(near)) {
      const Ref second = second_of(both);
      meeting.offer(both, boxes[0][first_of(both)].meets(boxes[second / first_static][second % first_static]));
    }
    sifted_counts_[part.index] = meeting.size();
  });
  std::size_t kept = 0;
  for (std::size_t part = 0; part < sifted_counts_.size(); kept += sifted_counts_[part++]) {
    if (kept < part * sifts_per_part)
      std::copy_n(&sifted_[part * sifts_per_part], sifted_counts_[part], &sifted_[kept]);
  }
  return std::span(sifted_).first(kept);
}

void Neighbours::consider(PairList& list, const Part& part, Ref a, Ref b) const {
  if (can_pair(state_.bodies[a], state_.bodies[b])) list.add(part, couple(a, b));
}

}  // namespace tickcheck::reference::core
