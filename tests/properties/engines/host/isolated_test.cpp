#include <gmock/gmock.h>
#include <unistd.h>

#include <cmath>
#include <csignal>
#include <cstdio>
#include <fstream>

#include "helpers/program_fixture.hpp"

namespace tickcheck {
namespace {

// The reference, until a body is fast.
class Brittle final : public Engine {
 public:
  explicit Brittle(const Options& options) : way_(options.at("way")) {
    if (way_ == "stillborn") std::abort();
  }

  Greeting greeting() const override { return {.name = "brittle"}; }
  Options options() const override { return {{"way", way_}}; }

  Trace run(const Scenario& scenario) override {
    if (std::ranges::any_of(scenario.bodies, [](const Body& body) { return std::abs(body.velocity.x) > 100; }))
      give_out();
    return inner_->run(scenario);
  }

 private:
  void give_out() const {
    if (way_ == "throw") throw std::out_of_range("no such cell");
    if (way_ == "once" && std::filesystem::exists("crashed")) return;
    std::ofstream("crashed").put('\n');
    std::fputs("my last words\n", stderr);
    if (way_ == "exit") ::_exit(0);
    while (way_ == "hang") ::pause();
    std::signal(SIGSEGV, SIG_DFL);  // a sanitizer's report would be slow
    std::raise(way_ == "abort" ? SIGABRT : SIGSEGV);
  }

  std::string way_;
  std::unique_ptr<Engine> inner_ = builtin_catalog().make("reference");
};

class Isolated : public ProgramFixture {
 protected:
  Isolated() {
    catalog.engines.push_back({"brittle", "", {{"way", "segfault"}}, [](const Options& options) {
                                 return std::make_unique<Brittle>(options);
                               }});
  }

  ProgramResult check_brittle(const std::string& way, const std::string& timeout_s = "30") const {
    return call({"check", "--engine", "brittle", "--option", "way=" + way, "--timeout", timeout_s, "--property",
                 "no-tunneling", "--cases", "50", "--seed", "1", "--json", "--out", way});
  }

  void expect_shrunk_finding(const std::string& way, const std::string& cause,
                             const std::string& timeout_s = "30") const {
    const ProgramResult result = check_brittle(way, timeout_s);
    ASSERT_EQ(result.status, 1) << way << result.err;
    const std::string path = result.json()["properties"][0]["finding"];
    const auto finding = nlohmann::json::parse(std::ifstream(path));
    EXPECT_THAT(finding["message"].get<std::string>(), testing::HasSubstr(cause));
    EXPECT_EQ(finding["scenarios"][0]["bodies"].size(), 1) << way;
    EXPECT_EQ(call({"replay", path, "--timeout", timeout_s}).status, 1) << way;
  }
};

TEST_F(Isolated, ACrashGivesAShrunkFinding) {
  expect_shrunk_finding("segfault", "signal 11");
  expect_shrunk_finding("abort", "my last words");
  expect_shrunk_finding("exit", "exit status 0");
  expect_shrunk_finding("throw", "no such cell");
}

TEST_F(Isolated, AHangGivesAShrunkFinding) { expect_shrunk_finding("hang", "no answer within 0.2 s", "0.2"); }

TEST_F(Isolated, ACrashThatDoesNotComeAgainIsNoPass) {
  const ProgramResult result = check_brittle("once");
  EXPECT_EQ(result.status, 3);
  EXPECT_THAT(result.err, testing::HasSubstr("not when the same cases were run again"));
}

TEST_F(Isolated, AnEngineThatCannotBeMadeIsUnusable) {
  expect_refusal({"check", "--engine", "brittle", "--option", "way=stillborn"}, "could not be made", 3);
}

TEST_F(Isolated, ChangesNoResult) {
  const auto report_with = [&](std::vector<std::string> words) {
    words.insert(words.end(), {"--engine", "textbook", "--seed", "5", "--cases", "30", "--json"});
    nlohmann::json report = call(words).json();
    for (auto& property : report["properties"]) {
      property.erase("seconds");
      property.erase("page");
      property.erase("finding");
      for (auto& each : property["findings"]) {
        each.erase("page");
        each["finding"] = nlohmann::json::parse(std::ifstream(each["finding"].get<std::string>()));
      }
    }
    return report;
  };
  EXPECT_EQ(report_with({"check", "--out", "a"}), report_with({"check", "--out", "b", "--in-process"}));
}

}  // namespace
}  // namespace tickcheck
