#include <gmock/gmock.h>

#include "campaign/campaign.hpp"
#include "campaign/corpus.hpp"
#include "campaign/crash_report.hpp"
#include "campaign/inputs.hpp"
#include "campaign/score.hpp"
#include "engines/builtin.hpp"
#include "helpers/scratch_folder.hpp"
#include "support/long_run.hpp"

namespace tickcheck {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(CampaignDuration, TakesUnitsAndRefusesTheRest) {
  EXPECT_EQ(parse_duration_s("8h"), 28800);
  EXPECT_EQ(parse_duration_s("1h30m"), 5400);
  EXPECT_EQ(parse_duration_s("0.5s"), 0.5);
  EXPECT_EQ(parse_duration_s("20"), 20);
  for (const char* text : {"", "0s", "-1h", "h", "8x", "1h30", "nan", "inf", "1e9d", "400d", "5ms"}) {
    EXPECT_THROW(parse_duration_s(text), InputError) << text;
  }
}

TEST(SeedFile, KeepsAnyBytesAndItsVersion) {
  const std::vector<std::string> inputs = {std::string("\0\n\r %\xff", 6), "plain", std::string(600, 0)};
  EXPECT_EQ(parse_seeds(format_seeds(inputs), "seeds"), inputs);
  EXPECT_THAT(parse_seeds("tickcheck seeds 1\r\na%20b\r\n\r\n", "seeds"), ElementsAre("a b"));
  for (const char* text : {"", "tickcheck seeds 2\n", "tickcheck seeds 1\n%4", "tickcheck seeds 1\n%zz"}) {
    EXPECT_THROW(parse_seeds(text, "seeds"), InputError) << text;
  }
}

TEST(CrashReport, NamesTheInnermostFunctionOfTheProgram) {
  const std::string log =
      "#9 NEW cov: 5\n==7==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x1\n"
      "    #0 0x55 in __asan_memcpy (/bin/game_fuzz+0x12) (BuildId: 1)\n"
      "    #1 0x56 in std::vector<int>::back() /usr/include/c++/12/bits/stl_vector.h:9:1\n"
      "    #2 0x57 in void game::(anonymous namespace)::Grid::insert<a::b>(int) grid.cpp:7:3\n"
      "SUMMARY: AddressSanitizer: heap-buffer-overflow (/bin/game_fuzz+0x12) in __asan_memcpy\n";
  const std::optional<FuzzFinding> found = crash_in_log(log, "world-api", "\x01");
  ASSERT_TRUE(found);
  EXPECT_EQ(cause_of(*found), "heap-buffer-overflow in Grid::insert");
  EXPECT_TRUE(found->report.starts_with("==7==ERROR"));
  const FuzzFinding reread = parse_fuzz_finding(format_fuzz_finding(*found), "file");
  EXPECT_TRUE(reread.needs_fuzzer());
  EXPECT_EQ(reread.input, "\x01");
  EXPECT_FALSE(crash_in_log("#9 NEW cov: 5\nERROR: the engine's own\n", "worlds", ""));
}

TEST(CampaignCorpus, StaysWithinItsLimitsAndDropsACrasher) {
  const ScratchFolder folder;
  const Corpus corpus(folder.path("corpus"));
  for (const char* input : {"a", "bb", "cc", "ddd", "eeee", "a"}) corpus.add(input);
  corpus.remove(corpus.add("bb"));
  corpus.trim({.files = 3});
  EXPECT_THAT(corpus.inputs(), ElementsAre("a", "cc", "ddd"));
  corpus.trim({.bytes = 4});
  EXPECT_THAT(corpus.inputs(), ElementsAre("a", "cc"));
}

TEST(Score, TellsAKillFromASurvivor) {
  const Catalog catalog = builtin_catalog();
  const ScoreSettings settings{.catalog = catalog, .properties = builtin_properties(), .cases = 100};
  const MutantScore killed = score_mutant({"walls-unswept", "no-tunneling"}, settings);
  const MutantScore survivor = score_mutant({"none", "no-tunneling"}, settings);
  EXPECT_TRUE(killed.is_killed());
  EXPECT_EQ(killed.rapidcheck->most_bodies, 2);
  EXPECT_FALSE(survivor.is_killed());
  EXPECT_THAT(describe_scores({killed, survivor}), testing::AllOf(HasSubstr("SURVIVED"), HasSubstr("1 of 2 killed")));
}

}  // namespace
}  // namespace tickcheck
