#include <gmock/gmock.h>

#include "formats/scenario_json.hpp"
#include "helpers/refusal.hpp"
#include "model/features.hpp"
#include "support/files.hpp"

namespace tickcheck {
namespace {

using testing::EndsWith;
using testing::HasSubstr;

std::string scenario_refusal(const std::string& text) {
  return refusal_of([&] { parse_scenario(text, "w.json"); });
}

std::string body_refusal(const std::string& keys) {
  return scenario_refusal(R"({"ticks": 1, "bodies": [{"id": 1, "box": [0, 0, 4, 4]}, {)" + keys + "}]}");
}

std::string input_refusal(const std::string& keys) {
  return scenario_refusal(R"({"ticks": 1, "bodies": [{"id": 1, "box": [0, 0, 4, 4]}], "inputs": [{)" + keys + "}]}");
}

TEST(ScenarioText, AnErrorNamesTheFileThePlaceAndTheCause) {
  EXPECT_EQ(scenario_refusal("{\"ticks\": 1, \"bodies\": [\n  {\"id\": 1, \"velocty\": [1, 2]}]}"),
            R"(w.json:2:13: bodies[0].velocty: unknown key "velocty"; did you mean "velocity"?)");
  EXPECT_EQ(
      scenario_refusal(
          "{\"ticks\": 1, \"bodies\": [\n{\"id\": 1, \"box\": [0, 0, 1, 1]},\n{\"id\": 2, \"box\": [0, 0, 0, 1]}]}"),
      "w.json:3:18: bodies[1].box: the width must be from 0.00390625 to 2000000, but is 0");
}

TEST(ScenarioText, BadBodies) {
  EXPECT_THAT(body_refusal(R"("id": 2)"), EndsWith(R"(bodies[1]: the key "box" is missing)"));
  EXPECT_THAT(body_refusal(R"("id": 2, "id": 3)"), EndsWith("bodies[1].id: this key is given twice"));
  EXPECT_THAT(body_refusal(R"("id": 1, "box": [9, 9, 1, 1])"),
              EndsWith("bodies[1].id: the id 1 is already that of bodies[0]"));
  EXPECT_THAT(body_refusal(R"("id": 0, "box": [9, 9, 1, 1])"), HasSubstr("bodies[1].id: must be from 1 to"));
  EXPECT_THAT(body_refusal(R"("id": 9007199254740993)"), HasSubstr("bodies[1].id: must be from"));
  EXPECT_THAT(body_refusal(R"("id": 1.5)"), EndsWith("must be a whole number, but is 1.5"));
  EXPECT_THAT(body_refusal(R"("id": "2")"), EndsWith("expected a number, but found a string"));
  EXPECT_THAT(body_refusal(R"("box": [1, 2, 3])"),
              EndsWith("bodies[1].box: too few numbers: expected [x, y, width, height]"));
  EXPECT_THAT(body_refusal(R"("velocity": [1, 2, 3])"), EndsWith("too many numbers: expected [x, y]"));
  EXPECT_THAT(body_refusal(R"("kind": "Static")"), EndsWith(R"(did you mean "static"?)"));
  EXPECT_THAT(body_refusal(R"("oneWay": true)"), EndsWith(R"(did you mean "one_way"?)"));
  EXPECT_THAT(body_refusal(R"("colour": 1)"), HasSubstr("choose from id, kind, box"));
  EXPECT_THAT(body_refusal(R"("mask": 4294967296)"), HasSubstr("must be from 0 to 4294967295"));
  EXPECT_THAT(body_refusal(R"("id": 2, "box": [NaN, 0, 1, 1])"), EndsWith("but is nan"));
  EXPECT_THAT(body_refusal(R"("id": 2, "box": [1e999, 0, 1, 1])"), EndsWith("but is inf"));
  EXPECT_THAT(body_refusal(R"("id": 2, "box": [0, 0, 1, 1], "kind": "static", "velocity": [1, 0])"),
              HasSubstr("kinematic"));
  EXPECT_THAT(body_refusal(R"("id": 2, "box": [0, 0, 1, 1], "ai": {"target": 1, "speed": -1})"),
              HasSubstr("bodies[1].ai.speed: "));
}

TEST(ScenarioText, BadInputs) {
  EXPECT_THAT(input_refusal(R"("tick": 1, "id": 1)"), HasSubstr("inputs[0]: an input has exactly one of"));
  EXPECT_THAT(input_refusal(R"("tick": 1, "id": 1, "kill": true, "impulse": [0, 0])"), HasSubstr("exactly one of"));
  EXPECT_THAT(input_refusal(R"("tick": 1, "id": 1, "kill": false)"), HasSubstr("can only be true"));
  EXPECT_THAT(input_refusal(R"("tick": 1, "kill": true)"), HasSubstr(R"("id" is missing)"));
  EXPECT_THAT(input_refusal(R"("id": 1, "kill": true)"), HasSubstr(R"(either "tick" or "frame")"));
  EXPECT_THAT(input_refusal(R"("tick": 0, "id": 1, "kill": true)"), HasSubstr("inputs[0].tick: must be from 1"));
  EXPECT_THAT(input_refusal(R"("frame": 1, "id": 1, "kill": true)"), HasSubstr("frames_ms"));
  EXPECT_THAT(input_refusal(R"("tick": 1, "id": 1, "impulse": [0, 2e6])"), HasSubstr("inputs[0].impulse: y must be"));
  EXPECT_THAT(input_refusal(R"("tick": 1, "spawn": {"id": 1, "box": [0, 0, 1, 1]})"),
              HasSubstr("inputs[0].spawn.id: the id 1"));
  EXPECT_EQ(input_refusal(R"("tick": 99, "id": 99, "kill": true)"), "accepted");
}

TEST(ScenarioText, BadDocuments) {
  EXPECT_THAT(scenario_refusal(" \n"), EndsWith("the text is empty"));
  EXPECT_THAT(scenario_refusal("[]"), EndsWith("expected an object, but found an array"));
  EXPECT_THAT(scenario_refusal(R"({"bodies": []})"), EndsWith("this has neither"));
  EXPECT_THAT(scenario_refusal(R"({"bodies": [], "ticks": 1, "frames_ms": []})"), EndsWith("this has both"));
  EXPECT_THAT(scenario_refusal(R"({"bodies": [{"id": 1)"), EndsWith("cut off here"));
  EXPECT_THAT(scenario_refusal(R"({"bodies": [], "ticks": 1,})"), EndsWith("no comma after the last item"));
  EXPECT_THAT(scenario_refusal(R"({"bodies": [], "ticks": 1} {})"), HasSubstr("nothing after the end"));
  EXPECT_THAT(scenario_refusal("// mine\n{}"), HasSubstr("a comment"));
  EXPECT_THAT(scenario_refusal("{\u00a0}"), HasSubstr("U+00A0"));
  EXPECT_THAT(scenario_refusal(R"({"bodies": [], "ticks": 2000000000})"),
              HasSubstr("ticks: must be from 0 to 10000000"));
  EXPECT_THAT(scenario_refusal(R"({"bodies": [], "frames_ms": [1, Infinity]})"),
              HasSubstr("frames_ms[1]: must be a finite"));
  EXPECT_THAT(scenario_refusal(R"({"bodies": [], "ticks": 3, "rewinds": [{"after_tick": 1, "to_tick": 2}]})"),
              HasSubstr("rewinds[0].to_tick"));
}

TEST(ScenarioText, ANewerFormatIsNamedEvenAfterItsUnknownKeys) {
  EXPECT_THAT(scenario_refusal(R"({"circles": [], "format": 2})"), HasSubstr("format: version 2 is newer"));
  EXPECT_THAT(scenario_refusal(R"({"format": 0})"), EndsWith("format: must be 1, but is 0"));
}

TEST(ScenarioText, AListIsRefusedAtItsLimitAndNotAtItsEnd) {
  std::string text = R"({"rewinds": [)";
  for (int i = 0; i < 1002; ++i) text += R"({"after_tick": 1, "to_tick": 0},)";
  EXPECT_THAT(scenario_refusal(text), EndsWith("rewinds[1000]: too many: the limit is 1000"));
}

TEST(ScenarioText, AKeyCannotFloodOrSteerTheTerminal) {
  const std::string message = scenario_refusal("{\"\\u001b[2J" + std::string(100'000, 'k') + "\": 1}");
  EXPECT_LT(message.size(), 400);
  EXPECT_EQ(message.find('\x1b'), std::string::npos);
}

TEST(ScenarioText, TakesWhatScriptsWrite) {
  const Scenario scenario = parse_scenario(
      R"({"ticks": 1e1, "frames_ms": null, "bodies": [{"i\u0064": 3.0, "box": [0, 0, 1, 1], "hp": null}]})", "");
  EXPECT_TRUE((scenario == Scenario{.bodies = {{.id = 3, .box = {{0, 0}, {1, 1}}}}, .ticks = 10}));
}

TEST(ScenarioText, TheProtocolFillsInTheDefaultsOfTheEnginesFeaturesAlone) {
  const Scenario scenario{.bodies = {{.id = 1, .box = {{0, 0}, {4, 4}}}}, .ticks = 2};
  EXPECT_EQ(format_scenario_line(scenario, {}),
            R"({"format":1,"tick_hz":60,"max_frame_ms":250,"bodies":[{"id":1,"kind":"dynamic","box":[0,0,4,4],)"
            R"("velocity":[0,0]}],"inputs":[],"ticks":2})"
            "\n");
  const std::string filled = format_scenario_line(scenario, {.features = all_features()});
  EXPECT_EQ(filled, R"({"format":1,"tick_hz":60,"max_frame_ms":250,"gravity":[0,0],"bodies":[{"id":1,"kind":"dynamic",)"
                    R"("box":[0,0,4,4],"velocity":[0,0],"mass":1,"restitution":0,"friction":0,"drag":0,"layer":1,)"
                    R"("mask":4294967295,"sensor":false,"one_way":false,"damage":0,"time_rate":1,"step_height":0}],)"
                    R"("inputs":[],"ticks":2,)"
                    R"("time_scales":[],"rewinds":[]})"
                    "\n");
  EXPECT_TRUE(parse_scenario(filled, "") == scenario);
}

TEST(FullScenarioText, ALevelOfAMillionTilesUnderAMillionFramesFits) {
  Scenario scenario{.frames_ms = std::vector<double>(1'000'000, 1000.0 / 60)};
  for (int row = 0; row < 1000; ++row) {
    for (int column = 0; column < 1000; ++column) {
      scenario.bodies.push_back({row * 1000 + column + 1, Kind::Static, {{column * 16.0, row * 16.0}, {16, 16}}});
    }
  }
  scenario.bodies[0].kind = Kind::Dynamic;
  const std::string text = format_scenario(scenario);
  EXPECT_LT(text.size(), max_file_bytes / 2);
  EXPECT_TRUE(parse_scenario(text, "") == scenario);
}

}  // namespace
}  // namespace tickcheck
