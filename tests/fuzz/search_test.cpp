// The parts of a search that need no libFuzzer.
#include "search/search.hpp"

#include <gmock/gmock.h>

#include <filesystem>
#include <map>
#include <memory>

#include "campaign/packed_world.hpp"
#include "campaign/rota.hpp"
#include "engines/builtin.hpp"
#include "generate/cases.hpp"
#include "helpers/scratch_folder.hpp"
#include "support/files.hpp"
#include "support/shared_memory.hpp"
#include "targets/dictionary.hpp"
#include "targets/targets.hpp"

namespace tickcheck::fuzz {
namespace {

using testing::Contains;
using testing::IsSupersetOf;

TEST(PackedWorld, ComesBackTheSameAndIsRefusedWhenCut) {
  const Greeting engine = builtin_catalog().make("reference")->greeting();
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    const WorldInput world{"a label",
                           generate_case({.seed = seed}, engine, {.frames_share = 0.5, .rewinds_share = 0.5})};
    const std::string packed = pack_world(world);
    const std::optional<WorldInput> again = unpack_world(packed);
    ASSERT_TRUE(again);
    EXPECT_EQ(again->label, world.label);
    EXPECT_EQ(again->scenario, world.scenario);
    EXPECT_FALSE(unpack_world(packed.substr(0, seed * packed.size() / 50)));
    EXPECT_FALSE(unpack_world(packed + "x"));
  }
}

// Each input is a trait of its own, and its one mutation is "child".
class EchoTarget final : public Target {
 public:
  std::optional<std::string> mutate(std::string_view /*input*/, Dice& /*dice*/) const override { return "child"; }

 private:
  Outcome run(std::string_view input, Guide& guide) override {
    guide.note(std::hash<std::string_view>()(input));
    return {.status = CaseStatus::Exercised};
  }
};

class SearchOfACorpus : public testing::Test {
 protected:
  void run_cases(int count) {
    Search search(assignment);
    Dice dice(1);
    for (; count > 0; --count) search.run(*search.next_case("", dice, {}));
  }

  ScratchFolder folder;
  Corpus corpus{folder.path("corpus")};
  EchoTarget target;
  SharedMemory<WorkerStatus> status;
  SharedMemory<SearchHistory> history;
  Assignment assignment{
      .name = "echo", .target = target, .status = *status, .history = *history, .corpus = corpus.folder()};
};

TEST_F(SearchOfACorpus, BeginsBeforeTheCorpusIsReplayed) {
  for (int entry = 0; entry < 100; ++entry) corpus.add(std::to_string(entry));
  run_cases(10);
  EXPECT_GT(status->all.replayed, 0);
  EXPECT_LT(status->all.replayed, status->all.cases);
}

TEST_F(SearchOfACorpus, SavesWhatIsNewOnceForAllWorkers) {
  run_cases(3);
  ASSERT_THAT(corpus.inputs(), testing::ElementsAre("child"));
  EXPECT_EQ(corpus.unsanitized(), is_sanitized() ? 0U : 1U);
  corpus.remove(corpus.names().front());
  run_cases(3);
  EXPECT_EQ(corpus.size(), 0U);
}

TEST(ReplayOfACorpus, GivesTheSanitizersEveryNewEntryFirst) {
  const ScratchFolder folder;
  const Corpus corpus(folder.path("corpus"));
  const std::string old = corpus.add("old");
  const std::string slow = corpus.add("slow", {.is_sanitized = false, .is_slow = true});
  const std::string quick = corpus.add("quick one", {.is_sanitized = false});
  ReplayQueue queue(corpus, true, 1);
  EXPECT_EQ(queue.take_due(9, 0), quick);
  EXPECT_EQ(queue.take_due(9, 0), slow);
  EXPECT_EQ(queue.take_due(9, 0), std::nullopt);
  EXPECT_EQ(queue.take_due(9, 9), old);
  EXPECT_EQ(corpus.read(corpus.mark_sanitized(quick)), "quick one");
  EXPECT_EQ(corpus.unsanitized(), 1U);
}

TEST(ReplayOfACorpus, AnEntryThatAShardSanitizedIsSoHere) {
  const ScratchFolder folder;
  const Corpus ours(folder.path("ours"));
  const Corpus theirs(folder.path("theirs"));
  ours.add("a", {.is_sanitized = false});
  theirs.add("a");
  ours.add("b");
  theirs.add("b", {.is_sanitized = false});
  EXPECT_TRUE(Corpus(theirs.folder() / theirs.names().front() / "below a file").add_all(theirs));
  EXPECT_FALSE(ours.add_all(theirs));
  EXPECT_EQ(ours.size(), 2U);
  EXPECT_EQ(ours.unsanitized(), 0U);
}

TEST(HistoryOfASearch, OpensVersionOneAndForgetsTheEdgesOfAnotherBuild) {
  const ScratchFolder folder;
  const Corpus corpus(folder.path("corpus"));
  write_file(
      corpus.folder() / ".history.json",
      R"({"format": 1, "seconds": 900, "quiet_seconds": 200, "build": "b", "edges": "%-03%05", "traits": "%01"})");
  EXPECT_EQ(corpus.size(), 0U);
  const auto first = std::make_unique<SearchHistory>();
  first->load(corpus.folder(), "b");
  first->save(corpus.folder(), "b");
  for (const std::string build : {"b", "c"}) {
    const auto history = std::make_unique<SearchHistory>();
    history->load(corpus.folder(), build);
    EXPECT_EQ(history->searched_s, 900);
    EXPECT_TRUE(history->has_stalled());
    EXPECT_EQ(history->traits[0], 1);
    EXPECT_EQ(history->edges[3], build == "b" ? 5 : 0);
  }
}

TEST(HistoryOfASearch, ADamagedOneIsPassedOver) {
  const ScratchFolder folder;
  const auto history = std::make_unique<SearchHistory>();
  for (const char* text :
       {"", "{", R"({"format": 1, "seconds": -5})", R"({"format": 1, "seconds": 5, "traits": "%"})"}) {
    write_file(folder.path("corpus/.history.json"), text);
    history->load(folder.path("corpus"), "");
    EXPECT_EQ(history->searched_s, 0) << text;
  }
}

std::vector<double> seconds_of_a_night(bool stalls) {
  constexpr double night_s = 8 * 3600;
  Rota rota({{"worlds", 2}, {"crowds", 1}, {"tmx-reader", 1}}, night_s);
  for (const std::size_t target : {0, 1, 2}) rota.set_stalled(target, stalls);
  std::vector<double> seconds(3);
  for (double left = night_s; left > 0;) {
    const Rota::Turn turn = rota.begin_turn(left);
    rota.end_turn(turn, turn.seconds);
    seconds[turn.target] += turn.seconds / night_s;
    left -= turn.seconds;
  }
  return seconds;
}

TEST(RotaOfTargets, AStalledReaderGivesItsTimeToWorlds) {
  using testing::DoubleNear;
  EXPECT_THAT(seconds_of_a_night(false), testing::Pointwise(DoubleNear(0.02), {0.5, 0.25, 0.25}));
  EXPECT_THAT(seconds_of_a_night(true), testing::Pointwise(DoubleNear(0.02), {0.73, 0.25, 0.02}));
}

TEST(RotaOfTargets, EveryTargetHasATurnInTheFirstMinutesOfANight) {
  constexpr double night_s = 8 * 3600;
  Rota rota({{"worlds", 16}, {"crowds", 3}, {"tmx-reader", 1}}, night_s);
  double taken_s = 0;
  while (!rota.has_served_all()) taken_s += rota.begin_turn(night_s - taken_s).seconds;
  EXPECT_NEAR(taken_s, 300, 1);
}

TEST(Dictionaries, EachReaderOfTextHasTheWordsOfItsFormat) {
  const auto engine = builtin_catalog().make("reference");
  std::map<std::string, std::vector<std::string>> words;
  for (const TargetEntry& entry : reader_targets()) words[entry.name] = entry.make({*engine, {}, {}})->dictionary();
  EXPECT_THAT(words["scenario-reader"], IsSupersetOf({"frames_ms", "\"restitution\":1,", "kinematic", "1e999"}));
  EXPECT_THAT(words["tmx-reader"], IsSupersetOf({"zstd", " tilewidth=\"1\"", "<chunk/>"}));
  EXPECT_THAT(words["capture-reader"], Contains("MsBetweenPresents"));
  EXPECT_EQ(format_dictionary({"a\"", "\n"}), "\"\\x61\\x22\"\n\"\\x0A\"\n");
}

}  // namespace
}  // namespace tickcheck::fuzz
