#include "campaign/triage.hpp"

#include <gmock/gmock.h>

#include <filesystem>

#include "campaign/blame.hpp"
#include "campaign/inputs.hpp"
#include "engines/builtin.hpp"
#include "formats/finding_store.hpp"
#include "helpers/scratch_folder.hpp"
#include "runner/advice/advice.hpp"
#include "runner/results.hpp"
#include "targets/targets.hpp"

namespace tickcheck {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::unique_ptr<Engine> mutant_with(const std::string& fault) {
  return builtin_catalog().make("mutant", {{"fault", fault}});
}

// A shot through a wall, and a bystander.
Scenario shot_at(double speed) {
  return {.bodies = {{.id = 1, .kind = Kind::Static, .box = {{20, -500}, {2, 1000}}},
                     {.id = 2, .box = {{}, {4, 4}}, .velocity = {speed, 0}},
                     {.id = 3, .box = {{-90, 0}, {4, 4}}}},
          .ticks = 3};
}

// It is right, but for so many errors at first.
class Stumbler final : public Engine {
 public:
  explicit Stumbler(int errors) : errors_(errors) {}
  Greeting greeting() const override { return correct_->greeting(); }
  Trace run(const Scenario& scenario) override {
    if (errors_-- > 0) throw std::runtime_error("not ready");
    return correct_->run(scenario);
  }

 private:
  int errors_;
  std::unique_ptr<Engine> correct_ = mutant_with("none");
};

// It tunnels in some worlds only.
class SometimesWrong final : public Engine {
 public:
  using Condition = bool (*)(const Scenario&);

  explicit SometimesWrong(Condition is_wrong) : is_wrong_(is_wrong) {}
  Greeting greeting() const override { return mutant_with("none")->greeting(); }
  Trace run(const Scenario& world) override {
    return mutant_with(is_wrong_(world) ? "walls-unswept" : "none")->run(world);
  }

 private:
  Condition is_wrong_;
};

std::function<std::unique_ptr<Engine>()> wrong_if(SometimesWrong::Condition is_wrong) {
  return [is_wrong] { return std::make_unique<SometimesWrong>(is_wrong); };
}

Scenario shot_among_walls(int walls) {
  Scenario world = shot_at(3000);
  for (int i = 0; i < walls; ++i) {
    const int row = i / 100;
    world.bodies.push_back({.id = 4 + i, .kind = Kind::Static, .box = {{1000 + 20.0 * (i % 100), 20.0 * row}, {8, 8}}});
  }
  return world;
}

class CampaignTriage : public testing::Test {
 protected:
  CampaignTriage() {
    settings.make_engine = [this] { return mutant_with(fault); };
    settings.greeting = settings.make_engine()->greeting();
  }

  const Property& property() const { return *settings.properties.front(); }

  FuzzFinding finding_in(const Scenario& scenario) const {
    const std::unique_ptr<Engine> engine = settings.make_engine();
    Evaluation failed = evaluate(property(), *engine, settings.greeting, scenario);
    return {make_finding(property(), *engine, settings.greeting, std::move(failed), 1), "worlds"};
  }

  FuzzFinding shot(double speed) const { return finding_in(shot_at(speed)); }

  std::vector<CampaignFinding> night(const std::vector<FuzzFinding>& found) {
    Triage triage(settings, [this](const std::string& text) { said += text; });
    triage.resume({{"worlds"}});
    for (const FuzzFinding& each : found) {
      triage.note({sighting_of(each.finding.property, each.finding.violation, Blame::Engine)});
      triage.add(each);
    }
    for (triage.update(); triage.running_process() != nullptr; triage.update())
      triage.running_process()->finish_within(60);
    triage.stop();
    result.findings = triage.findings();
    result.sightings = triage.sightings();
    return result.findings;
  }

  // What a worker makes of these cases.
  std::vector<bool> search(Engine& engine, Engine* earlier, const std::vector<Scenario>& cases) {
    result.sightings.clear();
    const BlameSettings blame{{.against = earlier},
                              [&](const Sighting& each) { add_sighting(result.sightings, each); }};
    Blamer blamer(property(), engine, settings.greeting, blame);
    std::vector<bool> blamed;
    blamed.reserve(cases.size());
    for (const Scenario& each : cases)
      blamed.push_back(blamer.blames(evaluate(property(), engine, settings.greeting, each)));
    return blamed;
  }

  PropertyReport row() const { return as_report(result).properties.at(0); }
  std::size_t files() const { return load_findings(folder.path("findings")).findings.size(); }

  ScratchFolder folder;
  std::string fault = "walls-unswept";
  std::string said;
  CampaignSettings settings{.out = folder.path(), .properties = {find_property("no-tunneling")}};
  CampaignResult result{.properties = {{"no-tunneling", 9, 9}}};
};

TEST_F(CampaignTriage, KeepsOneShrunkFindingForACause) {
  const std::vector<CampaignFinding> findings = night({shot(3000), shot(6000)});
  ASSERT_EQ(findings.size(), 1U);
  EXPECT_EQ(findings[0].status, FindingStatus::New);
  EXPECT_EQ(load_finding(findings[0].path).scenarios.front().bodies.size(), 2U);
  EXPECT_EQ(files(), 1U);
  EXPECT_EQ(row().result.kinds.at(0).failed, 2);
}

TEST_F(CampaignTriage, AdviceHasTheNumbersOfTheShrunkWorld) {
  const FuzzFinding found = shot(6123);
  const Finding saved = load_finding(night({found}).at(0).path);
  EXPECT_NE(advice_for(saved), found.finding.advice);
  EXPECT_THAT(saved.advice, testing::EndsWith(advice_for(saved)));
}

TEST_F(CampaignTriage, TellsKnownFromFixed) {
  night({shot(3000)});
  EXPECT_EQ(night({shot(6000)}).at(0).status, FindingStatus::Known);
  fault = "none";
  EXPECT_EQ(night({}).at(0).status, FindingStatus::Fixed);
  settings.options = {{"another", "engine"}};
  EXPECT_TRUE(night({}).empty());
}

TEST_F(CampaignTriage, PrintsWhatItCannotSave) {
  folder.write("findings", "a file, where a folder should be");
  night({shot(3000)});
  EXPECT_THAT(said, HasSubstr("cannot be written"));
  EXPECT_THAT(describe_campaign(result), HasSubstr("\"scenarios\""));
  EXPECT_EQ(exit_status(row()), ExitStatus::Violated);
}

TEST_F(CampaignTriage, ShrinksAFaultInACrowdToThePlainOne) {
  Scenario crowd = shot_at(3000);
  for (int id = 4; id < 15; ++id)
    crowd.bodies.push_back({.id = id, .box = {{0, 5.0 * id - 15}, {4, 4}}, .velocity = {3000, -600}});
  FuzzFinding found = finding_in(crowd);
  found.finding.violation.kind = "crossed-wall-in-a-crowd";
  const std::vector<CampaignFinding> findings = night({found});
  ASSERT_EQ(findings.size(), 1U);
  EXPECT_EQ(findings[0].found.finding.violation.kind, "crossed-wall");
  EXPECT_EQ(load_finding(findings[0].path).scenarios.front().bodies.size(), 2U);
  EXPECT_EQ(files(), 1U);
  EXPECT_TRUE(row().result.doubts.empty());
}

TEST_F(CampaignTriage, WithdrawsWhatDoesNotFailAgain) {
  const FuzzFinding found = shot(3000);
  fault = "none";
  EXPECT_TRUE(night({found}).empty());
  EXPECT_THAT(folder.names("findings"), ElementsAre());
  EXPECT_EQ(exit_status(row()), ExitStatus::NoConclusion);
}

TEST_F(CampaignTriage, KeepsButDoesNotBlameASavedFindingThatTheEarlierBuildHas) {
  night({shot(3000)});
  settings.make_earlier_build = settings.make_engine;
  const std::vector<CampaignFinding> findings = night({shot(6000)});
  ASSERT_EQ(findings.size(), 1U);
  EXPECT_EQ(findings[0].status, FindingStatus::Standing);
  EXPECT_EQ(files(), 1U);
  EXPECT_EQ(exit_status(row()), ExitStatus::Held);
  EXPECT_EQ(row().result.standing, 2);
}

TEST_F(CampaignTriage, ShrinksOnlyThroughWorldsThatTheEarlierBuildPasses) {
  settings.make_earlier_build = wrong_if([](const Scenario& world) { return world.bodies.size() < 3; });
  EXPECT_EQ(night({shot(3000)}).at(0).found.finding.scenarios.front().bodies.size(), 3U);
}

TEST_F(CampaignTriage, AWorkerBlamesOnlyWhatRepeatsAndIsNew) {
  const std::unique_ptr<Engine> engine = settings.make_engine();
  EXPECT_THAT(search(*engine, mutant_with("none").get(), {shot_at(1), shot_at(3000)}), ElementsAre(false, true));
  EXPECT_THAT(search(*engine, settings.make_engine().get(), {shot_at(3000)}), ElementsAre(false));
  EXPECT_EQ(exit_status(row()), ExitStatus::Held);
  Stumbler once(1);
  EXPECT_THAT(search(once, nullptr, {shot_at(1)}), ElementsAre(false));
  EXPECT_THAT(explain(row()), HasSubstr("not when the same case was run again"));
}

TEST_F(CampaignTriage, AnEarlierBuildThatNeverWorksExcusesNothing) {
  const std::unique_ptr<Engine> engine = settings.make_engine();
  Stumbler broken(1000);
  search(*engine, &broken, {shot_at(3000), shot_at(1)});
  EXPECT_THAT(explain(row()), HasSubstr("could be judged on none"));
  Stumbler late(2);
  search(*engine, &late, {shot_at(3000), shot_at(1)});
  EXPECT_EQ(exit_status(row()), ExitStatus::Held);
}

TEST_F(CampaignTriage, ALargeWorldThatEndsTheEngineIsShrunkByBisection) {
  const std::unique_ptr<Engine> engine = settings.make_engine();
  const auto target = fuzz::make_worlds_target({*engine, engine->greeting(), {&property()}});
  const auto bodies_in = [](const std::string& input) {
    return parse_world_input(input).value_or(WorldInput{}).scenario.bodies.size();
  };
  int tries = 0;
  const std::string least =
      target->simplify(format_world_input({"no-tunneling", shot_among_walls(200)}),
                       [&](const std::string& input) { return ++tries <= 20 && bodies_in(input) > 32; });
  EXPECT_EQ(bodies_in(least), 33U);
}

class FullCampaignTriage : public CampaignTriage {
 protected:
  // As it is saved, and shown to replay.
  Scenario shrunk(const Scenario& world) {
    settings.fuzzer.timeout_s = 0.1;  // which leaves ten seconds for shrinking
    const Finding saved = load_finding(night({finding_in(world)}).at(0).path);
    EXPECT_EQ(replay(property(), *settings.make_engine(), saved).verdict, Verdict::Fail);
    return saved.scenarios.front();
  }
};

TEST_F(FullCampaignTriage, ShrinksTensOfThousandsOfBodiesToTheLeastThatFail) {
  settings.make_engine = wrong_if([](const Scenario& world) { return world.bodies.size() > 16'384; });
  EXPECT_EQ(shrunk(shot_among_walls(30'000)).bodies.size(), 16'385U);
}

TEST_F(FullCampaignTriage, ShrinksALongRunToTheLeastThatFails) {
  settings.make_engine = wrong_if([](const Scenario& world) { return world.ticks > 65'536; });
  Scenario world = shot_at(0);
  world.ticks = 70'000;
  world.inputs = {{.tick = 69'990, .id = 2, .action = Action::Impulse, .value = {3000, 0}}};
  EXPECT_EQ(shrunk(world).ticks, 65'537);
}

// A million entries of a trace would not fit in the line that a worker sends.
TEST(FullLargeFinding, LosesItsTracesOnTheWayButNotItsCause) {
  FuzzFinding found{{.property = "no-tunneling", .violation = {.kind = "crossed-wall"}, .scenarios = {shot_at(1)}},
                    "worlds"};
  found.finding.traces.emplace_back().ticks.resize(
      70'000, {.bodies = std::vector<BodyState>(30, {.id = 2, .position = {0.1, 0.1}})});
  FuzzProcess worker([&] { return send_finding(found), 0; });
  worker.finish_within(60);
  const FuzzFinding sent = worker.take_findings().at(0);
  EXPECT_TRUE(sent.finding.traces.empty());
  EXPECT_EQ(sent.finding.scenarios, found.finding.scenarios);
  EXPECT_EQ(cause_of(sent), "no-tunneling-crossed-wall");
}

}  // namespace
}  // namespace tickcheck
