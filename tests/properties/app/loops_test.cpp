#include "helpers/program_fixture.hpp"

namespace tickcheck {
namespace {

using LoopsCommandTest = ProgramFixture;

TEST_F(LoopsCommandTest, UsesTheFilesTickRateAndCap) {
  folder.write("hitch.json", R"({"bodies": [], "tick_hz": 100, "max_frame_ms": 50, "frames_ms": [10, 500, 10]})");
  const nlohmann::json result = call({"loops", "hitch.json", "--json"}).json();
  ASSERT_EQ(result["policies"].size(), 8);
  EXPECT_EQ(result["policies"][7]["name"], "accumulator");
  EXPECT_EQ(result["policies"][7]["most_steps"], 5);
  EXPECT_EQ(result["policies"][7]["dropped_ms"], 450);
  EXPECT_FALSE(result.contains("spiral"));
  EXPECT_THAT(call({"loops", "hitch.json", "--step-cost", "12.5"}).out, testing::HasSubstr("a step costs 12.5 ms"));
}

TEST_F(LoopsCommandTest, RefusesAFileWithoutFramesAndABadCost) {
  folder.write("ticks.json", R"({"bodies": [], "ticks": 3})");
  expect_refusal({"loops", "ticks.json"}, "ticks.json has no frame times");
  expect_refusal({"loops", "ticks.json", "--step-cost", "1e9"}, "--step-cost");
}

}  // namespace
}  // namespace tickcheck
