// The real engines and properties, and the real program under a shell.
#include <sys/wait.h>

#include "formats/finding_store.hpp"
#include "helpers/program_fixture.hpp"
#include "support/escape.hpp"
#include "support/files.hpp"

namespace tickcheck {
namespace {

using testing::HasSubstr;

class EndToEnd : public ProgramFixture {
 protected:
  void expect_small_finding_that_replays(const std::string& engine, const std::string& property) const {
    const ProgramResult result = call({"check", "--engine", engine, "--property", property, "--seed", "1", "--json"});
    ASSERT_EQ(result.status, 1) << result.out << result.err;
    const std::string path = result.json()["properties"][0]["finding"];
    EXPECT_LE(load_finding(path).scenarios[0].bodies.size(), 4) << result.out;
    EXPECT_EQ(call({"replay", path}).status, 1) << result.out;
    const ProgramResult mended = call({"replay", path, "--engine", "reference"});
    EXPECT_EQ(mended.status, 0) << mended.out;
  }

  static ProgramResult shell(const std::string& script) {
    write_file("script.sh",
               "tickcheck=" + shell_word(PROGRAMS_FOLDER "/tickcheck") + "\n{\n" + script + "\n} >out.txt 2>err.txt");
    const int status = std::system("bash script.sh");
    return {WEXITSTATUS(status), read_text("out.txt"), read_text("err.txt")};
  }
};

TEST_F(EndToEnd, TheReferencePassesInEveryCollisionMode) {
  for (const char* mode : {"collision=swept", "collision=substep", "collision=speed-cap"}) {
    const ProgramResult result = call({"check", "--option", mode, "--cases", "100", "--seed", "1"});
    EXPECT_EQ(result.status, 0) << result.out << result.err;
  }
}

TEST_F(EndToEnd, TheTextbookLoopFailsFourProperties) {
  for (const char* property : {"no-tunneling", "order-independence", "no-dead-updates", "frame-independence"}) {
    expect_small_finding_that_replays("textbook", property);
  }
}

TEST_F(EndToEnd, Box2dDependsOnOrder) {
  if (!catalog.find("box2d")->make) GTEST_SKIP() << "built without Box2D";
  expect_small_finding_that_replays("box2d", "order-independence");
}

TEST_F(EndToEnd, OneSeedGivesOneFinding) {
  for (const char* out : {"a", "b"})
    call({"check", "--engine", "textbook", "--cases", "100", "--seed", "3", "--out", out});
  EXPECT_EQ(folder.names("a"), folder.names("b"));
}

TEST_F(EndToEnd, ThePrintedReplayCommandCanBePasted) {
  const ProgramResult found = shell(
      R"sh("$tickcheck" check --engine textbook --property no-tunneling --seed 1 --out=$'-it\'s $(touch ran)\e')sh");
  ASSERT_EQ(found.status, 1) << found.err;
  EXPECT_EQ(found.out.find('\x1b'), std::string::npos);
  const std::string label = "Replay it: ";
  const std::size_t start = found.out.find(label) + label.size();
  const ProgramResult replayed = shell(found.out.substr(start, found.out.find('\n', start) - start));
  EXPECT_EQ(replayed.status, 1) << replayed.err;
  EXPECT_FALSE(std::filesystem::exists("ran"));
}

TEST_F(EndToEnd, AScenarioMayComeThroughAPipe) {
  const ProgramResult result = shell(
      R"(echo '{"bodies": [{"id": 1, "box": [0, 0, 4, 4], "velocity": [60, 0]}], "ticks": 2}' | "$tickcheck" run -)");
  ASSERT_EQ(result.status, 0) << result.err;
  EXPECT_NEAR(result.json()["ticks"][1]["bodies"][0]["position"][0].get<double>(), 2, 1e-6);
}

TEST_F(EndToEnd, OutputThatIsLostIsNoSuccess) {
  const ProgramResult result = shell(R"("$tickcheck" list >/dev/full)");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("standard output cannot be written"));
}

}  // namespace
}  // namespace tickcheck
