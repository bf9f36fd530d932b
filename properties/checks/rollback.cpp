#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "checks/builtin.hpp"
#include "checks/judging/compare.hpp"
#include "generate/cases.hpp"

namespace tickcheck {
namespace {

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
    return {.exercised = anything_moved(straight),
            .violation = comparison.violation("replay-differs", "after a rewind"),
            .margin = comparison.margin()};
  }
};

}  // namespace

const Property& rollback() {
  static const Rollback property;
  return property;
}

}  // namespace tickcheck
