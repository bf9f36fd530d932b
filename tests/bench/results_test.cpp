#include <gmock/gmock.h>

#include "helpers/refusal.hpp"
#include "results/chart.hpp"
#include "results/ratios.hpp"
#include "results/results_json.hpp"
#include "results/tables.hpp"
#include "support/files.hpp"

namespace tickcheck::bench {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

Measurement timed_at(const std::string& scene, const std::string& engine, std::vector<double> tick_ns,
                     TickRange planned = {1, 2}) {
  return {.family = "step",
          .scene = scene,
          .engine = engine,
          .planned = planned,
          .tick_ns = std::move(tick_ns),
          .plays = 1};
}

Results saved_run() { return parse_results(read_text(PROJECT_FOLDER "/tests/bench/results-1.json"), "saved.json"); }

TEST(BenchRatios, AreOfTotalsAndSpreadOverTheTicks) {
  const Ratio ratio = *ratio_of(timed_at("a", "x", {20, 180}), timed_at("a", "reference", {10, 30}));
  EXPECT_EQ(ratio.value, 5);
  EXPECT_EQ(ratio.low, 2);
  EXPECT_EQ(ratio.high, 6);
}

TEST(BenchRatios, CompareAnEngineThatWasCutShortOnItsOwnTicks) {
  const Measurement base = timed_at("a", "reference", {1, 1, 2, 2, 100, 100}, {5, 6});
  const Measurement slow = timed_at("a", "x", {900, 900, 20, 20}, {5, 6});
  EXPECT_EQ(slow.timed(), (TickRange{3, 4}));
  EXPECT_EQ(ratio_of(slow, base)->value, 10);
  EXPECT_EQ(ratio_of(base, slow)->value, 0.1);
  EXPECT_FALSE(ratio_of(timed_at("a", "x", {}, {5, 6}), base));
  EXPECT_FALSE(ratio_of(timed_at("a", "x", {1, 1}), base));
}

TEST(BenchTables, EnginesLeftOutForOneReasonShareARow) {
  Results results{.measurements = {timed_at("a", "reference", {1, 1}), timed_at("a", "x", {}), timed_at("a", "y", {}),
                                   timed_at("a", "z", {})}};
  results.measurements[1].notes = results.measurements[3].notes = {"is far away"};
  results.measurements[2].notes = {"crashed"};
  EXPECT_THAT(as_text(describe(results)),
              testing::AllOf(HasSubstr("2 others"), HasSubstr("Each of x, z is far away."), HasSubstr("y crashed.")));
}

TEST(BenchRatios, GrowthIsKnownAlsoWhenTheLargerSceneWasCutShort) {
  Measurement large = timed_at("spot-20k", "reference", {800});
  large.body_steps = 10;
  EXPECT_DOUBLE_EQ(ratio_per_body(large, timed_at("spot-2k", "reference", {10, 1}))->value, 8);
}

TEST(BenchRatios, TheLeadIsOverTheFastestOtherEngineOnEachScene) {
  const Results results{.measurements = {timed_at("a", "reference", {1, 1}), timed_at("a", "x", {2, 2}),
                                         timed_at("a", "y", {3, 3}), timed_at("b", "reference", {1, 1}),
                                         timed_at("b", "x", {9, 9}), timed_at("b", "y", {8, 8})}};
  const std::vector<Rival> rivals = fastest_rivals(results);
  ASSERT_EQ(rivals.size(), 2);
  EXPECT_EQ(rivals[0].measurement->engine, "x");
  EXPECT_EQ(rivals[1].measurement->engine, "y");
  EXPECT_DOUBLE_EQ(geometric_mean(rivals), 4);
}

TEST(BenchResults, VersionOneIsReadAndWrittenBack) {
  const Results results = saved_run();
  EXPECT_EQ(results.find("step", "pile", "other")->ns_per_body_step(), 50);
  EXPECT_EQ(results.figure("check/all/reference", "cases_per_second"), 1200);
  EXPECT_EQ(parse_results(format_results(results), "again.json"), results);
  EXPECT_THAT(format_results(results), HasSubstr(R"("spread": [4, 6])"));
}

TEST(BenchResults, ABadFileIsRefusedWithItsPlace) {
  const auto refusal = [](const char* text) { return refusal_of([&] { parse_results(text, "run.json"); }); };
  EXPECT_THAT(refusal(R"({"format": 1, "measurements": [{"tick_ns": [0]}]})"),
              HasSubstr("run.json:1:45: measurements[0].tick_ns[0]: expected a number from 1"));
  EXPECT_THAT(refusal(R"({"format": 1, "measurements": [{"first_tick": -3}]})"), HasSubstr("first_tick"));
  EXPECT_THAT(refusal(R"({"format": 2, "measurements": []})"), HasSubstr("format"));
  EXPECT_THAT(refusal(R"({"format": 1, "bodies": []})"), HasSubstr("measurements"));
}

TEST(BenchTables, MarkWhatWasCutShortAndHowItWasBuilt) {
  const std::string markdown = as_markdown(describe(saved_run()));
  EXPECT_THAT(markdown, HasSubstr("| pile | other | 50.0 | 5.00 | 4.00-6.00 | 7 | 2.50 | - | cut short (1) |"));
  EXPECT_THAT(markdown, HasSubstr("1. other was stopped."));
  EXPECT_THAT(as_text(describe(saved_run())), ContainsRegex("other +2.0 \\(debug build\\)"));
  EXPECT_THAT(draw_chart(saved_run()), HasSubstr("5.00×, cut short"));
  EXPECT_THAT(draw_chart(saved_run()), HasSubstr("other: 2.0 (debug build)"));
}

TEST(BenchTables, MarkTimesTakenOnABusyMachine) {
  Results results = saved_run();
  EXPECT_THAT(as_text(describe(results)) + draw_chart(results), Not(HasSubstr("busy")));
  results.measurements[0].disturbed = true;
  EXPECT_THAT(as_text(describe(results)), HasSubstr("The machine was busy"));
  EXPECT_THAT(draw_chart(results), HasSubstr("The machine was busy"));
  EXPECT_EQ(parse_results(format_results(results), "again.json"), results);
}

TEST(BenchTables, StateGrowthThreadsAndWorstCases) {
  const auto sized = [](const char* family, const char* scene, const char* engine, int bodies, double ns_each) {
    return Measurement{family, scene, engine, {1, 1}, bodies, {bodies * ns_each}};
  };
  const std::string text = as_markdown(describe(
      {.measurements = {
           sized("step", "sparse-10k", "reference", 10'000, 10), sized("step", "sparse-100k", "reference", 100'000, 13),
           sized("threads", "sparse-100k", "1", 100'000, 15), sized("threads", "sparse-100k", "2", 100'000, 10),
           sized("worst", "row-10k", "reference", 10'000, 100), sized("worst", "row-100k", "reference", 100'000, 700),
           sized("worst", "spot-2k", "reference", 2000, 500)}}));
  EXPECT_THAT(text, HasSubstr("over that on sparse-10k | 1.30 |"));
  EXPECT_THAT(text, HasSubstr("over that of one | 1.50 |"));
  EXPECT_THAT(text, HasSubstr("| row-100k | 700 | 70.0 | 7.00 | 1.25 |"));
  EXPECT_THAT(text, HasSubstr("| spot-2k | 500 | 1.00 |  |  |"));
}

TEST(BenchTables, KeepAnEnginesNameAsText) {
  const Results results{.measurements = {timed_at("a", "reference", {1, 1}), timed_at("a", "<b>|\x1b[2J", {2, 2})}};
  EXPECT_THAT(as_markdown(describe(results)), HasSubstr(R"(\<b\>\|)"));
  EXPECT_THAT(draw_chart(results), HasSubstr("&lt;b&gt;"));
  EXPECT_THAT(as_text(describe(results)) + as_markdown(describe(results)) + draw_chart(results),
              Not(HasSubstr("\x1b")));
}

TEST(BenchComparison, SaysWhatChanged) {
  const Results before{
      .machine = "old",
      .measurements = {timed_at("a", "x", {10, 10}), timed_at("b", "x", {10, 10}), timed_at("c", "x", {10, 10})}};
  const Results after{
      .machine = "new",
      .measurements = {timed_at("a", "x", {5, 5}), timed_at("b", "x", {9, 12}), timed_at("d", "x", {10, 10})}};
  const std::string text = as_markdown(compare(before, after));
  EXPECT_THAT(text, HasSubstr("| machine | old | new |"));
  EXPECT_THAT(text, HasSubstr("| step/a/x | 10.0 | 5.00 | 0.50 | 0.50-0.50 | 0 | faster |"));
  EXPECT_THAT(text, HasSubstr("| 0.90-1.20 | 0 | within the spread |"));
  EXPECT_THAT(text, ContainsRegex("step/c/x [^\n]* not run again"));
  EXPECT_THAT(text, ContainsRegex("step/d/x [^\n]* new"));
}

}  // namespace
}  // namespace tickcheck::bench
