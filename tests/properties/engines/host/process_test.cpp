#include <gmock/gmock.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <fstream>
#include <thread>

#include "engines/host/process_engine.hpp"
#include "helpers/program_fixture.hpp"

namespace tickcheck {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::string unruly(const std::string& habit) {
  return "exec env -u PYTHONUNBUFFERED python3 '" PROJECT_FOLDER "/tests/properties/engines/host/unruly.py' " + habit;
}

const Scenario calm{.bodies = {{.id = 1, .box = {{3, 4}, {5, 6}}}}, .ticks = 2};
const Scenario provoking{.bodies = {{.id = 1, .box = {{3, 4}, {5, 6}}, .velocity = {500, 0}}}, .ticks = 2};

template <typename Error>
std::string thrown_by(Engine& engine, const Scenario& scenario) {
  try {
    engine.run(scenario);
    return "a trace";
  } catch (const Error& error) {
    return error.what();
  }
}

std::string why_unusable(const std::string& command, const Scenario& scenario = calm, double timeout_s = 30) {
  return thrown_by<EngineUnusable>(*make_process_engine({command, {}, timeout_s, std::max(timeout_s, 3.0)}), scenario);
}

template <typename Condition>
bool comes_true(Condition condition) {
  for (int wait = 0; wait < 2000 && !condition(); ++wait) std::this_thread::sleep_for(std::chrono::milliseconds(10));
  return condition();
}

class Process : public ProgramFixture {
 protected:
  static std::vector<pid_t> family() {
    std::ifstream file("pids");
    return {std::istream_iterator<pid_t>(file), {}};
  }

  static bool family_is_gone() {
    return std::ranges::none_of(family(),
                                [](pid_t pid) { return std::filesystem::exists("/proc/" + std::to_string(pid)); });
  }
};

TEST_F(Process, IsKeptBetweenScenariosAndGivesStepTimes) {
  const auto engine = make_process_engine({unruly("raises")});
  EXPECT_EQ(engine->run(calm).ticks.at(1).bodies.at(0).position, (Vec2{3, 4}));
  const std::vector<double> pids = engine->last_step_ms();
  EXPECT_EQ(pids.size(), 2);
  engine->run(calm);
  EXPECT_EQ(engine->last_step_ms(), pids);
  EXPECT_EQ(engine->log(), "a banner");
}

TEST_F(Process, ACrashIsAFaultAndTheNextScenarioRuns) {
  for (const auto& [habit, cause] : {std::pair{"raises", "ValueError: too fast for me"},
                                     {"aborts", "signal 6"},
                                     {"exits", "exit status 0"},
                                     {"dies-in-mid-line", "exit status 4"},
                                     {"error", "no thanks"}}) {
    const auto engine = make_process_engine({unruly(habit)});
    engine->run(calm);
    EXPECT_THAT(thrown_by<EngineFault>(*engine, provoking), HasSubstr(cause));
    EXPECT_EQ(engine->run(calm).ticks.size(), 2) << habit;
  }
}

TEST_F(Process, AHangIsAFaultAndTheNextScenarioRuns) {
  const auto engine = make_process_engine({unruly("hangs"), {}, 0.2, 30});
  EXPECT_THAT(thrown_by<EngineFault>(*engine, provoking), HasSubstr("no answer within 0.2 s"));
  engine->set_timeout(30);
  EXPECT_EQ(engine->run(calm).ticks.size(), 2);
}

TEST_F(Process, OneThatDoesNotGreetIsUnusable) {
  EXPECT_THAT(why_unusable("./no-such-program"), AllOf(HasSubstr("exit status 127"), HasSubstr("not found")));
  EXPECT_THAT(why_unusable("echo hello; echo oh dear >&2"),
              AllOf(HasSubstr("before it greeted"), HasSubstr("oh dear")));
  EXPECT_THAT(why_unusable(R"(echo '{"name": "x"}')"), HasSubstr(R"("protocol" is missing)"));
  EXPECT_THAT(why_unusable(R"(echo '{"protocol": 2, "name": "x"}')"), HasSubstr("broke the protocol"));
  const auto silent = make_process_engine({"sleep 600", {}, 0.1, 0.1});
  EXPECT_THAT(thrown_by<EngineUnusable>(*silent, calm), HasSubstr("did not greet within 0.1 s"));
}

TEST_F(Process, BrokenJsonIsShownWithTheLog) {
  EXPECT_THAT(why_unusable(unruly("garbles"), provoking),
              AllOf(HasSubstr("answer:1:12"), HasSubstr("oops"), HasSubstr("about to misbehave")));
}

TEST_F(Process, AMissingFlushIsNamed) {
  for (const char* habit : {"never-flushes", "flushes-greeting-only"}) {
    EXPECT_THAT(why_unusable(unruly(habit), calm, 1.5), HasSubstr("flush the output")) << habit;
  }
}

TEST_F(Process, AnswersAndGreetingsMustKeepInStep) {
  const auto twice = make_process_engine({unruly("twice")});
  twice->run(provoking);
  EXPECT_THAT(thrown_by<EngineUnusable>(*twice, calm), HasSubstr("answers no scenario"));
  const auto once = make_process_engine({unruly("answers-once")});
  once->run(calm);
  EXPECT_THAT(thrown_by<EngineUnusable>(*once, calm), HasSubstr("must go on answering"));
  const auto fickle = make_process_engine({unruly("fickle")});
  EXPECT_THROW(fickle->run(provoking), EngineFault);
  EXPECT_THAT(thrown_by<EngineUnusable>(*fickle, calm), HasSubstr("another greeting"));
}

TEST_F(Process, FloodsAreCutOff) {
  for (const char* habit : {"floods-line", "floods-output", "floods-errors"}) {
    const std::string message = why_unusable(unruly(habit), provoking, 2);
    EXPECT_THAT(message, HasSubstr("cut off")) << habit;
    EXPECT_LT(message.size(), 5000) << habit;
  }
}

TEST_F(Process, ALargeScenarioAndAChattyEngineDoNotBlockEachOther) {
  Scenario crowd{.ticks = 2};
  for (BodyId id = 1; id <= 10'000; ++id) crowd.bodies.push_back({.id = id, .box = {{0, 0}, {1, 1}}});
  EXPECT_EQ(make_process_engine({unruly("chatty")})->run(crowd).ticks.at(1).bodies.size(), 10'000);
}

TEST_F(Process, TakesByteOrderMarksAndCarriageReturns) {
  EXPECT_EQ(make_process_engine({unruly("windows")})->run(calm), make_process_engine({unruly("raises")})->run(calm));
}

TEST_F(Process, OptionsReachItAsJson) {
  const auto report =
      call({"check", "--engine-cmd", unruly("options"), "--option", "a b=\"$x\"", "--property", "rollback", "--json"})
          .json();
  EXPECT_EQ(report["engine"], R"({"a b":"\"$x\""})");
}

TEST_F(Process, EndsWithItsChildren) {
  make_process_engine({unruly("has-children")})->run(calm);
  EXPECT_EQ(family().size(), 3);
  EXPECT_TRUE(family_is_gone());
}

TEST_F(Process, EndsWithItsChildrenHoweverWeEnd) {
  const std::string command = unruly("has-children");
  const char* const executable = PROGRAMS_FOLDER "/tickcheck";
  const char* const words[] = {executable, "check", "--seed", "1", "--engine-cmd", command.c_str(), nullptr};
  posix_spawnattr_t attributes;
  sigset_t all;
  ::sigfillset(&all);
  ::posix_spawnattr_init(&attributes);
  ::posix_spawnattr_setsigdefault(&attributes, &all);
  ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
  for (const int signal : {SIGINT, SIGTERM, SIGKILL}) {
    std::filesystem::remove("pids");
    pid_t program = 0;
    ASSERT_EQ(::posix_spawn(&program, words[0], nullptr, &attributes, const_cast<char**>(words), environ), 0);
    EXPECT_TRUE(comes_true([] { return family().size() == 3; }));
    ::kill(-program, signal);
    ::waitpid(program, nullptr, 0);
    EXPECT_TRUE(comes_true(family_is_gone)) << signal;
  }
}

TEST_F(Process, AnErrorIsShrunkAndReplaysOnlyWithTheCommand) {
  const std::string command = unruly("error");
  const ProgramResult checked =
      call({"check", "--engine-cmd", command, "--property", "determinism", "--seed", "1", "--json"});
  ASSERT_EQ(checked.status, 1) << checked.err;
  const std::string path = checked.json()["properties"][0]["finding"];
  const auto finding = nlohmann::json::parse(std::ifstream(path));
  EXPECT_EQ(finding["scenarios"][0]["bodies"].size(), 1);
  EXPECT_THAT(finding.dump(), testing::Not(HasSubstr("unruly")));
  // It calls itself "reference", as a built-in engine does.
  expect_refusal({"replay", path}, "--engine-cmd");
  EXPECT_EQ(call({"replay", path, "--engine-cmd", command}).status, 1);
  EXPECT_EQ(call({"replay", path, "--engine", "reference"}).status, 0);
}

TEST_F(Process, TheFlagsAreChecked) {
  expect_refusal({"check", "--engine-cmd", "true", "--engine", "textbook"}, "not both");
  expect_refusal({"check", "--timeout", "0"}, "--timeout: expected a number above 0");
  expect_refusal({"check", "--engine-cmd", "echo 'so \033[2J long'"}, "so \\x1b[2J long", 3);
}

}  // namespace
}  // namespace tickcheck
