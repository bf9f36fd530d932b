#include <gmock/gmock.h>

#include "formats/play/protocol_json.hpp"
#include "formats/play/stored_json.hpp"
#include "support/files.hpp"

namespace tickcheck::play {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

const Play two_ticks{.level = "1-1", .seed = 1, .hold = {{2, 0}}};
const std::string stored_plays = PROJECT_FOLDER "/tests/properties/play/files/";

std::string answer_with(const std::string& solid, const std::string& tick = R"({"bodies": []})") {
  return R"({"solids": [)" + solid + R"(], "bounds": [0, 0, 9, 9], "ticks": [)" + tick + R"(, {"bodies": []}]})";
}

void expect_bad_answer(const std::string& text, const std::string& cause) {
  EXPECT_THAT([&] { parse_answer(text, "answer", two_ticks); }, ThrowsMessage<InputError>(HasSubstr(cause))) << text;
}

TEST(GameProtocol, WritesARequest) {
  const Play play{"1-1", 1, {{12, 2}, {1, 6}, {30, 0}}, 5, {16.5}};
  EXPECT_EQ(format_request_line(play, {"left", "right", "jump"}),
            R"({"level":"1-1","seed":1,"hold":[[12,"right"],[1,"right","jump"],[30]],"from":5,"frames_ms":[16.5]})"
            "\n");
}

TEST(GameProtocol, RefusesAGreetingWithNothingToPlay) {
  const auto expect_bad = [](const std::string& keys, const std::string& cause) {
    EXPECT_THAT([&] { parse_game_greeting(R"({"protocol": 1, "name": "g")" + keys + "}", "greeting"); },
                ThrowsMessage<InputError>(HasSubstr(cause)));
  };
  expect_bad(R"(, "levels": ["a"])", "buttons");
  expect_bad(R"(, "buttons": ["a"], "levels": [])", "levels: there must be at least one");
  expect_bad(R"(, "buttons": ["a", "a"], "levels": ["a"])", "\"a\" is listed twice");
}

TEST(GameProtocol, TakesPolygonsInEitherWindingAndWithSpareCorners) {
  for (const std::string corners : {"[0,0],[4,0],[0,4]", "[0,4],[4,0],[0,0]", "[0,0],[2,0],[4,0],[4,4],[0,0]"}) {
    const Answer answer = parse_answer(answer_with(R"({"id": 1, "polygon": [)" + corners + "]}"), "answer", two_ticks);
    EXPECT_EQ(bounds_of(answer.trace.layout->solids.at(0).shape).size(), (Vec2{4, 4}));
  }
}

TEST(GameProtocol, NamesThePlaceAndTheCauseOfABadShape) {
  const auto expect_bad = [](const std::string& shape, const std::string& cause) {
    expect_bad_answer(answer_with(R"({"id": 1, )" + shape + "}"), cause);
  };
  expect_bad(R"("polygon": [[0,0],[9,0],[2,2],[0,9]])", "solids[0].polygon: this polygon is not convex");
  expect_bad(R"("polygon": [[0,-9],[5,8],[-9,-3],[9,-3],[-5,8]])", "not convex");
  expect_bad(R"("polygon": [[0,0],[1,1],[2,2]])", "no area");
  expect_bad(R"("polygon": [])", "at least 3 corners");
  expect_bad(R"("box": [0,0,0,5])", "no area");
  expect_bad(R"("box": [0,0,5])", "expected [x, y, width, height]");
  expect_bad(R"("circle": [0,0,-1])", "radius must be above 0");
  expect_bad(R"("circle": [0,NaN,1])", "not finite");
  expect_bad(R"("circle": [0,0,1], "box": [0,0,1,1])", "give only one");
  expect_bad(R"("one_way": true)", "it needs a shape");
  expect_bad(R"("circle": [0,0,1]}, {"id": 1, "circle": [0,0,1])", "the id 1 is given twice");
  std::string corners = "[0,0]";
  for (int i = 1; i <= 64; ++i) corners += ",[" + std::to_string(i) + "," + std::to_string(i * i) + "]";
  expect_bad(R"("polygon": [)" + corners + "]", "64");
}

TEST(GameProtocol, RefusesAnAnswerThatDoesNotFitItsPlay) {
  const std::string level = R"({"solids": [], "bounds": [0, 0, 9, 9], )";
  expect_bad_answer(level + R"("ticks": [{"bodies": []}]})", "it has 1 tick, but ticks 1 to 2 were asked for");
  expect_bad_answer(answer_with("", R"({"bodies": []}, {"bodies": []})"), "it has 3 ticks");
  expect_bad_answer(R"({"ticks": [{"bodies": []}, {"bodies": []}]})", "needs both `solids` and `bounds`");
  expect_bad_answer("{}", "needs `ticks`, or an `error`");
  expect_bad_answer(answer_with("", R"({"bodies": [{"id": 1, "box": [null, 0, 1, 1]}]})"), "not finite");
  expect_bad_answer(answer_with("", R"({"bodies": [], "state": ")" + std::string(5000, 'a') + "\"}"), "too large");
  EXPECT_TRUE(parse_answer(level + R"("ticks": [{"bodies": [], "over": true}]})", "", two_ticks).trace.ticks[0].over);
}

TEST(GameProtocol, GivesOneStateWhateverTheOrderOfItsKeys) {
  const auto state = [](const std::string& text) {
    return parse_answer(answer_with("", R"({"bodies": {}, "state": )" + text + "}"), "", two_ticks)
        .trace.ticks[0]
        .state;
  };
  EXPECT_EQ(state(R"({"a": {"x": 1.0, "y": [true, null]}, "b": "\""})"),
            state(R"({"b": "\"", "a": {"y": [true, null], "x": 1}})"));
  EXPECT_NE(state(R"({"a": 1})"), state(R"({"a": "1"})"));
  EXPECT_EQ(state("[]"), state("{}"));
}

TEST(PlayFiles, OfVersion1StillOpenWhole) {
  const std::string text = read_text(stored_plays + "finding-1.json");
  ASSERT_TRUE(looks_like_play_finding(text));
  const PlayFinding finding = parse_play_finding(text, "finding");
  EXPECT_EQ(finding.fault.violation.kind, "crossed-wall");
  EXPECT_EQ(finding.play().hold, (Hold{{1, 2}, {1, 6}}));
  EXPECT_EQ(format_play_finding(finding), text);

  const std::string archive = read_text(stored_plays + "search-1.archive");
  EXPECT_EQ(parse_saved_search(archive, "archive").plays.size(), 2U);
  EXPECT_EQ(format_saved_search(parse_saved_search(archive, "archive")), archive);
}

TEST(PlayFiles, OfALaterVersionOrWithABadPlayAreRefused) {
  const auto expect_bad = [](const std::string& from, const std::string& to, const std::string& cause) {
    std::string text = read_text(stored_plays + "finding-1.json");
    text.replace(text.find(from), from.size(), to);
    EXPECT_THAT([&] { parse_play_finding(text, "finding"); }, ThrowsMessage<InputError>(HasSubstr(cause)));
  };
  expect_bad(R"("format": 1)", R"("format": 2)", "upgrade tickcheck");
  expect_bad(R"([1, "right"])", R"([0, "right"])", "plays[0].hold[0][0]");
  expect_bad(R"([1, "right"])", R"([1, "fly"])", "not one of the game's buttons");
  expect_bad(R"("from": 1)", R"("from": 3)", "`from` must be one of the play's ticks");
}

}  // namespace
}  // namespace tickcheck::play
