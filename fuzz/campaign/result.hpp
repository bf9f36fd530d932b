// The result of a campaign.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "campaign/depth.hpp"
#include "campaign/fuzz_finding.hpp"
#include "campaign/sighting.hpp"
#include "report/report.hpp"

namespace tickcheck {

// How much fuzzing a target or a property got.
struct FuzzCounts {
  std::string name;
  std::int64_t cases = 0;
  std::int64_t exercised = 0;
  std::int64_t failed = 0;
  double seconds = 0;         // of all its workers together
  std::int64_t edges = 0;     // of code, that a target has reached
  std::int64_t corpus = 0;    // inputs that a target has kept
  std::int64_t replayed = 0;  // of the cases, those that came from the corpus as they were
  SearchDepth depth{};        // of a target

  void add(const FuzzCounts& more);
};

enum class FindingStatus {
  New,         // since the last run
  Known,       // an earlier run found it, and it still fails
  Fixed,       // an earlier run found it, and it fails no more
  Standing,    // an earlier run found it, and the earlier build does not pass it either
  Unrepeated,  // an earlier run found it, and it fails only now and then
};

std::string_view status_name(FindingStatus status);

struct CampaignFinding {
  FuzzFinding found;
  FindingStatus status = FindingStatus::New;
  std::string path;
  bool saved = false;
  std::string replay_command;

  bool fails() const { return status == FindingStatus::New || status == FindingStatus::Known; }
};

struct CampaignResult {
  std::string engine;
  Options options;
  std::uint64_t seed = 0;
  double seconds = 0;
  int jobs = 0;
  int shards = 0;  // that came back from other machines
  int lost_shards = 0;
  bool canary_found = false;
  bool engine_has_coverage = false;
  bool interrupted = false;
  std::string problem;  // why nothing can be concluded, if so
  std::vector<FuzzCounts> targets;
  std::vector<FuzzCounts> properties;
  std::vector<PropertyReport> skipped;  // properties that the engine cannot be judged by
  std::vector<CampaignFinding> findings;
  std::vector<Sighting> sightings;
  std::vector<std::string> known_faults;  // as --expect-fail gives them
  std::string corpus_problem;             // why inputs were lost, if any were
};

// Whether --expect-fail accepts it.
bool is_expected(const CampaignFinding& each, const CampaignResult& result);

enum class Rows { All, Properties };

// A row for each property, and for each target that runs none. The exit status and JUnit follow from it.
Report as_report(const CampaignResult& result, Rows rows = Rows::All);

std::string describe_campaign(const CampaignResult& result);
std::string format_campaign_json(const CampaignResult& result);
// All of that JSON but the findings. Throws InputError.
CampaignResult parse_campaign_json(std::string_view text, std::string_view source);

}  // namespace tickcheck
