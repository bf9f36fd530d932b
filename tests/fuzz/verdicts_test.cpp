#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "campaign/crash_report.hpp"
#include "campaign/inputs.hpp"
#include "campaign/result.hpp"

namespace tickcheck {
namespace {

class CampaignVerdict : public testing::Test {
 protected:
  void find(const std::string& property, const std::string& kind, std::size_t traces) {
    const Finding finding{.property = property,
                          .violation = {.kind = kind},
                          .scenarios = {Scenario{}},
                          .traces = std::vector<Trace>(traces)};
    result.findings.push_back({.found = {finding, "worlds"}, .saved = true});
    result.sightings.push_back({property, kind, Blame::Engine, 3});
  }

  ExitStatus status_with(std::vector<std::string> known_faults = {}) {
    result.known_faults = std::move(known_faults);
    return exit_status(as_report(result));
  }

  CampaignResult result{.canary_found = true,
                        .targets = {{"worlds", 18, 18}, {"world-api", 9, 9}},
                        .properties = {{"rollback", 9, 9}, {"symmetry", 9, 9}}};
};

TEST_F(CampaignVerdict, IsCleanOnlyIfAllWasExercised) {
  EXPECT_EQ(status_with(), ExitStatus::Held);
  result.properties[0].exercised = 0;
  EXPECT_EQ(status_with(), ExitStatus::NoConclusion);
  result.properties[0].exercised = 1;
  result.problem = "the fuzzer did not find a planted fault";
  EXPECT_EQ(status_with(), ExitStatus::NoConclusion);
}

TEST_F(CampaignVerdict, ReplayingTheCorpusIsNoPass) {
  for (FuzzCounts* counts : {&result.properties[0], &result.targets[1]}) {
    counts->replayed = 9;
    EXPECT_EQ(status_with(), ExitStatus::NoConclusion);
    counts->replayed = 8;
    EXPECT_EQ(status_with(), ExitStatus::Held);
  }
}

TEST_F(CampaignVerdict, APropertyWhoseFailuresHaveNoFindingHasNotPassed) {
  result.properties[0].failed = 5;
  EXPECT_EQ(status_with(), ExitStatus::NoConclusion);
  result.sightings = {{"rollback", "diverged", Blame::Engine, 5}};
  EXPECT_EQ(status_with(), ExitStatus::NoConclusion);
}

TEST_F(CampaignVerdict, AKnownFaultIsAcceptedUntilItIsGone) {
  find("rollback", "diverged", 1);
  find("rollback", "diverged-in-a-crowd", 1);
  EXPECT_THAT(describe_campaign(result), testing::HasSubstr("run with:\n  --expect-fail rollback:diverged\n"));
  EXPECT_EQ(status_with({"rollback:other"}), ExitStatus::Violated);
  EXPECT_EQ(status_with({"rollback:diverged", "symmetry"}), ExitStatus::Violated);
  EXPECT_EQ(status_with({"rollback"}), ExitStatus::Held);
  EXPECT_EQ(status_with({"rollback:diverged"}), ExitStatus::Held);
  const nlohmann::json report = nlohmann::json::parse(format_campaign_json(result));
  EXPECT_EQ(report["findings"][0]["expected_to_fail"], true);
  EXPECT_EQ(report["properties"][0]["findings"][0]["expected_to_fail"], true);
}

TEST_F(CampaignVerdict, AnErrorFailsEveryPropertyThatMetIt) {
  find("rollback", "engine-error", 0);
  result.sightings.push_back({"symmetry", "engine-error", Blame::Engine, 3});
  EXPECT_EQ(status_with({"rollback:engine-error"}), ExitStatus::Violated);
  EXPECT_EQ(status_with({"rollback", "symmetry"}), ExitStatus::Violated);
  EXPECT_EQ(status_with({"rollback:engine-error", "symmetry:engine-error"}), ExitStatus::Held);
  result.properties[1].exercised = 0;
  EXPECT_EQ(status_with({"rollback:engine-error", "symmetry:engine-error"}), ExitStatus::NoConclusion);
}

TEST_F(CampaignVerdict, AWorkersDeathIsACrashThatMustBeNamed) {
  result.findings.push_back({silent_crash("exit status 0", "worlds", format_world_input({"rollback", {.ticks = 1}}))});
  EXPECT_EQ(status_with({"rollback"}), ExitStatus::Violated);
  EXPECT_EQ(status_with({"rollback:engine-crash"}), ExitStatus::Held);
}

TEST_F(CampaignVerdict, AShardsReportKeepsWhatTheVerdictNeeds) {
  result.properties[0].replayed = 4;
  result.sightings = {{"rollback", "diverged", Blame::Standing, 7, "no trace"}};
  result.corpus_problem = "full";
  const CampaignResult read = parse_campaign_json(format_campaign_json(result), "report");
  EXPECT_EQ(read.targets.at(1).cases, 9);
  EXPECT_EQ(read.properties.at(0).replayed, 4);
  EXPECT_EQ(read.corpus_problem, "full");
  EXPECT_THAT(read.sightings,
              testing::ElementsAre(testing::FieldsAre("rollback", "diverged", Blame::Standing, 7, "no trace")));
}

}  // namespace
}  // namespace tickcheck
