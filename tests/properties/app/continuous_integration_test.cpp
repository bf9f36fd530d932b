// The manual's recipes for CI, on the Python starter, and what a shell can do to a run.
#include <sys/wait.h>

#include <iterator>

#include "formats/finding_store.hpp"
#include "helpers/starter_fixture.hpp"
#include "support/escape.hpp"
#include "support/files.hpp"

namespace tickcheck {
namespace {

using testing::HasSubstr;

class ContinuousIntegration : public StarterFixture {
 protected:
  // The standing fault: a fast body is not tested against walls.
  const TextEdit fast_bodies_pass{"for wall in self.walls:", "for wall in self.walls if abs(distance) < 200 else []:"};

  ProgramResult check_game(std::vector<std::string> more) const {
    more.insert(more.begin(), {"check", "--engine-cmd", python_command, "--seed", "1", "--cases", "150", "--property",
                               "no-tunneling", "--property", "time-accounting"});
    return call(more);
  }

  static int run_script(const std::string& script) {
    write_file("script.sh", "tickcheck=" + shell_word(PROGRAMS_FOLDER "/tickcheck") + "\n" + script + "\n");
    const int status = std::system("bash script.sh >out.txt 2>err.txt");
    return WEXITSTATUS(status);
  }
};

TEST_F(ContinuousIntegration, APullRequestIsGreenThenRedWithARegressionThenGreenAgain) {
  write_python_starter({fast_bodies_pass});
  std::filesystem::copy_file("tickcheck_adapter.py", "main.py");
  ASSERT_EQ(check_game({}).status, 1) << "the fault stands, and its findings stay in --out";
  const std::vector<std::string> recipe{"--against-cmd", "python3 main.py", "--junit", "report.xml", "--json"};
  EXPECT_EQ(check_game(recipe).status, 0);

  write_python_starter({fast_bodies_pass, {"if -rounding <= room <", "if distance > 0 and -rounding <= room <"}});
  const ProgramResult red = check_game(recipe);
  ASSERT_EQ(red.status, 1) << red.out << red.err;
  EXPECT_THAT(read_text("report.xml"), HasSubstr(R"(failures="1")"));
  const std::string finding = red.json()["properties"][0]["finding"];
  EXPECT_LE(load_finding(finding).scenarios.at(0).bodies.size(), 2);
  EXPECT_EQ(call({"replay", finding, "--engine-cmd", python_command}).status, 1);
  EXPECT_EQ(call({"replay", finding, "--engine-cmd", "python3 main.py"}).status, 0);

  write_python_starter({fast_bodies_pass});
  EXPECT_EQ(check_game(recipe).status, 0);
  EXPECT_THAT(read_text("report.xml"), HasSubstr(R"(failures="0")"));
}

TEST_F(ContinuousIntegration, KnownKindsAreGreenThenRedWithANewKindThenGreenAgain) {
  const TextEdit clock_runs_fast{"min(max(frame_s, 0), self.max_frame_s)",
                                 "min(max(frame_s, 0), self.max_frame_s) * 1.1"};
  write_python_starter({clock_runs_fast});
  const std::string first = check_game({}).out;
  const std::size_t start = first.find("--expect-fail");
  ASSERT_NE(start, std::string::npos) << first;
  std::istringstream line(first.substr(start, first.find('\n', start) - start));
  const std::vector<std::string> recipe{std::istream_iterator<std::string>(line), {}};
  EXPECT_EQ(check_game(recipe).status, 0);

  write_python_starter({clock_runs_fast, {"return int(steps)", "return int(steps) if self.step_s > 0.01 else 0"}});
  const ProgramResult red = check_game(recipe);
  EXPECT_EQ(red.status, 1);
  EXPECT_THAT(red.out, testing::ContainsRegex("time-accounting fails on my-game: [^\n]*behind"));

  write_python_starter({clock_runs_fast});
  EXPECT_EQ(check_game(recipe).status, 0);
}

TEST_F(ContinuousIntegration, OutputThatIsCutOffLeavesNoGreenJunitFile) {
  ASSERT_EQ(
      call({"check", "--cases", "50", "--property", "no-tunneling", "--seed", "1", "--junit", "report.xml"}).status, 0);
  // The pipe has no reader left by the time that the run begins.
  run_script(R"(exec 3> >(true); wait $!; "$tickcheck" check --engine textbook --cases 50 --junit report.xml >&3)");
  EXPECT_THAT(read_text("report.xml"), testing::AllOf(HasSubstr("textbook"), HasSubstr("<failure")));
}

TEST_F(ContinuousIntegration, AnInterruptedRunKeepsItsFinding) {
  // Once a finding is on disk, the engine stalls: so the interrupt comes before shrinking is over.
  write_python_starter({fast_bodies_pass,
                        {"import sys", "import sys, glob, time"},
                        {"    game = Game(", "    time.sleep(60 * len(glob.glob('found/*.json')))\n    game = Game("}});
  const int status = run_script(R"(set -m
"$tickcheck" check --engine-cmd 'python3 tickcheck_adapter.py' --property no-tunneling --seed 1 --out found --junit report.xml &
while kill -0 $! && ! compgen -G 'found/*.json'; do sleep 0.05; done
kill -INT $!
wait $!)");
  EXPECT_EQ(status, 130);
  EXPECT_THAT(read_text("report.xml"), HasSubstr("cut short"));
  std::filesystem::rename("found", "kept");
  const StoredFindings kept = load_findings("kept");
  ASSERT_FALSE(kept.findings.empty());
  EXPECT_EQ(call({"replay", kept.findings[0].path, "--engine-cmd", python_command}).status, 1);
}

TEST_F(ContinuousIntegration, TheGreetingHasATimeoutOfItsOwn) {
  expect_refusal({"check", "--engine-cmd", "sleep 600", "--start-timeout", "0.1"}, "did not greet within 0.1 s", 3);
  expect_refusal({"check", "--against-cmd", "sleep 600", "--start-timeout", "2"}, "the earlier build: ", 3);
}

}  // namespace
}  // namespace tickcheck
