#include "targets/world_target.hpp"

#include <algorithm>

#include "generate/conform.hpp"
#include "model/edit.hpp"
#include "model/validate.hpp"
#include "runner/shrink_loop.hpp"
#include "runner/shrink_rules.hpp"
#include "runner/shrink_size.hpp"
#include "support/stopwatch.hpp"
#include "targets/mutations.hpp"

namespace tickcheck::fuzz {
namespace {

// Without these bounds, the corpus would drift toward worlds that take seconds each.
bool is_quick_to_run(const Scenario& scenario) {
  constexpr int most_bodies = 96;
  constexpr double most_work = 4000;
  const double steps = std::max<double>(expected_steps(scenario), duration(scenario));
  return count_bodies(scenario) <= most_bodies && scenario.inputs.size() <= most_bodies &&
         steps * (count_movers(scenario) + 1) <= most_work;
}

bool has_action(const Scenario& scenario) { return count_movers(scenario) > 0 && duration(scenario) > 0; }

}  // namespace

std::optional<std::size_t> WorldTarget::part_named(std::string_view label) const {
  const auto found = std::ranges::find(labels_, label);
  return found == labels_.end() ? std::nullopt : std::optional<std::size_t>(found - labels_.begin());
}

Outcome WorldTarget::run(std::string_view input, Guide& guide) {
  const std::optional<WorldInput> world = parse_world_input(input);
  guide.forget_coverage();
  const std::optional<std::size_t> part = world ? part_named(world->label) : std::nullopt;
  if (!part || !has_action(world->scenario) || !is_fair_case(world->scenario, greeting(*part))) return {};
  return run_world(*part, world->scenario, guide);
}

std::optional<std::string> WorldTarget::as_input(WorldInput world, const Scenario* parent) const {
  const std::optional<std::size_t> part = part_named(world.label);
  const bool fair = part && conform(world.scenario, greeting(*part));
  if (!fair || !has_action(world.scenario) || !is_quick_to_run(world.scenario)) return std::nullopt;
  if (parent != nullptr && !allows(world.scenario, *parent)) return std::nullopt;
  return format_world_input(world);
}

std::string WorldTarget::fresh_input(Dice& dice) const {
  const std::size_t part = dice.bits() % labels_.size();
  const WorldInput world{labels_[part], generate(part, dice.bits())};
  return is_fair_case(world.scenario, greeting(part)) ? format_world_input(world) : "";
}

std::vector<std::string> WorldTarget::examples() const {
  std::vector<std::string> inputs;
  for (std::size_t part = 0; part < labels_.size(); ++part) {
    if (const auto input = as_input({labels_[part], generate(part, 1)})) inputs.push_back(*input);
  }
  return inputs;
}

// A share of new worlds gives every property cases, whatever the corpus has come to favour.
std::optional<std::string> WorldTarget::mutate(std::string_view input, Dice& dice) const {
  const std::optional<WorldInput> parent = dice.chance(0.2) ? std::nullopt : parse_world_input(input);
  for (int tries = 0; parent && tries < 4; ++tries) {
    WorldInput child = *parent;
    if (dice.chance(0.15) || !part_named(child.label)) child.label = dice.among(labels_);
    mutate_world(child.scenario, dice);
    if (child.label == parent->label && child.scenario == parent->scenario) continue;
    if (std::optional<std::string> bytes = as_input(std::move(child), &parent->scenario)) return bytes;
  }
  return fresh_input(dice);
}

std::string WorldTarget::cross(std::string_view first, std::string_view second, Dice& dice) const {
  const std::optional<WorldInput> parent = parse_world_input(first);
  const std::optional<WorldInput> other = parse_world_input(second);
  if (!parent || !other) return fresh_input(dice);
  WorldInput child = *parent;
  cross_worlds(child.scenario, other->scenario, dice);
  std::optional<std::string> bytes = as_input(std::move(child), &parent->scenario);
  return bytes ? std::move(*bytes) : fresh_input(dice);
}

std::string WorldTarget::simplify(std::string_view input, const Accept& accept) const {
  const std::optional<WorldInput> parent = parse_world_input(input);
  const std::optional<std::size_t> part = parent ? part_named(parent->label) : std::nullopt;
  if (!part) return std::string(input);
  const auto as_bytes = [&](const Scenario& scenario) { return format_world_input({parent->label, scenario}); };
  constexpr double most_seconds = 60;
  const Stopwatch stopwatch;
  const auto can_go_on = [&] { return stopwatch.seconds() < most_seconds; };
  Evaluation best{.runs = {{parent->scenario, {}}}, .judgement = {.violation = Violation{}}};
  const auto attempt = [&](const Scenario& scenario) {
    if (!can_go_on() || !is_fair_case(scenario, greeting(*part)) || !accept(as_bytes(scenario))) return false;
    best.runs.front().scenario = scenario;
    return true;
  };
  shrink_size(best, false, attempt);
  return as_bytes(shrink_greedily(best.scenario(), ShrinkRules{greeting(*part)}, attempt, can_go_on));
}

}  // namespace tickcheck::fuzz
