// The property `expectations`, from the file to the finding.
#include "formats/scenario_json.hpp"
#include "generate/conform.hpp"
#include "generate/shrinks.hpp"
#include "helpers/program_fixture.hpp"
#include "helpers/refusal.hpp"
#include "model/features.hpp"
#include "support/files.hpp"
#include "tickcheck/gtest.hpp"

namespace tickcheck {
namespace {

using testing::EndsWith;
using testing::HasSubstr;

// Body 2 goes 2 px a tick, and hits a wall that hurts in tick 3. Body 3 is killed in tick 2.
const std::string worked_world = R"("bodies": [{"id": 1, "kind": "static", "box": [15, -50, 10, 100], "damage": 1},
  {"id": 2, "box": [0, 0, 10, 10], "velocity": [120, 0], "hp": 5}, {"id": 3, "box": [-90, 0, 4, 4]}],
  "inputs": [{"tick": 2, "id": 3, "kill": true}], "frames_ms": [25, 25, 20])";

std::string expecting(const std::string& items) { return "{" + worked_world + R"(, "expect": [)" + items + "]}"; }

struct WorkedForm {
  std::string kind;
  std::string right;
  std::string wrong;
  std::string message;
};

const WorkedForm worked_forms[] = {
    {"wrong-position", R"({"tick": 3, "id": 2, "position": [5.5, null], "within": 0.5})",
     R"({"tick": 3, "id": 2, "position": [6, null]})",
     "after tick 3, body 2 should be at [6, any] to within 0.01, but the engine has [5, 0]"},
    {"wrong-velocity", R"({"tick": 1, "id": 2, "velocity": [120, 0]})", R"({"tick": 4, "id": 2, "velocity": [120, 0]})",
     "after tick 4, body 2 should have the velocity [120, 0] to within 0.01, but the engine has [0, 0]"},
    {"wrong-hp", R"({"tick": 4, "id": 2, "hp": 4})", R"({"tick": 2, "id": 2, "hp": 4})",
     "after tick 2, body 2 should have an hp of 4 to within 0.01, but the engine has 5"},
    {"not-absent", R"({"tick": 2, "id": 3, "absent": true})", R"({"tick": 1, "id": 3, "absent": true})",
     "after tick 1, body 3 should be absent, but it is at [-90, 0]"},
    {"wrong-event-count", R"({"event": {"type": "contact", "id": 2, "other": 1}, "count": 1})",
     R"({"event": {"type": "damage", "id": 2}, "count": 1})",
     "the number of `damage` events of body 2 should be 1, but is 0"},
    {"wrong-steps", R"({"steps": [1, 2, 1]})", R"({"steps": [null, 1, 1]})",
     "frame 2 should have a number of steps of 1, but has 2"},
    {"wrong-alpha", R"({"alpha": [0.5, 0, 0.2]})", R"({"alpha": [0.4, 0, 0.2]})",
     "frame 1 should have an alpha of 0.4, but has 0.5"},
    {"wrong-tick-count", R"({"ticks": 4})", R"({"ticks": 5})", "the number of ticks should be 5, but is 4"},
    {"wrong-drawing", R"({"frame": 1, "id": 2, "render": [1, 0]})", R"({"frame": 1, "id": 2, "render": [2, 0]})",
     "in frame 1, body 2 should be drawn at [2, 0] to within 0.01, but the engine has [1, 0]"}};

std::string all_forms(std::string WorkedForm::* which) {
  std::string items;
  for (const WorkedForm& form : worked_forms) items += (items.empty() ? "" : ", ") + form.*which;
  return expecting(items);
}

// The reference, with its greeting or its traces changed.
struct AlteredReference final : Engine {
  Greeting greeting() const override { return says; }
  Trace run(const Scenario& scenario) override {
    EXPECT_TRUE(scenario.expect.empty());
    Trace trace = inner->run(scenario);
    for (Tick& tick : trace.ticks) alter(tick);
    return trace;
  }

  std::unique_ptr<Engine> inner = builtin_catalog().make("reference", {});
  Greeting says = inner->greeting();
  std::function<void(Tick&)> alter = [](Tick&) {};
};

CheckResult check_text(Engine& engine, const std::string& text, CheckSettings settings = {}) {
  settings.grow_from = {parse_scenario(text, "")};
  return check(*find_property("expectations"), engine, settings);
}

class Expecting : public ProgramFixture {
 protected:
  ProgramResult check_files(std::vector<std::string> words) const {
    words.insert(words.begin(), {"check", "--json", "--cases", "1", "--property", "expectations"});
    return call(words);
  }
};

TEST_F(Expecting, EachFormFailsWithItsOwnKindAndBothValuesAndReplays) {
  write_file("right.json", all_forms(&WorkedForm::right));
  write_file("wrong.json", all_forms(&WorkedForm::wrong));
  EXPECT_EQ(check_files({"right.json"}).status, 0);
  const ProgramResult result = check_files({"right.json", "wrong.json"});
  EXPECT_EQ(result.status, 1);
  const nlohmann::json row = result.json()["properties"][0];
  EXPECT_EQ(row["cases"], 2);
  ASSERT_EQ(row["findings"].size(), std::size(worked_forms));
  for (std::size_t i = 0; i < std::size(worked_forms); ++i) {
    const nlohmann::json& found = row["findings"][i];
    EXPECT_EQ(found["kind"], worked_forms[i].kind);
    EXPECT_EQ(found["message"], worked_forms[i].message + " (wrong.json)");
    const ProgramResult again = call({"replay", found["finding"], "--json"});
    EXPECT_EQ(again.status, 1);
    EXPECT_EQ(again.json()["properties"][0]["message"], worked_forms[i].message);
  }
  EXPECT_THAT(read_text(row["page"]), HasSubstr("expectations fails on reference"));
  EXPECT_EQ(check_files({"right.json"}).status, 0) << "the saved findings are no longer what is expected";
}

TEST_F(Expecting, RunsLastAndOnlyWithAListToJudge) {
  write_file("plain.json", "{" + worked_world + "}");
  write_file("right.json", all_forms(&WorkedForm::right));
  const auto last_row = [&](const char* file) {
    return call({"check", file, "--json", "--cases", "1"}).json()["properties"].back()["name"];
  };
  EXPECT_EQ(last_row("right.json"), "expectations");
  EXPECT_NE(last_row("plain.json"), "expectations");
  EXPECT_EQ(check_files({"plain.json"}).status, 3);
  EXPECT_EQ(check_files({}).status, 3);
  write_file("fast.json", R"({"ticks": 1, "bodies": [{"id": 1, "box": [0, 0, 4, 4], "velocity": [50000, 0]}],
                              "expect": [{"ticks": 1}]})");
  const ProgramResult unfit = check_files({"right.json", "fast.json", "--option", "collision=substep"});
  EXPECT_EQ(unfit.status, 3);
  EXPECT_THAT(unfit.json()["properties"][0]["message"], testing::StartsWith("fast.json was not judged in full"));
  expect_refusal({"compare", "--property", "expectations"}, "only `check` runs");
}

TEST_F(Expecting, WorkedCasesAreTakenOneOnEachLineAndCatchPlantedFaults) {
  const std::string shot = R"({"name": "shot", "about": "A bullet stops at a thin wall.", "scenario": {"ticks": 2, )"
                           R"("bodies": [{"id": 1, "kind": "static", "box": [-50, -9, 2, 20]}, )"
                           R"({"id": 2, "box": [0, 0, 4, 4], "velocity": [-2400, 0]}]}, "expect": [)";
  write_file("cases.jsonl",
             shot + R"({"ticks": 2}]})" + "\n\n" + shot + R"({"tick": 2, "id": 2, "position": [-48, 0]}]})");
  EXPECT_EQ(check_files({"cases.jsonl", "--engine", "mutant"}).status, 0);
  const ProgramResult result = check_files({"cases.jsonl", "--engine", "mutant", "--option", "fault=leftward-unswept"});
  EXPECT_THAT(result.json()["properties"][0]["message"], EndsWith(R"(has [-80, 0] (cases.jsonl:3 "shot"))"));

  EXPECT_TRUE(meets_expectations(*catalog.make("mutant", {}), "cases.jsonl"));
  const auto failure = meets_expectations(*catalog.make("mutant", {{"fault", "leftward-unswept"}}), "cases.jsonl");
  EXPECT_FALSE(failure);
  EXPECT_THAT(failure.message(), HasSubstr(R"(cases.jsonl:3 "shot")"));

  write_file("bad.jsonl", shot + R"({"ticks": 2}]})" + "\n" + shot + R"({"tick": 3, "id": 2, "absent": true}]})");
  expect_refusal({"check", "bad.jsonl"},
                 "bad.jsonl:2:" + std::to_string(shot.size() + 10) + ": expect[0].tick: must be");
}

TEST(Expectations, WhatCannotBeJudgedIsNoPass) {
  const auto verdict_with = [](const std::function<void(AlteredReference&)>& change) {
    AlteredReference engine;
    change(engine);
    return check_text(engine, all_forms(&WorkedForm::right)).verdict;
  };
  EXPECT_EQ(verdict_with([](auto&) {}), Verdict::Pass);
  for (const Feature feature : {Feature::Damage, Feature::Events, Feature::Render}) {
    EXPECT_EQ(verdict_with([&](auto& engine) { engine.says.features.set(feature, false); }), Verdict::Inconclusive);
  }
  const auto drop_velocity = [](Tick& tick) {
    for (BodyState& body : tick.bodies) body.velocity.reset();
  };
  EXPECT_EQ(verdict_with([&](auto& engine) { engine.alter = drop_velocity; }), Verdict::Inconclusive);

  AlteredReference slow;
  slow.says.limits.max_speed = 100;
  const std::string fall = R"({"gravity": [0, 900], "ticks": 60, "bodies": [{"id": 1, "box": [0, 0, 4, 4]}],
                               "expect": [{"tick": 60, "id": 1, "position": [0, 0]}]})";
  EXPECT_EQ(check_text(slow, fall).verdict, Verdict::Inconclusive);
}

TEST(Expectations, AContactMayNameEitherBodyFirst) {
  AlteredReference engine;
  engine.alter = [](Tick& tick) {
    for (Event& event : tick.events) {
      if (event.type == EventType::Contact) std::swap(event.id, event.other);
    }
  };
  EXPECT_EQ(check_text(engine, all_forms(&WorkedForm::right)).verdict, Verdict::Pass);
}

TEST(Expectations, ABodyOrTickThatIsNotThereFails) {
  AlteredReference engine;
  const auto message = [&](const char* item) { return check_text(engine, expecting(item)).message; };
  EXPECT_THAT(message(R"({"tick": 2, "id": 3, "position": [-90, 0]})"), EndsWith("but it is absent"));
  EXPECT_THAT(message(R"({"tick": 5, "id": 3, "absent": true})"), EndsWith("but the run has only 4 ticks"));
  EXPECT_THAT(message(R"({"frame": 3, "id": 3, "render": [-90, 0]})"), EndsWith("but it is not drawn"));
}

TEST(Expectations, OneThatTheEarlierBuildFailsHidesNoOther) {
  AlteredReference earlier;
  AlteredReference later;
  const std::string text = expecting(worked_forms[0].wrong + R"(, {"tick": 1, "id": 2, "position": [2, 0]})");
  EXPECT_EQ(check_text(later, text, {.against = &earlier}).verdict, Verdict::Pass);
  later.alter = [](Tick& tick) {
    for (BodyState& body : tick.bodies) body.position.y += 1;
  };
  EXPECT_THAT(check_text(later, text, {.against = &earlier}).message, HasSubstr("after tick 1"));
}

TEST(Expectations, AreWrittenBackButNeverSentOnOrKeptInAChangedCase) {
  const Scenario scenario = parse_scenario(all_forms(&WorkedForm::right), "");
  EXPECT_TRUE(parse_scenario(format_scenario(scenario), "") == scenario);
  const Greeting any{.features = all_features()};
  EXPECT_THAT(format_scenario_line(scenario, any), testing::Not(HasSubstr("expect")));
  Scenario changed = scenario;
  EXPECT_TRUE(conform(changed, any) && changed.expect.empty());
  for (const Edit& edit : shrinking_edits(scenario, false)) {
    edit(changed = scenario);
    EXPECT_TRUE(changed.expect.empty());
  }
  AlteredReference engine;
  engine.alter = [](Tick& tick) { tick.bodies.push_back({.id = 99}); };
  const CheckResult result = check(*find_property("no-tunneling"), engine, {.cases = 1, .grow_from = {scenario}});
  ASSERT_TRUE(result.finding);
  EXPECT_TRUE(result.finding->scenarios[0].expect.empty());
}

TEST(Expectations, OneThatCanSayNothingIsRefused) {
  const std::pair<const char*, const char*> refusals[] = {
      {R"({"tick": 1, "id": 2})", "expect[0]: an expectation has exactly one of"},
      {R"({"tick": 1, "id": 2, "hp": 1, "position": [0, 0]})", "exactly one of"},
      {R"({"tick": 1, "id": 2, "postion": [0, 0]})", R"(did you mean "position"?)"},
      {R"({"id": 2, "hp": 1})", R"("hp" needs the key "tick")"},
      {R"({"tick": 1, "event": {}, "count": 1})", R"("count" does not go with "tick")"},
      {R"({"event": {"type": "died"}})", R"("event" and "count" go together)"},
      {R"({"event": {"type": "dead"}, "count": 0})", "expect[0].event.type: unknown value"},
      {R"({"event": {"id": 9}, "count": 0})", "expect[0].event.id: no body has the id 9"},
      {R"({"tick": 1, "id": 9, "absent": true})", "expect[0].id: no body has the id 9"},
      {R"({"tick": 1, "id": 1, "absent": true})", "body 1 is static"},
      {R"({"tick": 1, "id": 2, "absent": false})", "can only be true"},
      {R"({"tick": 1, "id": 3, "hp": 1})", "expect[0].hp: body 3 has none"},
      {R"({"tick": 1, "id": 2, "position": [null, null]})", "nothing is judged"},
      {R"({"tick": 1, "id": 2, "position": [1]})", "expected [x, y]"},
      {R"({"tick": 1, "id": 2, "position": [NaN, 0]})", "must be a finite number"},
      {R"({"tick": 1, "id": 2, "hp": 1, "within": -1})", "expect[0].within: must be finite and 0 or more"},
      {R"({"frame": 4, "id": 2, "render": [0, 0]})", "expect[0].frame: must be from 1 to 3, but is 4"},
      {R"({"steps": [1, 2]})", "needs a value for each of the 3 frames, but has 2"},
      {R"({"ticks": 1.5})", "must be a whole number"}};
  for (const auto& refusal : refusals) {
    EXPECT_THAT(refusal_of([&] { parse_scenario(expecting(refusal.first), "f"); }), HasSubstr(refusal.second));
  }
}

}  // namespace
}  // namespace tickcheck
