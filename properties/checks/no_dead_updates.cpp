#include <algorithm>
#include <map>

#include "checks/builtin.hpp"
#include "checks/judging/deaths.hpp"
#include "checks/judging/free_flight.hpp"
#include "generate/cases.hpp"
#include "model/edit.hpp"
#include "model/timing.hpp"

namespace tickcheck {
namespace {

// The bodies that are likely to die, each with the tick from which it likely is dead. A wrong guess only means that
// less is compared.
std::map<BodyId, int> guess_deaths(const Scenario& scenario) {
  double all_damage = 0;
  for_each_body(scenario, [&](const Body& body) { all_damage += body.damage; });
  std::map<BodyId, int> deaths;
  for_each_body(scenario, [&](const Body& body) {
    if (body.hp && *body.hp <= 2 * (all_damage - body.damage)) deaths[body.id] = last_tick(scenario) / 2 + 1;
  });
  for (const Input& input : scenario.inputs) {
    if (input.action != Action::Kill) continue;
    const int tick = std::max(input.tick, 1);
    int& known = deaths.try_emplace(input.id, tick).first->second;
    known = std::min(known, tick);
  }
  return deaths;
}

Scenario without_late_inputs(Scenario scenario, const std::map<BodyId, int>& deaths) {
  std::erase_if(scenario.inputs, [&](const Input& input) {
    const auto death = deaths.find(input.id);
    return death != deaths.end() && input.tick > death->second && input.action != Action::Spawn;
  });
  return scenario;
}

// Compares a run with one that lacks the inputs to the dead. Deaths were guessed, so a dropped input may have been for
// a living body; the comparison then ends before its frame. A difference that comes before any input to the dead is
// input-latency's to find.
std::optional<Violation> compare_late_inputs(const Timeline& full, const Run& fewer, const Greeting& engine) {
  int first_real_change = never;
  int first_to_the_dead = never;
  auto kept = fewer.scenario.inputs.begin();
  for (const Input& input : full.scenario().inputs) {
    if (kept != fewer.scenario.inputs.end() && *kept == input) {
      ++kept;
    } else if (const int index = full.find(input.id); index >= 0) {
      int& first = death_tick(full, index) >= full.tick_of(input) ? first_real_change : first_to_the_dead;
      first = std::min(first, full.tick_of(input));
    }
  }
  Comparison comparison(engine.epsilon, Comparison::Depth::Outcome);
  comparison.add(full.trace(), fewer.trace, full.first_tick_in_frame_of(first_real_change) - 1);
  std::optional<Violation> found =
      comparison.violation("input-reaches-another", "when inputs are sent to a body that is dead");
  if (found && found->tick < first_to_the_dead) found.reset();
  return found;
}

// Survivors are compared only while they meet nothing alive. Past that, dependence on order would be blamed here too.
std::optional<Violation> compare_survivors(const Timeline& full, const Run& survivors, const Greeting& engine) {
  return compare_free_flight(Motion(full), Timeline(survivors, engine))
      .comparison.violation("survivor-disturbed", "from a world that never had the dead, though it met nothing alive");
}

bool has_death(const Timeline& timeline) {
  for (int index = 0; index < timeline.actors(); ++index) {
    if (death_tick(timeline, index) != never) return true;
  }
  return false;
}

class NoDeadUpdates final : public Property {
 public:
  std::string_view name() const override { return "no-dead-updates"; }
  std::string_view summary() const override { return "a dead body does nothing, dies once, and disturbs no survivor"; }

  std::optional<std::string> why_skipped(const Greeting& engine) const override {
    if (engine.has(Feature::Kill) || engine.has(Feature::Damage)) return std::nullopt;
    return "the engine lacks the features `kill` and `damage`";
  }

  Scenario generate(const CaseSource& source, const Greeting& engine) const override {
    return generate_case(source, engine, {.theme = Theme::Deaths, .frames_share = 0.5});
  }

  std::vector<Scenario> plan(const Scenario& scenario, const Greeting& /*engine*/) const override {
    const std::map<BodyId, int> deaths = guess_deaths(scenario);
    std::vector<Scenario> runs{without_rewinds(scenario)};
    Scenario fewer_inputs = without_late_inputs(runs.front(), deaths);
    if (fewer_inputs.inputs.size() < scenario.inputs.size()) runs.push_back(std::move(fewer_inputs));
    Scenario survivors = runs.front();
    remove_bodies(survivors, [&](const Body& body) { return deaths.contains(body.id); });
    if (count_bodies(survivors) < count_bodies(scenario) && count_movers(survivors) > 0) {
      runs.push_back(std::move(survivors));
    }
    return runs;
  }

  Judgement judge(std::span<const Run> runs, const Greeting& engine) const override {
    const Timeline full(runs.front(), engine);
    Judgement judgement{.exercised = has_death(full), .violation = first_fault_in_deaths(full), .witnesses = {0}};
    for (std::size_t i = 1; i < runs.size() && judgement.exercised && !judgement.violation; ++i) {
      const Run& other = runs[i];
      judgement.witnesses = {0, i};
      const bool same_bodies = count_bodies(other.scenario) == full.actors();
      judgement.violation =
          same_bodies ? compare_late_inputs(full, other, engine) : compare_survivors(full, other, engine);
    }
    return judgement;
  }
};

}  // namespace

const Property& no_dead_updates() {
  static const NoDeadUpdates property;
  return property;
}

}  // namespace tickcheck
