#include <gmock/gmock.h>

#include <cstdlib>

#include "helpers/starter_fixture.hpp"

namespace tickcheck {
namespace {

class Starters : public StarterFixture {
 protected:
  void expect_to_pass(const std::string& language, const std::string& command, const std::string& cases,
                      const char* build = "true") const {
    EXPECT_THAT(call({"init", language}).out, testing::HasSubstr("tickcheck check --engine-cmd '" + command + "'"));
    ASSERT_EQ(std::system(build), 0);
    const ProgramResult examined = call({"doctor", "--engine-cmd", command});
    EXPECT_THAT(examined.out, testing::HasSubstr("The adapter is sound"));
    const ProgramResult checked = call({"check", "--engine-cmd", command, "--cases", cases, "--seed", "1"});
    EXPECT_EQ(checked.status, 0) << checked.out << checked.err;
    EXPECT_THAT(checked.out, testing::HasSubstr("11 passed"));
  }
};

using FullStarters = Starters;

TEST_F(Starters, PythonPasses) { expect_to_pass("python", python_command, "100"); }
TEST_F(Starters, JavaScriptPasses) { expect_to_pass("javascript", "node tickcheck_adapter.mjs", "100"); }
TEST_F(FullStarters, PythonPasses) { expect_to_pass("python", python_command, "2000"); }
TEST_F(FullStarters, JavaScriptPasses) { expect_to_pass("javascript", "node tickcheck_adapter.mjs", "2000"); }

TEST_F(FullStarters, CSharpPasses) {
  expect_to_pass("csharp", "mono TickcheckAdapter.exe", "2000", "mcs -warnaserror TickcheckAdapter.cs");
  EXPECT_EQ(call({"doctor", "--engine-cmd", "LC_ALL=de_DE.UTF-8 mono TickcheckAdapter.exe"}).status, 0);
}

TEST_F(Starters, NeverOverwrite) {
  folder.write("tickcheck_adapter.py", "mine");
  expect_refusal({"init", "python"}, "tickcheck_adapter.py exists already");
  EXPECT_EQ(content_of("tickcheck_adapter.py"), "mine");
  expect_refusal({"init", "pyton"}, R"(did you mean "python"?)");
}

TEST_F(Starters, AFaultGoesFromAFindingToAFixAndAPass) {
  write_python_starter({{"min(max(frame_s, 0), self.max_frame_s)", "max(frame_s, 0)"}});
  EXPECT_EQ(call({"doctor", "--engine-cmd", python_command}).status, 0);
  const ProgramResult found = call({"check", "--engine-cmd", python_command, "--property", "bounded-steps", "--seed",
                                    "1", "--json", "--first-failure"});
  ASSERT_EQ(found.status, 1) << found.err;
  const std::vector<std::string> replay = {"replay", found.json()["properties"][0]["finding"], "--engine-cmd",
                                           python_command};
  EXPECT_EQ(call(replay).status, 1);
  write_python_starter();
  EXPECT_EQ(call(replay).status, 0);
}

}  // namespace
}  // namespace tickcheck
