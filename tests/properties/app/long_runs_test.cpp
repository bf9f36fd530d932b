#include <gmock/gmock.h>

#include "app/engine_choice.hpp"
#include "helpers/program_fixture.hpp"

namespace tickcheck {
namespace {

using LongRuns = ProgramFixture;

TEST_F(LongRuns, OneTooLongToHoldIsRefusedAtOnceButStillOpens) {
  folder.write("long.json", R"({"bodies": [{"id": 1, "box": [0, 0, 8, 8]}, {"id": 2, "box": [0, 50, 8, 8]}],
                                "ticks": 10000000})");
  expect_refusal({"run", "long.json"}, "long.json: too long to run");
  expect_refusal({"check", "long.json"}, "give --timeout");
  expect_refusal({"view", "long.json", "-o", "page.html"}, "30000000 entries");
  EXPECT_EQ(call({"import", "long.json"}).json()["ticks"], 10'000'000);
  expect_refusal({"run", "long.json", "--timeout", "0.01"}, "no answer within 0.01 s", 3);
}

TEST_F(LongRuns, TheDefaultTimeoutGrowsWithTheTrace) {
  Scenario scenario{.bodies = {{.id = 1}}, .ticks = 100'000};
  EngineChoice choice;
  choice.allow_for(scenario, "file");
  EXPECT_EQ(choice.timeout_s(), 10);
  scenario.ticks *= 10;
  choice.allow_for(scenario, "file");
  EXPECT_EQ(choice.timeout_s(), 100);
}

}  // namespace
}  // namespace tickcheck
