// Every kind has advice, and following it mends the textbook's faults.
#include <gmock/gmock.h>

#include <filesystem>
#include <regex>

#include "engines/builtin.hpp"
#include "helpers/sketch.hpp"
#include "runner/advice/advice.hpp"
#include "runner/evaluate.hpp"
#include "support/files.hpp"
#include "tickcheck/describe.hpp"
#include "tickcheck/reference/accumulator.hpp"

namespace tickcheck {
namespace {

using testing::HasSubstr;

// The textbook's own step, in a loop that follows the advice on time, inputs and deaths.
class MendedLoop final : public Simulation {
 public:
  MendedLoop(std::unique_ptr<Simulation> textbook, const Scenario& scenario)
      : textbook_(std::move(textbook)), cap_ms_(scenario.max_frame_ms), clock_(scenario.tick_hz) {}

  void apply(const Input& input) override { textbook_->apply(input); }
  void step() override { textbook_->step(); }
  void read(Tick& tick) override { textbook_->read(tick); }

  Frame frame(FrameTime time, Ticker& ticker) override {
    clock_.add(reference::Milliseconds(std::min(time.elapsed_ms, cap_ms_)));
    for (std::int64_t due = clock_.take(); due > 0; --due) {
      ticker.begin_tick();
      step();
      ticker.end_tick();
    }
    Frame frame = textbook_->frame({}, ticker);
    frame.alpha = clock_.alpha();
    return frame;
  }

 private:
  std::unique_ptr<Simulation> textbook_;
  double cap_ms_;
  reference::Accumulator clock_;
};

class MendedTextbook final : public LinkedEngine {
 public:
  Greeting greeting() const override { return textbook_->greeting(); }
  std::unique_ptr<Simulation> create(const Scenario& scenario) override {
    return std::make_unique<MendedLoop>(dynamic_cast<LinkedEngine&>(*textbook_).create(scenario), scenario);
  }

 private:
  std::unique_ptr<Engine> textbook_ = builtin_catalog().make("textbook", {});
};

std::string example_in(const std::string& advice) {
  std::smatch found;
  return std::regex_search(advice, found, std::regex(R"(See (reference/\S+pp)\.)")) ? found.str(1) : "";
}

// Advice on the loop is followed in the textbook itself. Advice on collision is followed by taking the plain
// reference's in place of the textbook's.
std::unique_ptr<Engine> textbook_after(const Finding& finding) {
  const std::string example = example_in(finding.advice);
  const bool is_of_the_loop =
      example.ends_with("fixed_step.cpp") || (example.ends_with("pipeline.cpp") && finding.scenarios[0].frames_ms);
  if (is_of_the_loop) return std::make_unique<MendedTextbook>();
  EXPECT_THAT(example, testing::StartsWith("reference/plain/")) << finding.violation.kind;
  return builtin_catalog().make("plain", {});
}

TEST(Advice, MendsEachFaultOfTheTextbook) {
  const auto textbook = builtin_catalog().make("textbook", {});
  std::set<std::string> mended;
  for (const Property* property : builtin_properties()) {
    for (const FailedKind& each : check(*property, *textbook, {.cases = 1000, .every_kind = true, .reach = 0}).kinds) {
      const auto engine = textbook_after(each.finding);
      const Evaluation tried = evaluate(*property, *engine, engine->greeting(), each.finding.scenarios.front());
      EXPECT_FALSE(tried.failed()) << each.finding.violation.kind << ": " << tried.violation().message;
      mended.insert(each.finding.violation.kind);
    }
  }
  EXPECT_THAT(mended,
              testing::IsSupersetOf({"crossed-wall", "mover-order", "lives-without-hp", "fights-on", "frame-times",
                                     "falls-behind", "input-mistimed", "bad-alpha", "seam-snag"}));
}

TEST(Advice, HasTheFindingsNumbersAndACountOfSubstepsThatIsEnough) {
  const auto textbook = builtin_catalog().make("textbook", {{"collision", "discrete"}});
  const Property& property = *find_property("no-tunneling");
  const CheckResult result = check(property, *textbook, {.every_kind = true});
  const auto crossing = std::ranges::find(result.kinds, "crossed-wall",
                                          [](const FailedKind& each) { return each.finding.violation.kind; });
  ASSERT_NE(crossing, result.kinds.end());
  EXPECT_THAT(crossing->finding.advice,
              testing::ContainsRegex("moved [0-9.]+ px in that tick, and what it crossed is [0-9.]+ px thick"));
  std::smatch substeps;
  ASSERT_TRUE(std::regex_search(crossing->finding.advice, substeps, std::regex("so ([0-9]+) substeps")));
  Scenario finer = crossing->finding.scenarios.front();
  finer.tick_hz *= std::stoi(substeps.str(1));
  finer.ticks *= std::stoi(substeps.str(1));
  EXPECT_FALSE(evaluate(property, *textbook, textbook->greeting(), finer).failed());
  EXPECT_THAT(describe_result(result), HasSubstr("Advice: "));
}

TEST(Advice, NamesCapacityOnlyForACaseOfManyBodies) {
  const auto advice_with = [](std::size_t bodies) {
    return advice_for({.violation = {.kind = "seam-snag"}, .scenarios = {{.bodies = std::vector<Body>(bodies)}}});
  };
  EXPECT_THAT(advice_with(702), testing::StartsWith("This case has 702 bodies."));
  EXPECT_THAT(advice_with(3), testing::Not(HasSubstr("buffer")));
}

// The manual's tables list every kind, in the column that this pattern picks out.
TEST(Advice, IsThereForEveryKindAndPointsToAFileThatExists) {
  const std::tuple<const char*, const char*, const char*> tables[] = {
      {"properties.md", "| property | kind | what went wrong |", R"(\|[^|]*\|([^|]*)\|.*)"},
      {"contact.md", "| kind | the body |", R"(\|([^|]*)\|.*)"},
      {"contact.md", "| kind | the engine |", R"(\|([^|]*)\|.*)"},
      {"expectations.md", "| expectation | holds when | kind of failure |", R"(.*\|([^|]*)\|)"},
      {"play.md", "| property | holds when | kinds of failure |", R"(.*\|([^|]*)\|)"}};
  std::set<std::string> kinds{"mirror-differs", "depends-on-place", "mover-order-rounding"};
  const std::regex name("`([a-z-]+)`");
  for (const auto& [page, heading, column] : tables) {
    const std::string text = read_text(std::string(PROJECT_FOLDER "/docs/") + page);
    std::istringstream rows(text.substr(text.find(heading)));
    for (std::string row; std::getline(rows, row) && !row.empty();) {
      const std::string cell = std::regex_replace(row, std::regex(column), "$1");
      for (std::sregex_iterator kind(cell.begin(), cell.end(), name); kind != std::sregex_iterator(); ++kind)
        kinds.insert(kind->str(1));
    }
  }
  EXPECT_GT(kinds.size(), 90);
  for (const std::string& kind : kinds) {
    const std::string advice = advice_for({.violation = {.kind = kind}});
    EXPECT_NE(advice, "") << kind;
    EXPECT_TRUE(std::filesystem::exists(PROJECT_FOLDER "/" + example_in(advice))) << advice;
  }
  EXPECT_EQ(advice_for({.violation = {.kind = "order"}}), "");
}

}  // namespace
}  // namespace tickcheck
