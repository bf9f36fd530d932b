// How well the harness finds planted faults, by RapidCheck and by libFuzzer.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engines/host/catalog.hpp"
#include "tickcheck/check.hpp"

namespace tickcheck {

// Over several seeds. The medians count a seed that missed as the slowest.
struct HuntScore {
  std::string property;  // that caught it; empty for a survivor
  int kills = 0;         // seeds with which the mutant's own property caught it
  int seeds = 0;
  double median_cases = 0;
  double median_seconds = 0;
  int most_bodies = 0;  // in a shrunk finding
};

struct MutantScore {
  MutantListing mutant;
  std::optional<HuntScore> rapidcheck;
  std::optional<HuntScore> libfuzzer;

  // By its own property, with every seed. A deep fault has only to be killed by the fuzzer, if that hunted it.
  bool is_killed() const;
};

struct ScoreSettings {
  const Catalog& catalog;
  std::span<const Property* const> properties;
  int seeds = 3;
  std::int64_t cases = CheckSettings().cases;  // for RapidCheck, unless the fault is deep
  double seconds = 10;  // of CPU time: for libFuzzer, which starts from no corpus, and for both on a deep fault
  bool rapidcheck = true;
  std::string fuzzer;  // empty to leave libFuzzer out
};

MutantScore score_mutant(const MutantListing& mutant, const ScoreSettings& settings);

std::string describe_scores(const std::vector<MutantScore>& scores);
std::string format_scores_json(const std::vector<MutantScore>& scores);

}  // namespace tickcheck
