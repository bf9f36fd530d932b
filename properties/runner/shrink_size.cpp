#include "runner/shrink_size.hpp"

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "checks/judging/slabs.hpp"
#include "generate/shrinks.hpp"
#include "model/crowds.hpp"
#include "model/edit.hpp"
#include "model/rect.hpp"
#include "model/timing.hpp"

namespace tickcheck {
namespace {

// Frames, or ticks if there are no frames, counted from 0.
struct Stretch {
  int first = 0;
  int end = 0;

  int length() const { return end - first; }
};

// The long ones in which nothing is asked of the engine, the last first.
std::vector<Stretch> idle_stretches(const Scenario& scenario) {
  const std::vector<int> first_tick = first_tick_of_frames(scenario);
  const auto moment_of = [&](int tick) {
    return scenario.frames_ms ? static_cast<int>(std::ranges::upper_bound(first_tick, tick) - first_tick.begin())
                              : tick;
  };
  std::set<int> moments{0, duration(scenario) + 1};
  for (const Input& input : scenario.inputs) moments.insert(input.frame > 0 ? input.frame : moment_of(input.tick));
  for (const TimeScale& change : scenario.time_scales) moments.insert(change.frame);
  for (const Rewind& rewind : scenario.rewinds) moments.insert({rewind.after_tick, rewind.to_tick});
  std::vector<Stretch> stretches;
  int before = 0;
  for (const int moment : moments) {
    const Stretch stretch{std::exchange(before, moment), moment - 1};
    if (stretch.length() >= least_crowd && stretch.end <= duration(scenario)) stretches.push_back(stretch);
  }
  std::ranges::reverse(stretches);
  return stretches;
}

Scenario without_stretch(Scenario scenario, Stretch stretch) {
  if (scenario.frames_ms) {
    const std::vector<int> first_tick = first_tick_of_frames(scenario);
    remove_frame_range(scenario, stretch.first, stretch.end);
    stretch = {first_tick[stretch.first] - 1, first_tick[stretch.end] - 1};
  }
  remove_tick_range(scenario, stretch.first, stretch.end);
  return scenario;
}

std::vector<int> prime_factors(int number) {
  std::vector<int> primes;
  for (int prime = 2; number > 1; ++prime) {
    if (number % prime == 0) primes.push_back(prime);
    while (number % prime == 0) number /= prime;
  }
  return primes;
}

class SizeShrinker {
 public:
  SizeShrinker(const Evaluation& best, const std::function<bool(const Scenario&)>& attempt)
      : best_(best), attempt_(attempt) {}

  bool run(bool keep_places) && {
    if (!CrowdMembers(scenario()).empty()) {
      if (!keep_places) try_case(with_tiles_joined(scenario()));
      drop_single_bodies();
    }
    while (shrink_crowds() || shrink_input_streams()) {
    }
    if (!keep_places) blend_filling_walls();
    shrink_waits();
    while (try_an_earlier_period()) {
    }
    return has_shrunk_;
  }

 private:
  const Scenario& scenario() const { return best_.scenario(); }

  bool try_case(const Scenario& candidate) {
    const bool fails = candidate != scenario() && attempt_(candidate);
    has_shrunk_ = has_shrunk_ || fails;
    return fails;
  }

  // `keeping(n)` is the case with the first n of `count` things. One fewer is tried before any bisection, so a count
  // that is already the least costs a single try.
  bool keep_fewest(int count, const std::function<Scenario(int)>& keeping) {
    if (!try_case(keeping(count - 1))) return false;
    if (try_case(keeping(0))) return true;
    for (int too_few = 0, enough = count - 1; enough - too_few > 1;) {
      const int middle = (too_few + enough) / 2;
      (try_case(keeping(middle)) ? enough : too_few) = middle;
    }
    return true;
  }

  // While the crowds still have bodies to spare. Afterwards, any body may be needed just to fill a buffer.
  void drop_single_bodies() {
    const CrowdMembers members(scenario());
    std::vector<BodyId> singles;
    for_each_body(scenario(), [&](const Body& body) {
      if (!members.contains(body.id) && !is_named(body.id)) singles.push_back(body.id);
    });
    if (try_case(without(scenario(), singles)) || singles.size() == 1 || std::ssize(singles) >= least_crowd) return;
    for (const BodyId id : singles) try_case(without(scenario(), {id}));
  }

  bool is_named(BodyId id) const { return std::ranges::count(best_.violation().ids, id) > 0; }

  static Scenario without(Scenario scenario, std::vector<BodyId> ids) {
    std::ranges::sort(ids);
    remove_bodies(scenario, [&](const Body& body) { return std::ranges::binary_search(ids, body.id); });
    return scenario;
  }

  // The ones that matter come first in one of these orders: by nearness to the fault, as listed, or by id.
  std::vector<std::vector<BodyId>> orders_of(Crowd crowd) const {
    std::vector<std::vector<BodyId>> orders;
    const auto add_order = [&](bool reversed_too) {
      std::vector<BodyId> ids(crowd.size());
      std::ranges::transform(crowd, ids.begin(), &Body::id);
      for (int turn = 0; turn < (reversed_too ? 2 : 1); ++turn, std::ranges::reverse(ids)) {
        if (std::ranges::count(orders, ids) == 0) orders.push_back(ids);
      }
    };
    add_order(true);
    std::ranges::sort(crowd, {}, &Body::id);
    add_order(true);
    Vec2 fault;
    for_each_body(scenario(), [&](const Body& body) { fault = is_named(body.id) ? body.box.position : fault; });
    std::ranges::stable_sort(crowd, {}, [&](const Body* body) { return length(body->box.position - fault); });
    add_order(false);
    return orders;
  }

  // Stops at the first success, since that changes the crowds.
  bool shrink_crowds() {
    const Scenario before = scenario();
    for (const Crowd& crowd : crowds_of(before)) {
      for (const std::vector<BodyId>& ids : orders_of(crowd)) {
        const auto keeping = [&](int kept) { return without(before, {ids.begin() + kept, ids.end()}); };
        if (keep_fewest(static_cast<int>(ids.size()), keeping)) return true;
      }
    }
    return false;
  }

  // Walls that are needed only to make up the number become part of a crowd, which a reader takes in at once.
  void blend_filling_walls() {
    Scenario blended = scenario();
    const std::vector<Crowd> crowds = crowds_of(blended);
    const auto walls = std::ranges::find_if(crowds, [](const Crowd& crowd) { return !is_mover(*crowd.front()); });
    if (walls == crowds.end()) return;
    Body model = *walls->front();
    const CrowdMembers members(blended);
    for (Body& body : blended.bodies) {
      model.id = body.id;
      if (!is_mover(body) && !members.contains(body.id) && !is_named(body.id)) body = model;
    }
    try_case(blended);
  }

  bool shrink_input_streams() {
    const Scenario before = scenario();
    for (InputStream stream : input_streams_of(before)) {
      const auto keeping = [&](int kept) {
        const std::set<int> dropped(stream.begin() + kept, stream.end());
        Scenario fewer = before;
        fewer.inputs.clear();
        for (int i = 0; i < std::ssize(before.inputs); ++i) {
          if (!dropped.contains(i)) fewer.inputs.push_back(before.inputs[i]);
        }
        return fewer;
      };
      for (int turn = 0; turn < 2; ++turn, std::ranges::reverse(stream)) {
        if (keep_fewest(static_cast<int>(stream.size()), keeping)) return true;
      }
    }
    return false;
  }

  void shrink_waits() {
    for (const Stretch stretch : idle_stretches(scenario())) {
      const Scenario before = scenario();
      const auto keeping_first = [&](int kept) { return without_stretch(before, {stretch.first + kept, stretch.end}); };
      const auto keeping_last = [&](int kept) { return without_stretch(before, {stretch.first, stretch.end - kept}); };
      // Ticks are all alike, but frames are not.
      if (try_case(keeping_first(0)) || keep_fewest(stretch.length(), keeping_first) || !before.frames_ms) continue;
      keep_fewest(stretch.length(), keeping_last);
    }
  }

  // A fault that comes every 256 ticks shows in ticks 1,024 and 512, and in none between, so bisection misses that.
  // The engine may count its ticks from 1 or from 0.
  bool try_an_earlier_period() {
    const std::vector<Stretch> stretches = idle_stretches(scenario());
    if (stretches.empty() || scenario().frames_ms) return false;
    const Stretch wait = std::ranges::max(stretches, {}, &Stretch::length);
    for (const int count : {best_.violation().tick, best_.violation().tick - 1}) {
      for (const int prime : prime_factors(count)) {
        const int cut = count - count / prime;
        if (cut <= wait.length() && try_case(without_stretch(scenario(), {wait.first, wait.first + cut}))) return true;
      }
    }
    return false;
  }

  const Evaluation& best_;
  const std::function<bool(const Scenario&)>& attempt_;
  bool has_shrunk_ = false;
};

}  // namespace

bool shrink_size(const Evaluation& best, bool keep_places, const std::function<bool(const Scenario&)>& attempt) {
  return SizeShrinker(best, attempt).run(keep_places);
}

}  // namespace tickcheck
