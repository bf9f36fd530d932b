#include "tickcheck/recording.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "formats/scenario_json.hpp"
#include "helpers/reference_with.hpp"
#include "helpers/scratch_folder.hpp"
#include "support/files.hpp"
#include "tickcheck/reference/game.hpp"

namespace tickcheck {
namespace {

namespace ref = reference;
using Places = std::vector<std::pair<double, double>>;

// A game of random presses, which names most bodies by id and keeps where they were after each tick.
class Played {
 public:
  explicit Played(std::string_view policy = "accumulator")
      : game({.world = {.gravity = {0, 500}},
              .loop = {.policy = ref::loop_policy(policy)},
              .history_ticks = 30,
              .record = true}) {
    game.world().spawn({.kind = ref::Kind::Static, .box = {-5000, 100, 10000, 10}, .friction = 0.2});
    game.world().spawn({.key = 7, .box = {0, 0, 10, 10}, .hp = 1000});
    game.world().spawn({.box = {30, 0, 12, 12}, .damage = 1, .ai = ref::Ai{.target = 7}});
    game.after_tick([this](ref::Game&) { note_tick(); });
  }

  void play(int frames) {
    for (int frame = 0; frame < frames; ++frame) {
      if (random_() % 3 == 0) press();
      game.frame(ref::Milliseconds(static_cast<double>(random_() % 4000) / 97));
    }
  }

  void expect_replayed_by(const Scenario& scenario, const Options& options) const {
    const Trace trace = reference_with(options)->run(scenario);
    ASSERT_EQ(std::ssize(trace.ticks), game.world().tick());
    for (std::size_t tick = 0; tick < trace.ticks.size(); ++tick) {
      Places places;
      for (const BodyState& body : trace.ticks[tick].bodies) places.emplace_back(body.position.x, body.position.y);
      std::ranges::sort(places);
      ASSERT_EQ(places, ticks_[tick]) << "tick " << tick + 1;
    }
  }

  RecordedScenario expect_replayed() const {
    RecordedScenario recorded = to_scenario(game.recording());
    EXPECT_TRUE(recorded.faithful);
    expect_replayed_by(recorded.scenario, recorded.options);
    return recorded;
  }

  ref::Game game;

 private:
  void note_tick() {
    ticks_.resize(game.world().tick() - 1);
    Places& places = ticks_.emplace_back();
    for (const ref::BodyId id : game.world().movers()) {
      places.emplace_back(game.world().body(id).box.x, game.world().body(id).box.y);
    }
    std::ranges::sort(places);
    if (random_() % 5 == 0) press();
  }

  void press() {
    const std::vector<ref::BodyId> movers = game.world().movers();
    const ref::BodyId body = movers[random_() % movers.size()];
    const double value = static_cast<double>(random_() % 100'000) / 171 - 300;
    switch (random_() % 6) {
      case 0: return game.submit(ref::Input::spawn({.box = {value, -value / 7, 5, 6}, .restitution = 0.5}));
      case 1: return game.submit(ref::Input::teleport(body, {value, -50}));
      case 2: return game.submit(movers.size() > 6 ? ref::Input::kill(body) : ref::Input::velocity(body, {}));
      default: return game.submit(ref::Input::impulse(body, {value, -100}));
    }
  }

  std::mt19937 random_{5};
  std::vector<Places> ticks_;
};

TEST(Recording, TheFileReplaysEveryTickWithItsFramesAndPauses) {
  Played played;
  played.play(60);
  played.game.loop().set_paused(true);
  played.play(10);
  played.game.loop().set_paused(false);
  played.game.loop().set_time_scale(0.3);
  for (const double odd_ms : {std::nan(""), HUGE_VAL, -4.0}) played.game.frame(ref::Milliseconds(odd_ms));
  played.play(60);

  const ScratchFolder folder;
  const std::string path = folder.path("played.json");
  EXPECT_TRUE(save_scenario(played.game.recording(), path).faithful);
  const Scenario scenario = parse_scenario(read_text(path), path);
  EXPECT_EQ(scenario.frames_ms.value().size(), 133);
  EXPECT_THAT(scenario.time_scales, testing::ElementsAre(TimeScale{61, 0}, TimeScale{71, 0.3}));
  played.expect_replayed_by(scenario, {});
}

TEST(Recording, EveryPolicyIsReplayed) {
  for (const auto& policy : ref::loop_policies()) {
    SCOPED_TRACE(policy->name());
    Played played(policy->name());
    played.play(80);
    EXPECT_TRUE(played.expect_replayed().scenario.frames_ms);
  }
}

TEST(Recording, WhatWasRewoundIsLeftOut) {
  for (const char* policy : {"accumulator", "variable-step"}) {
    Played played(policy);
    for (int round = 0; round < 25; ++round) {
      played.play(12);
      played.game.rewind(round == 0 ? 100 : round % 9);
    }
    played.expect_replayed();
  }
}

TEST(Recording, SingleStepsAreKept) {
  Played played;
  played.play(10);
  played.game.loop().single_step();
  played.play(10);
  EXPECT_FALSE(played.expect_replayed().scenario.frames_ms);
}

TEST(Recording, AKeyThatIsUsedAgainGetsANewId) {
  ref::Game game({.record = true});
  game.world().spawn({.key = 1, .box = {0, 0, 4, 4}});
  game.submit(ref::Input::spawn({.key = 1, .box = {50, 0, 4, 4}}));
  game.step();
  game.submit(ref::Input::kill(ref::Key{1}));
  game.submit(ref::Input::spawn({.key = 1, .box = {90, 0, 4, 4}}));
  game.submit(ref::Input::velocity(ref::Key{1}, {60, 0}));
  game.step();
  const RecordedScenario recorded = to_scenario(game.recording());
  EXPECT_TRUE(recorded.faithful);
  ASSERT_EQ(recorded.scenario.inputs.size(), 3);
  EXPECT_NE(recorded.scenario.inputs[2].id, 1);
}

TEST(Recording, AChangeBehindItsBackIsNoticed) {
  Played played;
  played.play(10);
  played.game.world().teleport(played.game.world().find(7), {-2000, 0});
  played.game.step();
  EXPECT_FALSE(to_scenario(played.game.recording()).faithful);
}

TEST(Recording, IsRefusedBeyondAScenariosLimitsAndWhenNoneWasKept) {
  ref::Game game({.record = true});
  game.world().spawn({.box = {5e6, 0, 4, 4}});
  game.step();
  EXPECT_THROW(to_scenario(game.recording()), InputError);
  EXPECT_THROW(ref::Game().recording(), std::logic_error);
}

}  // namespace
}  // namespace tickcheck
