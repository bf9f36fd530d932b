#include "generate/cases.hpp"

#include "generate/conform.hpp"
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

// So that neither ids nor the list follow the order in which a scene was staged.
void scramble_ids(Scenario& world, Dice& dice) {
  std::vector<BodyId> ids(unused_id(world) - 1);
  const BodyId stride = dice.chance(0.9) ? 1 : dice.one_of({7, 256, 65'536});
  for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = static_cast<BodyId>(i) * stride + 1;
  dice.shuffle(ids);
  for_each_body(world, [&](Body& body) {
    body.id = ids[body.id - 1];
    if (body.ai) body.ai->target = ids[body.ai->target - 1];
  });
  for (Input& input : world.inputs) input.id = ids[input.id - 1];
}

Scenario draft_case(Dice& dice, const Scenario* base, const Greeting& engine, const Recipe& recipe) {
  CaseConfig config(dice, engine, base);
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
  if (!grown && recipe.theme != Theme::Quiet && dice.chance(0.04)) rest_first(world, config);
  if (!grown && dice.chance(0.5)) scramble_ids(world, dice);
  dice.shuffle(world.bodies);

  const bool has_capture = base != nullptr && base->frames_ms && !base->frames_ms->empty();
  const double frames_share = has_capture && recipe.frames_share > 0 ? 1 : recipe.frames_share;
  if (engine.has(Feature::Loop) && dice.chance(frames_share)) {
    add_frames(world, config, recipe.pacing, has_capture ? &*base->frames_ms : nullptr);
  } else if (engine.has(Feature::Rollback) && dice.chance(recipe.rewinds_share)) {
    add_rewinds(world, dice);
  }
  return world;
}

}  // namespace

Scenario generate_case(const CaseSource& source, const Greeting& engine, const Recipe& recipe) {
  constexpr int most_drafts = 8;
  Dice dice(source.seed);
  for (int drafts = 1;; ++drafts) {
    Scenario world = draft_case(dice, source.base, engine, recipe);
    if ((conform(world, engine) && count_movers(world) > 0) || drafts == most_drafts) return world;
  }
}

}  // namespace tickcheck
