#include <gmock/gmock.h>

#include <cmath>

#include "formats/greeting_json.hpp"
#include "formats/trace_json.hpp"
#include "helpers/refusal.hpp"
#include "model/features.hpp"

namespace tickcheck {
namespace {

using testing::HasSubstr;

double reported_x(const std::string& number) {
  const std::string text = R"({"ticks": [{"bodies": [{"id": 1, "position": [)" + number + ", 0]}]}]}";
  return parse_trace(text, "").ticks.at(0).bodies.at(0).position.x;
}

std::string greeting_refusal(const std::string& keys) {
  return refusal_of([&] { parse_greeting(R"({"protocol": 1, "name": "g", )" + keys + "}", "greeting"); });
}

TEST(Reply, KeepsANumberThatIsNotFiniteHoweverItsLanguagePrintsIt) {
  for (const char* nan : {"NaN", "null", "nan", "-nan", "\"NaN\""}) EXPECT_TRUE(std::isnan(reported_x(nan))) << nan;
  for (const char* big : {"Infinity", "inf", "1e999", "\"Infinity\""}) EXPECT_EQ(reported_x(big), HUGE_VAL) << big;
  for (const char* low : {"-Infinity", "-inf", "\"-Infinity\""}) EXPECT_EQ(reported_x(low), -HUGE_VAL) << low;
  EXPECT_EQ(reported_x("1e-999"), 0);
  EXPECT_THROW(reported_x("\"3\""), InputError);
}

TEST(Reply, WhatIsNotFiniteIsWrittenAsValidJsonAndReadBack) {
  Trace trace;
  trace.ticks.emplace_back().bodies = {{.id = 1, .position = {HUGE_VAL, -HUGE_VAL}, .hp = std::nan("")}};
  const std::string text = format_trace(trace);
  EXPECT_THAT(text, HasSubstr(R"("position": ["Infinity", "-Infinity"], "hp": "NaN")"));
  EXPECT_EQ(format_trace(parse_trace(text, "")), text);
}

TEST(Reply, PassesOverWhatWeDoNotKnow) {
  const EngineReply reply = parse_reply(R"({"error": null, "frames": null, "mine": {"a": [1, true]}, "ticks": [
      {"bodies": [{"id": 1.0, "position": [1, 2], "hp": null, "colour": "red"}],
       "events": [{"type": "jumped"}, {"type": "died", "id": 1, "other": null}]}]})",
                                        "");
  EXPECT_FALSE(reply.error);
  EXPECT_TRUE((reply.trace.ticks.at(0) == Tick{{{1, {1, 2}}}, {{EventType::Died, 1}}}));
}

TEST(Reply, MayBeAnError) {
  EXPECT_EQ(parse_reply(R"({"error": "no \"luck\""})", "").error, "no \"luck\"");
  EXPECT_THROW(parse_trace(R"({"error": "no luck"})", ""), InputError);
}

TEST(Reply, NamesWhatIsMissing) {
  const auto refusal = [](const char* text) { return refusal_of([&] { parse_reply(text, "reply"); }); };
  EXPECT_EQ(refusal("{}"), R"(reply:1:1: the key "ticks" is missing)");
  EXPECT_THAT(refusal(R"({"ticks": [{"bodies": [{"id": 1, "pos": [1, 2]}]}]})"),
              HasSubstr(R"(ticks[0].bodies[0]: the key "position")"));
  EXPECT_THAT(refusal(R"({"ticks": [], "frames": [{}]})"), HasSubstr(R"(frames[0]: the key "steps")"));
}

TEST(GreetingText, NeedsLittleAndPassesOverWhatWeDoNotKnow) {
  const Greeting greeting = parse_greeting(
      R"({"protocol": 1, "name": "g", "version": 3.5, "features": ["joints", "kill"], "mood": [], "limits": {"max_joints": 2, "grid": null}})",
      "");
  EXPECT_TRUE((greeting == Greeting{.name = "g", .version = "3.5", .features = {Feature::Kill}}));
}

TEST(GreetingText, EveryFeatureSurvivesOneLine) {
  const Greeting greeting{.name = "two\nlines", .features = all_features(), .limits = {.grid = 1}};
  const std::string line = format_greeting_line(greeting);
  EXPECT_EQ(line.find('\n'), line.size() - 1);
  EXPECT_TRUE(parse_greeting(line, "") == greeting);
}

TEST(GreetingText, ACharactersKeysAreWrittenOnlyWhenSet) {
  const Greeting character = parse_greeting(R"({"protocol": 1, "name": "g", "step_height": 4, "damping": true,
      "limits": {"max_size": 32, "max_movers": 2, "max_fall_speed": 600}})",
                                            "");
  const Limits limits{.max_size = 32, .max_movers = 2, .max_fall_speed = 600};
  EXPECT_TRUE((character == Greeting{.name = "g", .limits = limits, .step_height = 4, .damping = true}));
  EXPECT_TRUE(parse_greeting(format_greeting_line(character), "") == character);
  EXPECT_EQ(format_greeting_line({.name = "g", .limits = {.grid = 1}}),
            R"({"protocol":1,"name":"g","features":[],"tolerance":0.01,"epsilon":0,"limits":{"grid":1},)"
            R"("clock":"exact","render":"interpolate"})"
            "\n");
}

TEST(GreetingText, RefusesTermsThatCannotBeJudgedOn) {
  EXPECT_THAT(greeting_refusal(R"("tolerance": -1)"), HasSubstr("tolerance: must be finite and 0 or more"));
  EXPECT_THAT(greeting_refusal(R"("epsilon": Infinity)"), HasSubstr("epsilon: must be finite"));
  EXPECT_THAT(greeting_refusal(R"("limits": {"grid": 0})"), HasSubstr("limits.grid: must be above 0"));
  EXPECT_THAT(greeting_refusal(R"("limits": {"min_speed": 5, "max_speed": 4})"), HasSubstr("min_speed is above"));
  EXPECT_THAT(greeting_refusal(R"("limits": {"min_size": 5, "max_size": 4})"), HasSubstr("min_size is above"));
  EXPECT_THAT(greeting_refusal(R"("limits": {"max_movers": 0})"), HasSubstr("limits.max_movers: must be from 1"));
  EXPECT_THAT(greeting_refusal(R"("limits": {"max_fall_speed": 0})"), HasSubstr("max_fall_speed: must be above 0"));
  EXPECT_THAT(greeting_refusal(R"("step_height": -1)"), HasSubstr("step_height: must be finite"));
  EXPECT_THAT(greeting_refusal(R"("damping": 0.5)"), HasSubstr("damping: expected true or false"));
  EXPECT_THAT(greeting_refusal(R"("fixed": {"tick_hz": 0})"), HasSubstr("fixed: tick_hz: must be from"));
  EXPECT_THAT(greeting_refusal(R"("clock": "catchup")"), HasSubstr(R"(did you mean "catch-up"?)"));
  EXPECT_THAT(refusal_of([] { parse_greeting(R"({"name": [], "protocol": 2})", ""); }),
              HasSubstr("protocol: version 2 is newer"));
}

}  // namespace
}  // namespace tickcheck
