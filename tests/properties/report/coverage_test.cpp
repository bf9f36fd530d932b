// A report says what a pass covered, and shows a large finding in a few lines.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "engines/host/isolated.hpp"
#include "engines/samples/mutant/mutant.hpp"
#include "helpers/sketch.hpp"
#include "report/terminal.hpp"
#include "report/world_text.hpp"
#include "tickcheck/describe.hpp"

namespace tickcheck {
namespace {

using testing::HasSubstr;

// Its cases grow by a body and two ticks each, and only the first five exercise it.
class Growing final : public Property {
 public:
  std::string_view name() const override { return "growing"; }
  std::string_view summary() const override { return "always holds"; }
  std::vector<std::string_view> situations(const Greeting& /*engine*/) const override { return {"a pair", "a mob"}; }

  Scenario generate(const CaseSource& source, const Greeting& /*engine*/) const override {
    Scenario world;
    for (int id = 1; id <= source.index + 1; ++id, world.ticks += 2) {
      world.bodies.push_back(sketch::mover(id, {20.0 * id, 0, 4, 4}));
    }
    return world;
  }

  Judgement judge(std::span<const Run> runs, const Greeting& /*engine*/) const override {
    Judgement judgement{.exercised = runs.front().scenario.bodies.size() <= 5};
    if (runs.front().scenario.bodies.size() == 2) judgement.reached = {"a pair"};
    return judgement;
  }
};

TEST(CoverageReport, ComesThroughTheForkAndIntoEveryForm) {
  const auto engine = make_isolated([] { return mutant_entry().make({{"fault", "none"}}); }, 60, 60);
  const CheckResult result = check_isolated(Growing(), *engine, {.cases = 8});
  const Report report{.engine = "game", .properties = {{result}}};
  EXPECT_THAT(describe_verdicts(report), HasSubstr("The largest case had 5 bodies, and the longest ran 10 ticks.\n"
                                                   "No case of growing reached: a mob.\n"));
  EXPECT_THAT(describe_result(result), HasSubstr("5 bodies, and the longest ran 10 ticks. No case reached: a mob."));
  EXPECT_EQ(nlohmann::json::parse(format_report_json(report))["properties"][0]["coverage"],
            nlohmann::json::parse(
                R"({"most_bodies": 5, "most_ticks": 10, "most_frames": 0, "unreached": ["a mob"], "held_back": 0})"));
}

TEST(AbridgedWorld, GivesACrowdOneLineAndShowsTheBodiesOfTheFault) {
  Scenario world{.ticks = 1};
  for (int id = 1; id <= 300; ++id) world.bodies.push_back(sketch::wall(id, {16.0 * id, 0, 16, 16}));
  world.bodies.push_back(sketch::mover(301, {0, -8, 8, 8}));
  const std::vector<BodyId> named{301, 300};
  const std::string text = abridged_world(world, named);
  EXPECT_THAT(text, HasSubstr(R"({"id": 300, "kind": "static")"));
  EXPECT_THAT(
      text,
      HasSubstr("and 299 more walls of 16 x 16 px, from [16, 0] to [4800, 16], all of them listed before body 301\n"));
  EXPECT_LT(std::ranges::count(text, '\n'), 12);
}

TEST(AbridgedWorld, GivesManyInputsAndFramesOneLineEach) {
  Scenario world{.bodies = {sketch::mover(1, {0, 0, 8, 8})}, .frames_ms = std::vector<double>(1000, 20)};
  for (int tick = 1; tick <= 100; ++tick) world.inputs.push_back(sketch::impulse(tick, 1, {1, 0}));
  const std::string text = abridged_world(world, {});
  EXPECT_THAT(text, HasSubstr("and 99 earlier `impulse` inputs to body 1, in ticks 1 to 99\n"));
  EXPECT_THAT(text, HasSubstr("and 996 earlier frames of 20 ms\n"));
  EXPECT_LT(text.size(), 400U);
}

}  // namespace
}  // namespace tickcheck
