#include "generate/cases.hpp"

#include <optional>
#include <vector>

#include "generate/conform.hpp"
#include "generate/enlarge.hpp"
#include "generate/extras.hpp"
#include "generate/frames.hpp"
#include "generate/growth.hpp"
#include "generate/scenes.hpp"
#include "model/edit.hpp"

namespace tickcheck {
namespace {

void stage_world(Scenario& world, CaseConfig& config, Theme theme) {
  Dice& dice = config.dice();
  const int scenes = theme == Theme::Quiet || dice.chance(0.75) ? 1 : dice.one_of({2, 2, 2, 3, 6});
  for (int i = 0; i < scenes; ++i) {
    Scene scene(config, unused_id(world));
    stage_any(scene, i == 0 || dice.chance(0.6) ? theme : Theme::Mixed);
    scene.add_to(world);
  }
}

// `ids` has the new id for each old one, from 1 on.
void change_ids(Scenario& world, const std::vector<BodyId>& ids) {
  for_each_body(world, [&](Body& body) {
    body.id = ids[body.id - 1];
    if (body.ai) body.ai->target = ids[body.ai->target - 1];
  });
  for (Input& input : world.inputs) input.id = ids[input.id - 1];
}

// So that neither ids nor the list follow the order in which a scene was staged.
void scramble_ids(Scenario& world, Dice& dice) {
  std::vector<BodyId> ids(unused_id(world) - 1);
  const BodyId stride = dice.chance(0.9) ? 1 : dice.one_of({7, 256, 65'536});
  for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = static_cast<BodyId>(i) * stride + 1;
  dice.shuffle(ids);
  change_ids(world, ids);
}

void number_in_order_of_making(Scenario& world) {
  std::vector<BodyId> ids(unused_id(world) - 1);
  BodyId next = 0;
  for_each_body(world, [&](const Body& body) { ids[body.id - 1] = ++next; });
  change_ids(world, ids);
}

// The first `wait` ticks only lead up to the action.
void add_timing(Scenario& world, const CaseConfig& config, const Scenario* base, const Recipe& recipe, int wait) {
  Dice& dice = config.dice();
  const bool has_capture = base != nullptr && base->frames_ms && !base->frames_ms->empty();
  const double frames_share = has_capture && recipe.frames_share > 0 ? 1 : recipe.frames_share;
  if (config.engine().has(Feature::Loop) && dice.chance(frames_share)) {
    add_frames(world, config, recipe.pacing, has_capture ? &*base->frames_ms : nullptr, wait);
  } else if (config.engine().has(Feature::Rollback) && dice.chance(recipe.rewinds_share)) {
    add_rewinds(world, dice, wait);
  }
}

Scenario draft_world(CaseConfig& config, const Scenario* base, const Recipe& recipe) {
  Dice& dice = config.dice();
  if (base == nullptr && is_about_contact(recipe.theme)) config.favour_gravity();
  Scenario world = config.settings();
  const bool grown = base != nullptr && !base->bodies.empty();
  if (grown) {
    grow_world(world, *base, config, recipe.theme);
  } else {
    stage_world(world, config, recipe.theme);
    add_body_features(world, config, recipe.theme);
  }
  // Some faults build up slowly, or wait for what the action leaves behind to come to rest.
  world.ticks = std::max(world.ticks, recipe.least_ticks) + (dice.chance(0.02) ? dice.whole(20, 120) : 0);
  add_inputs(world, config, recipe.theme);
  return world;
}

Scenario draft_case(Dice& dice, const Scenario* base, const Greeting& engine, const Recipe& recipe) {
  CaseConfig config(dice, engine, base);
  Scenario world = draft_world(config, base, recipe);
  const bool grown = base != nullptr && !base->bodies.empty();
  if (!grown && recipe.theme != Theme::Quiet && dice.chance(0.04)) rest_first(world, config);
  if (!grown && dice.chance(0.5)) scramble_ids(world, dice);
  dice.shuffle(world.bodies);
  add_timing(world, config, base, recipe, 0);
  return world;
}

// The staged world does not depend on the size, so the same case can be made again smaller.
std::optional<Scenario> draft_large_case(Dice dice, const Greeting& engine, const Recipe& recipe, Enlargement large) {
  CaseConfig config(dice, engine, nullptr);
  config.make_exact();  // tiles must meet, and bodies stand on their floors
  Scenario world = draft_world(config, nullptr, recipe);
  if (!is_worth_enlarging(world, large.way) || !conform(world, engine) || count_movers(world) == 0) return std::nullopt;
  dice.shuffle(world.bodies);
  const Dice later(dice.bits());
  const int wait = enlarge(world, large, config, recipe.theme);
  dice = later;
  if (const double order = dice.unit(); order < 0.5) {
    number_in_order_of_making(world);
  } else if (order < 0.8) {
    scramble_ids(world, dice);
  }
  const int ticks = world.ticks;
  add_timing(world, config, nullptr, recipe, wait);
  if (world.frames_ms && wait == 0) trim_frames_of_large_world(world, ticks, recipe.pacing == Pacing::Stalls);
  if (!conform(world, engine)) return std::nullopt;
  return world;
}

}  // namespace

Scenario generate_case(const CaseSource& source, const Greeting& engine, const Recipe& recipe) {
  constexpr int most_drafts = 8;
  constexpr int most_large_drafts = 32;
  Dice dice(source.seed);
  const std::optional<Enlargement> large = enlargement_of(source);
  for (int drafts = 0; large && drafts < most_large_drafts; ++drafts) {
    if (std::optional<Scenario> world = draft_large_case(Dice(dice.bits()), engine, recipe, *large)) return *world;
  }
  for (int drafts = 1;; ++drafts) {
    Scenario world = draft_case(dice, source.base, engine, recipe);
    const bool is_fit = conform(world, engine) && count_movers(world) > 0;
    if (is_fit && engine.has(Feature::Characters) && dice.chance(0.1)) make_characters(world, dice);
    if (is_fit || drafts == most_drafts) return world;
  }
}

}  // namespace tickcheck
