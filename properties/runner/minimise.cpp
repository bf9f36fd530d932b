#include "runner/minimise.hpp"

#include <algorithm>

#include "generate/base_scenario.hpp"
#include "generate/shrinks.hpp"
#include "generate/simplicity.hpp"
#include "model/edit.hpp"
#include "model/fit.hpp"
#include "runner/shrink_loop.hpp"
#include "runner/shrink_rules.hpp"
#include "runner/shrink_size.hpp"
#include "support/stopwatch.hpp"

namespace tickcheck {
namespace {

constexpr int most_shrink_tries = 4000;
constexpr int most_timeouts = 30;
constexpr std::size_t most_shrink_work = 20'000'000;  // in bodies made; a step counts as four

class Minimiser {
 public:
  Minimiser(const Property& property, Engine& engine, const Greeting& greeting, Evaluation failed,
            const ShrinkSettings& settings)
      : property_(property),
        engine_(engine),
        settings_(settings),
        goal_(*failed.judgement.violation),
        best_(std::move(failed)),
        rules_{greeting, settings.base_scenario != nullptr, stays_within_limits(scenario(), greeting)} {
    const BaseScenario* base_scenario = settings.base_scenario;
    if (base_scenario != nullptr && base_scenario->has_room_for(scenario())) base_scenario_ = base_scenario;
  }

  Evaluation run() && {
    try {
      stop_at_the_fault();
      make_less_large();
      do {
        shrink_greedily(
            scenario(), rules_, [&](const Scenario& simpler) { return attempt(simpler); }, [&] { return can_go_on(); });
      } while (make_less_large() || start_later());
    } catch (const std::exception&) {
      return std::move(best_);  // the failure is real, though it could not be shrunk further
    }
    return std::move(best_);
  }

 private:
  const Scenario& scenario() const { return best_.runs.front().scenario; }
  bool can_go_on() const {
    return tries_ < most_shrink_tries + 20 * (settings_.tries_each - 1) && timeouts_ < most_timeouts &&
           work_ < most_shrink_work && stopwatch_.seconds() < settings_.seconds;
  }

  // A divergence of 300 px must not shrink to one of 1e-12.
  bool is_same_fault(const Violation& found) const {
    const double visible = std::max(1.0, 4 * rules_.engine.tolerance);
    const double least_size = goal_.unit == "px" ? std::min(goal_.size / 2, visible) : 0;
    const bool is_plainer = settings_.circumstance == Circumstance::MayGo && is_circumstance_of(goal_.kind, found.kind);
    return (found.kind == goal_.kind || is_plainer) &&
           (least_size == 0 || (found.unit == goal_.unit && found.size >= least_size));
  }

  // Nothing, unless it shows the same fault.
  std::optional<Evaluation> try_once(const Scenario& candidate) {
    Evaluation result = evaluate(property_, engine_, rules_.engine, candidate);
    ++tries_;
    for (const Run& run : result.runs) work_ += run.scenario.bodies.size() + 4 * run.trace.ticks.size();
    if (!result.failed()) return std::nullopt;
    timeouts_ += result.judgement.violation->kind == hang_kind ? 1 : 0;
    if (!is_same_fault(*result.judgement.violation)) return std::nullopt;
    return result;
  }

  bool attempt(const Scenario& candidate) {
    if (base_scenario_ != nullptr && !base_scenario_->has_room_for(candidate)) return false;
    // A fault that comes by chance must show twice, or luck would lead to a case in which it almost never does.
    int showings_needed = settings_.tries_each > 1 ? 2 : 1;
    for (int tries = 0; tries < settings_.tries_each && can_go_on(); ++tries) {
      std::optional<Evaluation> result = try_once(candidate);
      if (!result || --showings_needed > 0) continue;
      if (settings_.accept && !settings_.accept(*result)) return false;
      best_ = std::move(*result);
      return true;
    }
    return false;
  }

  // The likeliest shrinks, which make every later try cheaper: no ticks after the fault, and no bodies but its own.
  void stop_at_the_fault() {
    Scenario shorter = scenario();
    turn_frames_into_ticks(shorter);
    cut_duration(shorter, std::max(goal_.tick, 1));
    if (shorter != scenario() && rules_.allow(shorter)) attempt(shorter);
    Scenario fewer = scenario();
    remove_bodies(fewer, [&](const Body& body) { return std::ranges::count(goal_.ids, body.id) == 0; });
    if (fewer != scenario() && rules_.allow(fewer)) attempt(fewer);
  }

  bool make_less_large() {
    return shrink_size(best_, rules_.keep_places,
                       [&](const Scenario& less) { return can_go_on() && rules_.allow(less) && attempt(less); });
  }

  // Begins the scenario from the state just before the fault, then from ever earlier ones.
  bool start_later() {
    if (best_.traced == 0 || !scenario().rewinds.empty()) return false;
    const int before_fault =
        std::min(best_.judgement.violation->tick - 1, static_cast<int>(best_.runs.front().trace.ticks.size()));
    for (int back = 0; back < before_fault && can_go_on(); back = 2 * back + 1) {
      const Scenario later = started_later(scenario(), best_.runs.front().trace, before_fault - back);
      if (rules_.allow(later) && complexity_of(later) < complexity_of(scenario()) && attempt(later)) return true;
    }
    return false;
  }

  const Property& property_;
  Engine& engine_;
  const ShrinkSettings& settings_;
  Stopwatch stopwatch_;
  Violation goal_;
  Evaluation best_;
  ShrinkRules rules_;
  const BaseScenario* base_scenario_ = nullptr;
  int tries_ = 0;
  int timeouts_ = 0;
  std::size_t work_ = 0;
};

}  // namespace

bool is_circumstance_of(const std::string& kind, const std::string& plain) { return kind.starts_with(plain + "-in-"); }

Evaluation minimise(const Property& property, Engine& engine, const Greeting& greeting, Evaluation failed,
                    const ShrinkSettings& settings) {
  return Minimiser(property, engine, greeting, std::move(failed), settings).run();
}

}  // namespace tickcheck
