#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "checks/builtin.hpp"
#include "checks/judging/compare.hpp"
#include "checks/judging/situations.hpp"
#include "generate/cases.hpp"

namespace tickcheck {
namespace {

constexpr std::string_view rewind_over_input = "a rewind over an input";
constexpr std::string_view rewind_over_kill = "a rewind over a kill";
constexpr std::string_view rewind_over_spawn = "a rewind over a spawn";
constexpr std::string_view rewind_over_event = "a rewind over a contact or a sensor's event";
constexpr std::string_view snapshot_used_twice = "two rewinds to one snapshot";

// Rewinds that every engine reads alike: in rising order, each from a tick before the last to an earlier one.
bool has_plain_rewinds(const Scenario& scenario) {
  int earliest = 1;
  for (const Rewind& rewind : scenario.rewinds) {
    if (rewind.after_tick <= earliest || rewind.after_tick >= scenario.ticks) return false;
    if (rewind.to_tick < 1 || rewind.to_tick >= rewind.after_tick) return false;
    earliest = rewind.after_tick;
  }
  return !scenario.rewinds.empty();
}

std::vector<int> ticks_to_run(const Scenario& scenario) {
  std::vector<int> ticks;
  int tick = 0;
  for (const Rewind& rewind : scenario.rewinds) {
    while (tick < rewind.after_tick) ticks.push_back(++tick);
    tick = rewind.to_tick;
  }
  while (tick < scenario.ticks) ticks.push_back(++tick);
  return ticks;
}

// The order of events within a tick may follow the engine's memory, which a restore need not keep.
Tick with_sorted_events(Tick tick) {
  tick.events = sorted_events(std::move(tick.events));
  return tick;
}

Violation out_of_sequence(std::size_t step, int expected, const std::string& found) {
  return {
      .kind = "not-rewound",
      .message = fmt::format("step {} of the run with rewinds should be tick {}, but is {}", step + 1, expected, found),
      .tick = expected};
}

// `steps` has the tick of each step of the run with rewinds.
void mark_what_is_rewound(const Scenario& scenario, const Trace& straight, const std::vector<int>& steps,
                          Judgement& judgement) {
  std::vector<int> times_run(scenario.ticks + 1);
  for (const int tick : steps) ++times_run[tick];
  for (const Input& input : scenario.inputs) {
    if (input.tick > scenario.ticks || times_run[input.tick] < 2) continue;
    mark_reached(judgement, rewind_over_input);
    mark_reached(judgement, rewind_over_kill, input.action == Action::Kill);
    mark_reached(judgement, rewind_over_spawn, input.action == Action::Spawn);
  }
  for (int tick = 1; tick <= scenario.ticks; ++tick) {
    for (const Event& event : straight.ticks[tick - 1].events) {
      const bool is_meeting = event.type == EventType::Contact || event.type == EventType::Enter;
      mark_reached(judgement, rewind_over_event, is_meeting && times_run[tick] > 1);
    }
  }
  std::set<int> snapshots;
  for (const Rewind& rewind : scenario.rewinds) {
    mark_reached(judgement, snapshot_used_twice, !snapshots.insert(rewind.to_tick).second);
  }
}

class Rollback final : public Property {
 public:
  std::string_view name() const override { return "rollback"; }
  std::string_view summary() const override { return "restoring a snapshot and stepping again gives the same ticks"; }

  std::optional<std::string> why_skipped(const Greeting& engine) const override {
    return lacks_feature(engine, {Feature::Rollback});
  }

  Scenario generate(const CaseSource& source, const Greeting& engine) const override {
    return generate_case(source, engine, {.frames_share = 0, .rewinds_share = 1, .least_ticks = 4});
  }

  std::vector<Scenario> plan(const Scenario& scenario, const Greeting& /*engine*/) const override {
    if (scenario.frames_ms || !has_plain_rewinds(scenario)) return {};
    return {scenario, without_rewinds(scenario)};
  }

  // An engine may take `ticks` as the tick to reach, or as the number of steps to take.
  Judgement judge(std::span<const Run> runs, const Greeting& engine) const override {
    const auto& [scenario, rewound] = runs.front();
    const Run& straight = runs.back();
    if (!has_plain_rewinds(scenario) || straight.trace.ticks.size() != static_cast<std::size_t>(scenario.ticks))
      return {};
    const std::vector<int> expected = ticks_to_run(scenario);
    Comparison comparison(engine.epsilon, Comparison::Depth::Everything);
    for (std::size_t step = 0; step < std::min(rewound.ticks.size(), expected.size()); ++step) {
      const Tick& tick = rewound.ticks[step];
      if (tick.tick != 0 && tick.tick != expected[step]) {
        return {true, out_of_sequence(step, expected[step], fmt::format("tick {}", tick.tick))};
      }
      const Tick& plain = straight.trace.ticks[expected[step] - 1];
      if (tick.events == plain.events) {
        comparison.add(expected[step], tick, plain);
      } else {
        comparison.add(expected[step], with_sorted_events(tick), with_sorted_events(plain));
      }
    }
    Judgement judgement{.exercised = anything_moved(straight),
                        .violation = comparison.violation("replay-differs", "after a rewind"),
                        .margin = comparison.margin()};
    if (judgement.exercised) mark_what_is_rewound(scenario, straight.trace, expected, judgement);
    return judgement;
  }

  std::vector<std::string_view> situations(const Greeting& engine) const override {
    return those_that_apply({{rewind_over_input},
                             {rewind_over_kill, engine.has(Feature::Kill)},
                             {rewind_over_spawn, engine.has(Feature::Spawn)},
                             {rewind_over_event, engine.has(Feature::Events)},
                             {snapshot_used_twice}});
  }
};

}  // namespace

const Property& rollback() {
  static const Rollback property;
  return property;
}

}  // namespace tickcheck
