#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "checks/builtin.hpp"
#include "checks/flight/dead_reckoning.hpp"
#include "checks/flight/emptier_world.hpp"
#include "checks/judging/ai.hpp"
#include "checks/judging/deaths.hpp"
#include "checks/judging/situations.hpp"
#include "generate/cases.hpp"
#include "model/edit.hpp"
#include "model/timing.hpp"

namespace tickcheck {
namespace {

constexpr std::string_view body_is_killed = "a body that is killed";
constexpr std::string_view body_runs_out_of_hp = "a body that runs out of hp";
constexpr std::string_view input_to_the_dead = "an input to a dead body";
constexpr std::string_view survivor_in_flight = "a survivor in flight";
constexpr std::string_view survivor_on_a_floor = "a survivor on a floor";
constexpr std::string_view hunter_outlives_target = "an AI whose target dies";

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
void compare_late_inputs(const Timeline& full, const Run& fewer, Judgement& judgement) {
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
  Comparison comparison(full.engine().epsilon, Comparison::Depth::Outcome);
  comparison.add(full.trace(), fewer.trace, full.first_tick_in_frame_of(first_real_change) - 1);
  std::optional<Violation> found =
      comparison.violation("input-reaches-another", "when inputs are sent to a body that is dead");
  mark_reached(judgement, input_to_the_dead, first_to_the_dead < first_real_change);
  if (found && found->tick >= first_to_the_dead) judgement.violation = std::move(found);
}

// Survivors are compared until they meet another mover. Past that, dependence on order would be blamed here too.
void compare_survivors(const Timeline& full, const Run& survivors, Judgement& judgement) {
  const EmptierWorld result = compare_with_emptier_world(Motion(full), Timeline(survivors, full.engine()));
  mark_reached(judgement, survivor_in_flight, result.flew);
  mark_reached(judgement, survivor_on_a_floor, result.slid);
  judgement.violation = result.comparison.violation(
      "survivor-disturbed", "from a world that never had the dead, though it met none of them alive");
}

// A body that stands still where it should fall, and touches the place where a solid body died.
std::optional<Violation> first_body_held_by_the_dead(const Timeline& timeline) {
  if (timeline.scenario().gravity == Vec2{}) return std::nullopt;
  const std::optional<Stray> stray = reckon_flights(timeline).stray;
  if (!stray || stray->cause != Stray::Cause::Unknown || std::abs(stray->moved) > timeline.slack()) return std::nullopt;
  const Actor& held = timeline.actor(stray->mover);
  const Box box{timeline.state(stray->tick, stray->mover)->position, held.size()};
  for (int index = 0; index < timeline.actors(); ++index) {
    const Actor& dead = timeline.actor(index);
    const int death = death_tick(timeline, index);
    if (death > stray->tick || !may_block(*held.body, *dead.body)) continue;
    const BodyState* last = index < timeline.movers() ? timeline.state(death - 1, index) : nullptr;
    const Box corpse{last != nullptr ? last->position : dead.body->box.position, dead.size()};
    if (overlap_depth(box, corpse) < -2 * timeline.slack()) continue;
    return Violation{
        .kind = "held-by-the-dead",
        .message = fmt::format("body {} died in tick {}, but in tick {} body {} still rests on it, and does not fall",
                               dead.id(), death, stray->tick, held.id()),
        .tick = stray->tick,
        .ids = {held.id(), dead.id()}};
  }
  return std::nullopt;
}

// What the one run with all the bodies shows.
Judgement judge_deaths(const Timeline& timeline) {
  Judgement judgement{.violation = first_fault_in_deaths(timeline), .witnesses = {0}};
  for (int index = 0; index < timeline.actors(); ++index) {
    const int death = death_tick(timeline, index);
    if (death == never) continue;
    judgement.exercised = true;
    mark_reached(judgement, death == timeline.actor(index).killed ? body_is_killed : body_runs_out_of_hp);
  }
  if (!judgement.exercised || judgement.violation) return judgement;
  const Judgement hunts = judge_hunts_of_the_dead(timeline);
  mark_reached(judgement, hunter_outlives_target, hunts.exercised);
  judgement.violation = hunts.violation ? hunts.violation : first_body_held_by_the_dead(timeline);
  return judgement;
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
    Judgement judgement = judge_deaths(full);
    for (std::size_t i = 1; i < runs.size() && judgement.exercised && !judgement.violation; ++i) {
      const Run& other = runs[i];
      judgement.witnesses = {0, i};
      (count_bodies(other.scenario) == full.actors() ? compare_late_inputs : compare_survivors)(full, other, judgement);
    }
    return judgement;
  }

  std::vector<std::string_view> situations(const Greeting& engine) const override {
    return those_that_apply({{body_is_killed, engine.has(Feature::Kill)},
                             {body_runs_out_of_hp, engine.has(Feature::Damage)},
                             {input_to_the_dead, engine.clock != ClockKind::Variable},
                             {survivor_in_flight},
                             {survivor_on_a_floor},
                             {hunter_outlives_target, engine.has(Feature::Ai)}});
  }
};

}  // namespace

const Property& no_dead_updates() {
  static const NoDeadUpdates property;
  return property;
}

}  // namespace tickcheck
