#include "generate/play/loops.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>
#include <vector>

#include "generate/play/archive.hpp"
#include "generate/play/shrinks.hpp"

namespace tickcheck::play {
namespace {

// The ticks after `after`, up to and with `last`.
struct Loop {
  int after = 0;
  int last = 0;

  int ticks() const { return last - after; }
  int shared_with(const Loop& other) const { return std::min(last, other.last) - std::max(after, other.after); }
};

// From each tick to the last one with the same state, in which the player is at nearly the same place and falls as
// fast.
std::vector<Loop> loops_of(const std::vector<Tick>& ticks) {
  constexpr int least_ticks = 8;
  std::map<std::tuple<double, double, double, std::uint64_t>, int> last_visits;
  std::vector<Loop> loops;
  for (auto tick = static_cast<int>(ticks.size()); tick > 1; --tick) {
    const BodyAt* player = ticks[tick - 1].player();
    const BodyAt* before = ticks[tick - 2].player();
    if (player == nullptr || before == nullptr || ticks[tick - 1].busy) continue;
    const Vec2 centre = centre_of(player->shape);
    const double grain = largest_part(bounds_of(player->shape).size()) / 8;
    const std::tuple place(std::round(centre.x / grain), std::round(centre.y / grain),
                           std::round((centre.y - centre_of(before->shape).y) * 8 / grain),
                           hash_of_state(ticks[tick - 1]));
    const Loop loop{tick, last_visits.try_emplace(place, tick).first->second};
    if (loop.ticks() >= least_ticks) loops.push_back(loop);
  }
  std::ranges::stable_sort(loops, std::greater{}, &Loop::ticks);
  return loops;
}

Play without(Play play, std::vector<Loop> loops, const GameGreeting& game) {
  std::ranges::sort(loops, std::greater{}, &Loop::after);
  for (const Loop& loop : loops) remove_ticks(play, loop.after, loop.last, game);
  return play;
}

}  // namespace

Play without_loops(const PlayRun& run, const GameGreeting& game, int most_tries,
                   const std::function<bool(const Play&)>& still_works) {
  std::vector<Loop> cut;
  std::vector<Loop> needed;
  for (const Loop& loop : loops_of(run.trace.ticks)) {
    const auto overlaps = [&](const Loop& other) { return loop.shared_with(other) > 0; };
    const auto is_most_of = [&](const Loop& other) { return 4 * loop.shared_with(other) > 3 * other.ticks(); };
    if (std::ranges::any_of(cut, overlaps) || std::ranges::any_of(needed, is_most_of)) continue;
    if (most_tries-- == 0) break;
    cut.push_back(loop);
    if (still_works(without(run.play, cut, game))) continue;
    cut.pop_back();
    needed.push_back(loop);
  }
  return without(run.play, cut, game);
}

}  // namespace tickcheck::play
