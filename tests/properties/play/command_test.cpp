#include <csignal>

#include "playing.hpp"
#include "support/conversation.hpp"
#include "support/files.hpp"

namespace tickcheck {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class PlayCommand : public Playing {
 protected:
  ProgramResult play_one(const std::string& modes, int plays, std::vector<std::string> more = {}) const {
    more.insert(more.end(), {"--level", "one"});
    return play(corridor(modes), plays, more);
  }
  static nlohmann::json first_finding(const ProgramResult& result) { return failures(result).begin()->second; }
};

TEST_F(PlayCommand, PassesACorrectGameAndJudgesEveryProperty) {
  const ProgramResult result = play(corridor(), 100, {"--junit", "report.xml"});
  EXPECT_EQ(result.status, 0) << result.out << result.err;
  for (const char* name : {"no-tunneling", "in-bounds", "never-stuck", "rules", "determinism"}) {
    EXPECT_EQ(row(result, name)["verdict"], "pass") << name;
    EXPECT_GT(row(result, name)["exercised"], 0) << name;
  }
  EXPECT_EQ(row(result, "frame-independence")["verdict"], "skipped");
  EXPECT_THAT(read_text("report.xml"), HasSubstr(R"(tests="6" failures="0" errors="0" skipped="1")"));
}

TEST_F(PlayCommand, PutsItsMapBesideAnIndexOfTheUsers) {
  folder.write("out/play/index.html", "mine");
  EXPECT_THAT(play_one("", 5, {"--out", "out"}).err, HasSubstr("out/play/tickcheck-index.html"));
  EXPECT_EQ(read_text("out/play/index.html"), "mine");
  EXPECT_THAT(read_text("out/play/tickcheck-index.html"), HasSubstr("Plays of"));
}

TEST_F(PlayCommand, GivesOneShrunkFindingForOneHoleInEachLevel) {
  const ProgramResult result = play(corridor("thin"), 200);
  EXPECT_EQ(result.status, 1);
  ASSERT_THAT(kinds(result), ElementsAre("no-tunneling:crossed-wall", "no-tunneling:crossed-wall"));
  const nlohmann::json finding = first_finding(result);
  EXPECT_GT(finding["failed"], 1);
  EXPECT_THAT(finding["message"].get<std::string>(), HasSubstr("To see it: hold right+dash for 72 ticks."));
  EXPECT_EQ(replay(finding, corridor("thin")), 1);
  EXPECT_EQ(replay(finding, corridor("thin new-buttons")), 1);
  EXPECT_EQ(replay(finding, corridor()), 0);
  EXPECT_EQ(replay(finding, corridor("crash")), 3);
  expect_refusal({"replay", finding["finding"]}, "--game-cmd");
}

TEST_F(PlayCommand, TriesSavedFindingsFirstAndKeepsOneFileOfEach) {
  const nlohmann::json finding = first_finding(play_one("thin", 200));
  const ProgramResult again = play_one("thin", 1);
  EXPECT_EQ(again.status, 1);
  EXPECT_EQ(first_finding(again)["finding"], finding["finding"]);
  EXPECT_EQ(play_one("", 20).status, 0);
  int files = 0;
  for (const auto& entry : std::filesystem::directory_iterator("tickcheck-out/play"))
    files += entry.path().extension() == ".json";
  EXPECT_EQ(files, 1);
}

TEST_F(PlayCommand, ResumesItsSearchInAGameThatHasChanged) {
  EXPECT_EQ(kinds(play_one("rule", 1, {"--out", "fresh"})).size(), 0U);
  ASSERT_EQ(play(corridor(), 200).status, 0);
  ASSERT_EQ(play(corridor(), 10, {"--level", "two"}).status, 0);
  EXPECT_THAT(kinds(play_one("rule new-buttons", 1)), ElementsAre("rules:broken-rule"));
}

TEST_F(PlayCommand, SetsADamagedSearchAside) {
  write_file("tickcheck-out/play/search.archive", "{\"format\": 1, \"ty");
  const ProgramResult result = play(corridor(), 20);
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.err, HasSubstr("starts afresh"));
  EXPECT_EQ(read_text("tickcheck-out/play/search.archive.unread"), "{\"format\": 1, \"ty");
}

TEST_F(PlayCommand, SavesTheWayToAGoalAndConcludesNothingWithout) {
  const ProgramResult result = play_one("", 100, {"--goal", "end", "--goal", "moon"});
  EXPECT_EQ(result.status, 3);
  EXPECT_EQ(row(result, "goal:moon")["message"], "no play reached it; they reached \"end\"");
  const nlohmann::json reached = row(result, "goal:end");
  EXPECT_THAT(reached["message"].get<std::string>(), HasSubstr("To get there: hold right for 65 ticks."));
  const nlohmann::json saved{{"finding", reached["plays"][0]}};
  EXPECT_EQ(replay(saved, corridor()), 0);
  EXPECT_EQ(replay(saved, corridor("trap")), 3);
}

TEST_F(PlayCommand, AcceptsAKnownFaultButNoCrashUnlessItIsNamed) {
  EXPECT_EQ(play_one("rule", 100, {"--expect-fail", "rules"}).status, 0);
  EXPECT_EQ(play_one("rule", 10, {"--expect-fail", "rules:engine-crash"}).status, 1);
  EXPECT_EQ(play_one("", 10, {"--expect-fail", "rules"}).status, 1);
  EXPECT_EQ(play_one("crash", 2, {"--expect-fail", "rules", "--shrink-for", "0"}).status, 1);
  EXPECT_EQ(play_one("rule", 10, {"--skip", "rules"}).status, 0);
}

TEST_F(PlayCommand, FindsTheTickOfACrashAndShowsTheLog) {
  const ProgramResult result = play_one("crash", 10);
  ASSERT_THAT(kinds(result), ElementsAre("rules:engine-crash"));
  EXPECT_THAT(first_finding(result)["message"].get<std::string>(),
              AllOf(HasSubstr("hold right for 55 ticks."), HasSubstr("the floor gave way")));
}

TEST_F(PlayCommand, ProvesAHangWithTheWholeTimeout) {
  const ProgramResult result = play_one("hang", 12, {"--timeout", "1", "--start-timeout", "60", "--shrink-for", "0"});
  ASSERT_THAT(kinds(result), ElementsAre("rules:engine-hang"));
  EXPECT_THAT(first_finding(result)["message"].get<std::string>(), HasSubstr("no answer within 1 s"));
}

TEST_F(PlayCommand, ConcludesNothingFromACrashThatDoesNotComeBack) {
  const ProgramResult result = play_one("crash-once", 40);
  EXPECT_EQ(result.status, 3);
  EXPECT_THAT(row(result, "rules")["message"].get<std::string>(), HasSubstr("not when the play was run again"));
}

TEST_F(PlayCommand, TellsAStunFromATrap) {
  EXPECT_EQ(play_one("stun", 60, {"--goal", "end", "--shrink-for", "0"}).status, 0);
  EXPECT_THAT(kinds(play_one("trap", 30)), ElementsAre("never-stuck:stuck"));
}

TEST_F(PlayCommand, FindsRunawayNumbersAndFaultsOfOtherSeeds) {
  EXPECT_THAT(first_finding(play_one("nan", 60))["message"].get<std::string>(), HasSubstr("not finite"));
  EXPECT_THAT(kinds(play_one("seeded", 400, {"--out", "other"})), ElementsAre("rules:broken-rule"));
}

TEST_F(PlayCommand, JudgesAVariableClockAtThreeFrameRates) {
  const ProgramResult correct = play_one("variable", 100);
  EXPECT_EQ(correct.status, 0) << correct.out;
  EXPECT_GT(row(correct, "frame-independence")["exercised"], 0);
  const ProgramResult faulty = play_one("variable per-frame", 50);
  ASSERT_THAT(kinds(faulty), ElementsAre("frame-independence:frame-times"));
  EXPECT_EQ(replay(first_finding(faulty), corridor("variable per-frame")), 1);
}

TEST_F(PlayCommand, SendsTheFramesOfACapture) {
  write_file("frames.csv", "MsBetweenPresents\n12.25\n31.5\n");
  EXPECT_EQ(play("tee requests | " + castle().substr(5), 10, {"frames.csv"}).status, 0);
  EXPECT_THAT(read_text("requests"), HasSubstr("12.25,31.5,12.25"));
}

TEST_F(PlayCommand, ConcludesNothingFromAGameThatShowsNoPlayerOrBreaksTheProtocol) {
  const ProgramResult unseen = play_one("no-player", 5);
  EXPECT_EQ(unseen.status, 3);
  EXPECT_THAT(row(unseen, "in-bounds")["message"].get<std::string>(), HasSubstr("body 1"));
  EXPECT_THAT(play_one("ignores-from", 20).err, HasSubstr("leave out those before `from`"));
  const ProgramResult garbled = play_one("garbage-later", 100);
  EXPECT_EQ(garbled.status, 3);
  EXPECT_THAT(garbled.err, HasSubstr("broke the protocol: answer:1:"));
}

TEST_F(PlayCommand, RefusesBadFlags) {
  expect_refusal({"play"}, "--game-cmd");
  expect_refusal({"play", "--game-cmd", corridor(), "--level", "onee"}, "did you mean \"one\"");
  expect_refusal({"play", "--game-cmd", corridor(), "--property", "rollback"}, "unknown property");
  expect_refusal({"play", "--game-cmd", "true"}, "the game `true` ended", 3);
}

TEST_F(PlayCommand, ReportsAfterCtrlCWithSeveralJobs) {
  // The shell says its id, and then becomes the program.
  Conversation run(run_shell("echo \"{$$\"; exec '" PROGRAMS_FOLDER
                             "/tickcheck' play --for 1h --jobs 2 --game-cmd \"$GAME\"",
                             {"GAME=" + corridor("thin")}));
  const int id = std::stoi(run.listen(60).line.substr(1));
  while (!std::filesystem::exists("tickcheck-out/play") && run.is_running() && run.seconds() < 60) run.wait();
  ::kill(id, SIGINT);
  ASSERT_TRUE(run.finish_within(120));
  EXPECT_EQ(run.end().describe(), "exit status 1");
  EXPECT_THAT(run.log().text(), HasSubstr("Interrupted after"));
  EXPECT_TRUE(std::filesystem::exists("tickcheck-out/play/search.archive"));
}

}  // namespace
}  // namespace tickcheck
