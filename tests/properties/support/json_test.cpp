// nlohmann-json is the oracle for what is JSON and what it means.
#include <gmock/gmock.h>

#include <bit>
#include <cmath>
#include <nlohmann/json.hpp>
#include <random>

#include "helpers/refusal.hpp"
#include "support/json_reader.hpp"
#include "support/json_writer.hpp"

namespace tickcheck {
namespace {

std::string syntax_refusal(const std::string& text) {
  return refusal_of([&] {
    JsonReader json(text, "f");
    json.skip_value();
    json.finish();
  });
}

TEST(Json, TakesExactlyWhatTheOracleTakes) {
  const std::string sample =
      R"({"a": [1, -2.5, 3e+1, 0, true, false, null, "x\n\u00e9\"", [], {}], "": {"b": [[0.5]]}})";
  const std::string_view letters = "{}[],:\"\\ \t\n-+.01eu/";
  std::mt19937 random(1);
  int accepted = 0;
  for (int i = 0; i < 10'000; ++i) {
    std::string text = sample;
    for (auto edits = 1 + random() % 2; edits > 0; --edits) {
      const std::size_t at = random() % text.size();
      const std::size_t removed = random() % 3;
      text.replace(at, removed, letters.substr(random() % letters.size(), 1));
    }
    const bool is_json = nlohmann::json::accept(text);
    accepted += is_json ? 1 : 0;
    ASSERT_EQ(syntax_refusal(text) == "accepted", is_json) << text;
  }
  EXPECT_GT(accepted, 300);
}

TEST(Json, DoublesKeepEveryBit) {
  std::vector<double> values = {0.0, -0.0, 0.1, 1e15, 1e15 - 1, 5e-324, -1.7976931348623157e308, 123456789012345678e3};
  std::mt19937_64 random(2);
  while (values.size() < 20'000) {
    if (const auto value = std::bit_cast<double>(random()); std::isfinite(value)) values.push_back(value);
  }
  for (const double value : values) {
    const std::string text = JsonWriter().number(value).finish();
    ASSERT_EQ(std::bit_cast<std::uint64_t>(JsonReader(text, "").number()), std::bit_cast<std::uint64_t>(value)) << text;
    ASSERT_EQ(nlohmann::json::parse(text).get<double>(), value) << text;
  }
}

TEST(Json, StringsKeepEveryCharacter) {
  std::string text = "é€😀\u2028\u202e";
  for (int code = 0; code < 0x80; ++code) text += static_cast<char>(code);
  const std::string ours = JsonWriter().string(text).finish();
  EXPECT_EQ(nlohmann::json::parse(ours), text);
  EXPECT_EQ(JsonReader(ours, "").string(), text);
  EXPECT_EQ(JsonReader(nlohmann::json(text).dump(-1, ' ', true), "").string(), text);
}

TEST(Json, WhatIsNoCharacterIsReplaced) {
  EXPECT_EQ(JsonWriter().string("a\xFF\xC0\x80").finish(), "\"a\uFFFD\uFFFD\uFFFD\"\n");
}

TEST(Json, ControlsNeverStandRaw) {
  EXPECT_EQ(JsonWriter().string("\x1b\u009b\u202e").finish(), "\"\\u001B\\u009B\\u202E\"\n");
}

TEST(Json, OuterLevelsStandOnLinesAndInnerOnesInline) {
  JsonWriter json;
  json.begin_object(JsonLayout::Lines).key("a").begin_array(JsonLayout::Lines).begin_object().member("b", 1);
  json.list("c", std::vector{1, 2}, JsonLayout::Lines).end().value("é").end();
  json.list("d", std::vector<int>{}, JsonLayout::Lines).end();
  EXPECT_EQ(json.finish(), "{\n  \"a\": [\n    {\"b\": 1, \"c\": [1, 2]},\n    \"é\"\n  ],\n  \"d\": []\n}\n");
}

TEST(Json, EachFaultOfSyntaxHasItsPlaceAndCause) {
  const std::pair<std::string, std::string> faults[] = {
      {R"({"a": 12px})", R"(f:1:7: a: expected a value, but found "12px")"},
      {R"({"a" 1})", R"(f:1:6: a: expected ":", but found "1")"},
      {R"({"a": 1 "b": 2})", R"(f:1:9: expected "," or "}", but found a string)"},
      {R"({a: 1})", R"(f:1:2: expected a key in double quotes, but found "a")"},
      {R"([1,, 2])", R"(f:1:4: [1]: expected a value, but found ",")"},
      {R"([1, ])", R"(f:1:5: JSON allows no comma after the last item)"},
      {R"([nan, True])", R"(f:1:7: [1]: expected a value, but found "True")"},
      {R"(["C:\maps"])", R"(f:1:2: [0]: this string holds an unknown escape; write a backslash as \\)"},
      {R"(["\ud83d!"])", R"(f:1:2: [0]: \u needs four hexadecimal digits, and a surrogate needs its other half)"},
      {"[\"a\n]", "f:1:2: [0]: this string has no closing quote"},
      {R"(["a)", "f:1:2: [0]: the text is cut off inside this string"},
      {R"([1] ,)", R"(f:1:5: expected nothing after the end of the document, but found ",")"}};
  for (const auto& [text, message] : faults) EXPECT_EQ(syntax_refusal(text), message);
}

TEST(Json, ANumberThatIsNotFiniteLeavesTheStringsBesideItAlone) {
  JsonReader json(R"([-inf, "a, nan\n 1e999"])", "");
  json.begin_array();
  ASSERT_TRUE(json.next_item());
  EXPECT_EQ(json.number(), -HUGE_VAL);
  ASSERT_TRUE(json.next_item());
  EXPECT_EQ(json.string(), "a, nan\n 1e999");
}

TEST(Json, ASeedIsExactOrRefused) {
  EXPECT_EQ(JsonReader("18446744073709551615", "").unsigned_integer(), UINT64_MAX);
  EXPECT_EQ(JsonReader("7.0", "").unsigned_integer(), 7);
  for (const char* text : {"18446744073709551616", "1.8e19", "-1", "07"}) {
    EXPECT_THROW(JsonReader(text, "").unsigned_integer(), InputError) << text;
  }
}

TEST(Json, NestingIsBounded) {
  EXPECT_EQ(syntax_refusal(std::string(64, '[') + std::string(64, ']')), "accepted");
  EXPECT_THAT(syntax_refusal(std::string(1'000'000, '[')),
              testing::EndsWith("nested too deep: the limit is 64 levels"));
}

TEST(Json, AColumnCountsCharacters) {
  EXPECT_EQ(syntax_refusal("[\n\"é€\", x]"), R"(f:2:7: [1]: expected a value, but found "x")");
}

}  // namespace
}  // namespace tickcheck
