#include "targets/world_target.hpp"

#include <algorithm>

#include "campaign/packed_world.hpp"
#include "generate/conform.hpp"
#include "model/edit.hpp"
#include "model/timing.hpp"
#include "model/validate.hpp"
#include "runner/shrink_loop.hpp"
#include "runner/shrink_rules.hpp"
#include "runner/shrink_size.hpp"
#include "support/stopwatch.hpp"
#include "targets/mutations.hpp"

namespace tickcheck::fuzz {
namespace {

// Without these bounds, the corpus would drift toward worlds that take seconds each. Larger ones are stretched.
bool is_quick_to_run(const Scenario& scenario) {
  constexpr int most_bodies = 96;
  constexpr double most_work = 4000;
  const double steps = std::max<double>(expected_steps(scenario), duration(scenario));
  return count_bodies(scenario) <= most_bodies && scenario.inputs.size() <= most_bodies &&
         steps * (count_movers(scenario) + 1) <= most_work;
}

bool has_action(const Scenario& scenario) { return count_movers(scenario) > 0 && duration(scenario) > 0; }

// The small world alone.
std::optional<WorldInput> unpack_parent(std::string_view input) {
  std::optional<WorldInput> world = unpack_world(input);
  if (world) world->label = parse_label(world->label).name;
  return world;
}

void change_id(Scenario& scenario, BodyId from, BodyId to) {
  const auto change = [&](BodyId& id) { id = id == from ? to : id; };
  for_each_body(scenario, [&](Body& body) {
    change(body.id);
    if (body.ai) change(body.ai->target);
  });
  for (Input& input : scenario.inputs) change(input.id);
}

}  // namespace

std::optional<std::size_t> WorldTarget::part_named(std::string_view label) const {
  const auto found = std::ranges::find(labels_, label);
  return found == labels_.end() ? std::nullopt : std::optional<std::size_t>(found - labels_.begin());
}

std::string WorldTarget::load(std::string_view stored) const {
  const std::optional<WorldInput> world = parse_world_input(stored);
  return world ? pack_world(*world) : "";
}

std::string WorldTarget::store(std::string_view loaded) const {
  const std::optional<WorldInput> world = unpack_world(loaded);
  return world ? format_world_input(*world) : "";
}

Outcome WorldTarget::run(std::string_view input, Guide& guide) {
  const std::optional<WorldInput> world = unpack_world(input);
  if (!world) return {};
  const WorldLabel label = parse_label(world->label);
  const std::optional<std::size_t> part = part_named(label.name);
  if (!part || !has_action(world->scenario) || !is_fair_case(world->scenario, greeting(*part))) return {};
  guide.forget_coverage();
  if (!label.stretch) return run_measured(*part, world->scenario, guide);
  return is_quick_to_run(world->scenario) ? climb(*part, world->scenario, *label.stretch, guide) : Outcome{};
}

Outcome WorldTarget::run_measured(std::size_t part, const Scenario& scenario, Guide& guide) {
  Outcome outcome = run_world(part, scenario, guide);
  outcome.extent = {.bodies = count_bodies(scenario), .ticks = last_tick(scenario)};
  if (scenario.frames_ms) {
    outcome.extent.frames = duration(scenario);
    outcome.extent.frame_seconds = outcome.extent.ticks / scenario.tick_hz;
  }
  outcome.inputs = scenario.inputs.size();
  return outcome;
}

bool WorldTarget::make_fit(WorldInput& world, const Scenario* parent) const {
  const std::optional<std::size_t> part = part_named(world.label);
  const bool fair = part && conform(world.scenario, greeting(*part));
  if (!fair || !has_action(world.scenario) || !is_quick_to_run(world.scenario)) return false;
  return parent == nullptr || allows(world.scenario, *parent);
}

WorldInput WorldTarget::fresh_world(Dice& dice) const {
  const std::size_t part = dice.bits() % labels_.size();
  return {labels_[part], generate(part, dice.bits())};
}

std::vector<std::string> WorldTarget::examples() const {
  std::vector<std::string> inputs;
  for (std::size_t part = 0; part < labels_.size(); ++part) {
    WorldInput world{labels_[part], generate(part, 1)};
    if (make_fit(world)) inputs.push_back(format_world_input(world));
  }
  return inputs;
}

std::optional<WorldInput> WorldTarget::mutated(const WorldInput& parent, Dice& dice) const {
  for (int tries = 0; tries < 4; ++tries) {
    WorldInput child = parent;
    if (dice.chance(0.15) || !part_named(child.label)) child.label = dice.among(labels_);
    mutate_world(child.scenario, dice);
    if (child.label == parent.label && child.scenario == parent.scenario) continue;
    if (make_fit(child, &parent.scenario)) return child;
  }
  return std::nullopt;
}

// A share of new worlds gives every property cases, whatever the corpus has come to favour.
std::optional<std::string> WorldTarget::mutate(std::string_view input, Dice& dice) const {
  // As many are changed at once: they are staged for their property, where a parent may have drifted far from that.
  const double draw = dice.unit();
  const std::optional<WorldInput> parent = draw < 0.2                    ? std::nullopt
                                           : draw < 0.4 && may_stretch() ? fresh_world(dice)
                                                                         : unpack_parent(input);
  const std::optional<WorldInput> child = parent ? mutated(*parent, dice) : std::nullopt;
  return pack_world(child ? *child : fresh_world(dice));
}

std::optional<std::string> WorldTarget::mutate_number(std::string_view input, Dice& dice,
                                                      const ChangeBytes& change) const {
  const std::optional<WorldInput> parent = unpack_parent(input);
  if (!parent || parent->scenario.bodies.empty()) return std::nullopt;
  WorldInput child = *parent;
  Body& body = dice.among(child.scenario.bodies);
  if (dice.chance(0.5)) {
    change(dice.chance(0.5) ? &body.layer : &body.mask, sizeof body.layer);
  } else {
    BodyId id = body.id;
    change(&id, sizeof id);
    if (dice.chance(0.3))
      id = (BodyId{1} << dice.one_of({8, 15, 16, 24, 31, 32})) - dice.whole(0, 1);  // where types end
    change_id(child.scenario, body.id, id & valid::max_id / 2);                     // which leaves ids for more bodies
  }
  if (child.scenario == parent->scenario || !make_fit(child, &parent->scenario)) return std::nullopt;
  return pack_world(child);
}

std::string WorldTarget::cross(std::string_view first, std::string_view second, Dice& dice) const {
  const std::optional<WorldInput> parent = unpack_parent(first);
  const std::optional<WorldInput> other = unpack_parent(second);
  if (!parent || !other) return pack_world(fresh_world(dice));
  WorldInput child = *parent;
  cross_worlds(child.scenario, other->scenario, dice);
  return pack_world(make_fit(child, &parent->scenario) ? child : fresh_world(dice));
}

// A fresh world is staged for its property, and a parent has reached something rare. One that is stretched already
// keeps its way, and its small world changes.
std::optional<std::string> WorldTarget::stretch(std::string_view input, Dice& dice) const {
  if (!may_stretch()) return std::nullopt;
  std::optional<WorldInput> world = unpack_world(input);
  const std::optional<Stretch> before = world ? parse_label(world->label).stretch : std::nullopt;
  world = before || dice.chance(0.5) ? unpack_parent(input) : std::nullopt;
  if (before) world = mutated(*world, dice);
  if (!world || !part_named(world->label)) world = fresh_world(dice);
  // Each mover is in every tick of the trace, so a world with few gets further in the same time.
  for (int tries = 0; tries < 4 && !before && dice.unit() * count_movers(world->scenario) > 1.5; ++tries)
    world = fresh_world(dice);
  if (!has_action(world->scenario) || !is_quick_to_run(world->scenario)) return std::nullopt;
  world->label = format_label({world->label, choose_stretch(dice, before ? before->way : "")});
  return pack_world(*world);
}

double WorldTarget::cost(std::string_view input) const {
  constexpr double typical_work = 32;
  const std::optional<WorldInput> world = unpack_world(input);
  if (!world) return 1;
  const Scenario& scenario = world->scenario;
  const double steps = std::max<double>(expected_steps(scenario), duration(scenario));
  return steps * (count_movers(scenario) + 1 + count_bodies(scenario) / 4.0) / typical_work;
}

bool WorldTarget::is_stretched(std::string_view input) const {
  const std::optional<WorldInput> world = unpack_world(input);
  return world && parse_label(world->label).stretch;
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
