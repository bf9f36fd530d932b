// From what a campaign saw to the rows of a report, so that its verdicts follow the same rules as those of `check`.
#include <algorithm>

#include "campaign/inputs.hpp"
#include "campaign/result.hpp"
#include "runner/minimise.hpp"
#include "runner/results.hpp"

namespace tickcheck {
namespace {

// Not the engine's doing: a property's own code threw it.
bool is_exception_of_property(const FuzzFinding& found) {
  return found.target == worlds_target && found.needs_fuzzer() && found.report.empty();
}

// The kind that `check` would give it, which is the one that --expect-fail names.
std::string kind_in_check(const CampaignFinding& each, const CampaignResult& result) {
  const Finding& finding = each.found.finding;
  const std::string& kind = finding.violation.kind;
  if (each.found.target == worlds_target && !each.found.report.empty())
    return std::string(kind == "hang" ? hang_kind : crash_kind);
  for (const CampaignFinding& other : result.findings) {
    const Finding& plain = other.found.finding;
    if (other.fails() && plain.property == finding.property && is_circumstance_of(kind, plain.violation.kind))
      return plain.violation.kind;
  }
  return kind;
}

class RowMaker {
 public:
  RowMaker(const FuzzCounts& counts, const CampaignResult& result)
      : counts_(counts),
        result_(result),
        row_{.result = {.property = counts.name,
                        .cases = counts.cases,
                        .exercised = counts.exercised,
                        .failed = counts.failed,
                        .seconds = counts.seconds,
                        .stopped_early = result.interrupted},
             .known = known_faults_of(counts.name, result.known_faults)} {
    for (const Sighting& each : result.sightings) {
      if (each.property == counts.name) unfiled_.push_back(each);
    }
  }

  PropertyReport make() && {
    const bool has_sightings = !unfiled_.empty();
    for (const CampaignFinding& each : result_.findings) {
      if (each.fails()) add_finding(each);
    }
    if (!result_.problem.empty()) add_doubt(row_.result, {.message = result_.problem});
    add_unfiled();
    conclude(has_sightings);
    return std::move(row_);
  }

 private:
  // An engine that gives out does so under any property, and that is one finding for all that met it.
  void add_finding(const CampaignFinding& each) {
    const Finding& finding = each.found.finding;
    const bool is_own = finding.property == counts_.name;
    if (!is_own && (each.found.target != worlds_target || !each.found.is_unjudged())) return;
    const std::int64_t cases = take_cases(finding.violation.kind);
    const std::string kind = kind_in_check(each, result_);
    if (!is_own && cases == 0 && !row_.known.kinds.contains(kind)) return;
    if (is_exception_of_property(each.found)) return add_doubt(row_.result, {.message = finding.violation.message});
    // A report shows no trace, and those of a large finding are not worth copying.
    Finding shown{.property = counts_.name, .violation = finding.violation, .scenarios = finding.scenarios};
    shown.violation.kind = kind;
    add_failure(row_.result, {std::move(shown), std::max<std::int64_t>(cases, 1)});
    row_.saved.push_back({each.saved ? each.path : "", each.replay_command});
  }

  std::int64_t take_cases(const std::string& kind) {
    std::int64_t cases = 0;
    std::erase_if(unfiled_, [&](const Sighting& each) {
      const bool is_shown = each.kind == kind || is_circumstance_of(each.kind, kind);
      if (is_shown && each.blame == Blame::Engine) cases += each.cases;
      return is_shown && each.blame != Blame::Standing;
    });
    return cases;
  }

  void add_unfiled() {
    CheckResult& row = row_.result;
    const Sighting* unjudged = nullptr;
    bool earlier_build_works = false;
    for (const Sighting& each : unfiled_) {
      if (each.blame == Blame::Engine)
        add_doubt(row, {each.kind, "cases failed as " + each.kind + ", and no finding of that was kept"});
      if (each.blame == Blame::Unrepeated) add_doubt(row, {each.kind, each.doubt});
      if (each.blame != Blame::Standing) continue;
      row.standing += each.cases;
      row.standing_kinds.push_back(each.kind);
      unjudged = &each;
      earlier_build_works = earlier_build_works || each.doubt.empty();
    }
    if (unjudged != nullptr && !earlier_build_works) add_doubt(row, {.message = unjudged->doubt});
  }

  void conclude(bool has_sightings) {
    CheckResult& row = row_.result;
    if (row.kinds.empty() && counts_.failed > 0 && !has_sightings)
      add_doubt(row, {.message = "its failed cases are filed under another row"});
    if (counts_.exercised > 0 && !has_searched())
      add_doubt(row, {.message = "the time was up before any new case was tried: only the corpus was replayed"});
    if (!row.kinds.empty() || !row.doubts.empty()) return;
    if (counts_.exercised == 0) {
      row.message = "no case exercised it";
    } else {
      row.verdict = Verdict::Pass;
    }
  }

  bool has_searched() const { return counts_.cases > counts_.replayed; }

  const FuzzCounts& counts_;
  const CampaignResult& result_;
  PropertyReport row_;
  std::vector<Sighting> unfiled_;  // its sightings that no finding stands for
};

}  // namespace

bool is_expected(const CampaignFinding& each, const CampaignResult& result) {
  return each.fails() && !is_exception_of_property(each.found) &&
         known_faults_of(each.found.finding.property, result.known_faults).accepts(kind_in_check(each, result));
}

Report as_report(const CampaignResult& result, Rows rows) {
  Report report{.engine = result.engine,
                .options = result.options,
                .seed = result.seed,
                .engine_gave_out = !result.problem.empty()};
  for (const FuzzCounts& property : result.properties) report.properties.push_back(RowMaker(property, result).make());
  report.properties.insert(report.properties.end(), result.skipped.begin(), result.skipped.end());
  if (rows == Rows::Properties) return report;
  for (const FuzzCounts& target : result.targets) {
    PropertyReport row = RowMaker(target, result).make();
    // The properties speak for that target, unless it failed outside them.
    if (target.name != worlds_target || row.result.verdict == Verdict::Fail)
      report.properties.push_back(std::move(row));
  }
  return report;
}

}  // namespace tickcheck
