#include <fmt/core.h>
#include <gmock/gmock.h>

#include <sys/wait.h>
#include <nlohmann/json.hpp>
#include <regex>

#include "helpers/scratch_folder.hpp"
#include "results/document.hpp"
#include "support/escape.hpp"
#include "support/files.hpp"
#include "support/json_reader.hpp"

namespace tickcheck::bench {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class BenchProgram : public testing::Test {
 protected:
  int run(std::vector<std::string> words) {
    words.insert(words.begin(), PROGRAMS_FOLDER "/tickcheck_bench");
    const ScratchFolder streams;
    const std::string command = fmt::format("{} >{} 2>{}", shell_command(words), shell_word(streams.path("out")),
                                            shell_word(streams.path("err")));
    const int status = std::system(command.c_str());
    out_ = read_bytes(streams.path("out"));
    err_ = read_bytes(streams.path("err"));
    return WEXITSTATUS(status);
  }

  ScratchFolder folder_;
  std::string out_;
  std::string err_;
};

TEST_F(BenchProgram, ListsEveryFamilyAndWritesNothingThen) {
  ASSERT_EQ(run({"--benchmark_list_tests", "--out", folder_.path()}), 0) << err_;
  for (const char* name : {"step/jam/reference/", "collision/bullets/substep/", "broadphase/sparse-1k/brute/",
                           "worst/spot-20k/reference/", "snapshot/tiles/reference/", "check/all/reference/"}) {
    EXPECT_THAT(out_, HasSubstr(name));
  }
  EXPECT_THAT(out_, Not(HasSubstr("mutant")));
  EXPECT_THAT(folder_.names(), ElementsAre());
}

TEST_F(BenchProgram, SavesARunThatCanBeCompared) {
  ASSERT_EQ(run({"--benchmark_filter=step/tiny/reference", "--profile", "--out", folder_.path()}), 0) << err_;
  EXPECT_THAT(folder_.names(), ElementsAre("results.json", "results.md", "results.svg"));
  const std::string saved = folder_.path("results.json");
  ASSERT_EQ(run({"--load", saved, "--against", saved}), 0) << err_;
  EXPECT_THAT(out_, HasSubstr("within the spread"));
  EXPECT_EQ(run({"--load", saved, "--out", folder_.path()}), 0) << err_;
}

TEST_F(BenchProgram, ReplacesNoFileOfTheUsers) {
  for (const std::string name : {"results.json", "results.md", "results.svg"}) {
    const ScratchFolder out;
    const std::string theirs = out.write(name, "mine");
    EXPECT_EQ(run({"--load", PROJECT_FOLDER "/tests/bench/results-1.json", "--out", out.path()}), 2);
    EXPECT_EQ(read_text(theirs), "mine");
  }
}

TEST_F(BenchProgram, LeavesStandardOutputToGoogleBenchmarksJson) {
  ASSERT_EQ(run({"--benchmark_filter=step/tiny/", "--profile", "--benchmark_format=json"}), 0) << err_;
  JsonReader json(out_, "output");
  EXPECT_NO_THROW(json.skip_value());
  EXPECT_NO_THROW(json.finish());
  EXPECT_THAT(out_, HasSubstr("\"ns_per_body_step\""));
}

TEST_F(BenchProgram, WritesOneCsvForSeveralFamilies) {
  ASSERT_EQ(
      run({"--benchmark_filter=step/tiny/reference|level/tiles-5k/reference", "--profile", "--benchmark_format=csv"}),
      0)
      << err_;
  EXPECT_THAT(out_, testing::AllOf(HasSubstr("\"history_bytes\""), HasSubstr("\"ns_per_body_step\""),
                                   HasSubstr("\n\"step/tiny"), HasSubstr("\n\"level/tiles-5k")));
}

TEST_F(BenchProgram, KeepsTheMedianOfRepetitions) {
  ASSERT_EQ(run({"--benchmark_filter=step/tiny/reference", "--profile", "--benchmark_repetitions=3",
                 "--benchmark_format=json", "--out", folder_.path()}),
            0)
      << err_;
  // Google Benchmark writes NaN, which is not JSON, for the variation of a counter that is always 0.
  const auto theirs = nlohmann::json::parse(std::regex_replace(out_, std::regex("-?NaN"), "null"))["benchmarks"];
  const auto median =
      std::ranges::find_if(theirs, [](const auto& run) { return run.value("aggregate_name", "") == "median"; });
  ASSERT_NE(median, theirs.end());
  const auto ours = nlohmann::json::parse(read_text(folder_.path("results.json")))["measurements"];
  ASSERT_EQ(ours.size(), 1);
  EXPECT_NEAR(ours[0]["ns_per_body_step"].get<double>(), (*median)["ns_per_body_step"].get<double>(), 0.01);
}

TEST_F(BenchProgram, UpdatesOnlyTheFiguresOfAPage) {
  const std::string page =
      folder_.write("page.md", fmt::format("head\n{}\nstale\n{}\ntail\n", figures_begin, figures_end));
  ASSERT_EQ(run({"--load", PROJECT_FOLDER "/tests/bench/results-1.json", "--update", page}), 0) << err_;
  const std::string updated = read_text(page);
  EXPECT_THAT(updated, testing::AllOf(testing::StartsWith("head\n"), testing::EndsWith("-->\ntail\n"),
                                      HasSubstr("| pile | other |"), Not(HasSubstr("stale"))));
  EXPECT_THAT(folder_.names(), ElementsAre("page.md", "page.svg"));
  ASSERT_EQ(run({"--load", PROJECT_FOLDER "/tests/bench/results-1.json", "--update", page}), 0);
  EXPECT_EQ(read_text(page), updated);
}

TEST_F(BenchProgram, RefusesBadUsageBeforeItMeasures) {
  const std::string page = folder_.write("page.md", "no marks\n");
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"--update", page}, "page.md: expected a line"},
      {{"--out", page}, "cannot make the folder"},
      {{"--against", page}, "page.md:1:1"},
      {{"--engine", "refrence"}, "did you mean \"reference\""},
      {{"--limit", "0"}, "--limit"},
      {{"--benchmark_filtre=x"}, "--benchmark_filtre"},
      {{"--benchmark_format=yaml"}, "unknown value"},
      {{"--benchmark_filter=nothing"}, "no benchmark matches"}};
  for (const auto& [words, message] : cases) {
    EXPECT_EQ(run(words), 2) << words[0];
    EXPECT_THAT(err_, HasSubstr(message));
  }
  EXPECT_EQ(run({"--engine-cmd", "false"}), 3);
}

}  // namespace
}  // namespace tickcheck::bench
