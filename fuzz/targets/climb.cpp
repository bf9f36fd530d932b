// Running a stretched world. An engine that is slow on it may well be correct, and only trying tells how slow it is. So
// the world is run small, and then four times as large each time, while the last run says that the next will be in
// time.
#include <algorithm>
#include <cmath>
#include <new>

#include "campaign/packed_world.hpp"
#include "support/hash.hpp"
#include "support/stopwatch.hpp"
#include "targets/world_target.hpp"

namespace tickcheck::fuzz {
namespace {

constexpr int least_rung = 64;
constexpr int rung_factor = 4;
// Testing all pairs takes 16 times as long on the next rung. No method is a hundred times worse than that.
constexpr double slowdown_to_a_hang = 1600;
constexpr double most_entries_at_once = 3e6;
constexpr double most_entries_to_send = 2e5;

// Among so many bodies and ticks, nearly every trait shows, and says nothing.
class RungGuide final : public Guide {
 public:
  RungGuide(Guide& search, bool may_time_out) : search_(search), may_time_out_(may_time_out) {}

  bool excuses_hang() const override { return may_time_out_; }
  void stop_clock() override { search_.stop_clock(); }

 private:
  Guide& search_;
  bool may_time_out_;
};

// Shrinking runs the case again, and so gets its traces back.
void drop_long_traces(Outcome& outcome) {
  if (outcome.trace_entries <= most_entries_to_send) return;
  for (Trace& trace : outcome.finding->traces) trace = {};
}

}  // namespace

Outcome WorldTarget::climb(std::size_t part, const Scenario& small, Stretch stretch, Guide& guide) {
  const Allowance allowance = guide.allowance();
  const int goal = stretch.size;
  int divisor = 1;
  while (goal / divisor >= least_rung * rung_factor) divisor *= rung_factor;
  Outcome best;
  for (double last_s = 0; divisor >= 1; divisor /= rung_factor) {
    const Stopwatch stopwatch;
    stretch.size = goal / divisor;
    std::optional<Scenario> scenario = stretched(small, stretch, greeting(part));
    if (!scenario) break;
    const WorldInput large{labels_[part], std::move(*scenario)};
    const bool may_time_out = last_s == 0 || last_s * slowdown_to_a_hang > allowance.timeout_s;
    guide.begin_stretched(pack_world(large), may_time_out);
    RungGuide rung_guide(guide, may_time_out);
    Outcome outcome;
    try {
      outcome = run_measured(part, large.scenario, rung_guide);
    } catch (const std::bad_alloc&) {
      break;
    } catch (const Failure& failure) {
      outcome = failed_outcome(failure.kind(), failure.what());
    }
    if (outcome.finding) {
      drop_long_traces(outcome);
      outcome.stored = format_world_input(large);
      return outcome;
    }
    // Where the engine's limits cut a world down, it has stopped growing.
    const auto bulk = [](const Outcome& each) {
      return each.trace_entries + each.extent.bodies + static_cast<double>(each.inputs);
    };
    if (outcome.status != CaseStatus::Exercised || bulk(outcome) <= bulk(best)) break;
    guide.note(Dice(fnv1a<std::uint64_t>(stretch.way) + std::ilogb(stretch.size)).bits());
    best = std::move(outcome);
    best.stored = format_world_input({format_label({labels_[part], stretch}), small});
    const double seconds = stopwatch.seconds();
    // The clock also counts waits for a processor, so one run may seem far slower than the one before.
    const double growth =
        last_s == 0 ? rung_factor : std::clamp<double>(seconds / last_s, rung_factor, rung_factor * rung_factor);
    if (seconds * growth > allowance.seconds || best.trace_entries * rung_factor > most_entries_at_once) break;
    last_s = seconds;
  }
  return best;
}

}  // namespace tickcheck::fuzz
