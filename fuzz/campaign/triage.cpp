#include "campaign/triage.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <ranges>
#include <utility>

#include "campaign/blame.hpp"
#include "campaign/inputs.hpp"
#include "campaign/recheck.hpp"
#include "formats/finding_json.hpp"
#include "formats/finding_store.hpp"
#include "report/pages/finding_page.hpp"
#include "report/pages/page_files.hpp"
#include "runner/minimise.hpp"
#include "support/files.hpp"
#include "support/json_writer.hpp"

namespace tickcheck {
namespace {

// An engine whose errors all read differently must not fill the disk.
constexpr std::size_t most_causes = 200;
constexpr double save_again_s = 5;
constexpr double shortest_turn_s = 5;

std::string as_file_stem(std::string text) {
  std::ranges::replace_if(text, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '-');
  const auto doubled = std::ranges::unique(text, [](char a, char b) { return a == '-' && b == '-'; });
  text.erase(doubled.begin(), doubled.end());
  return text.substr(0, 80);
}

std::filesystem::path findings_folder(const CampaignSettings& settings) {
  return std::filesystem::path(settings.out) / "findings";
}

}  // namespace

std::string engine_stamp(const CampaignSettings& settings) {
  JsonWriter identity;
  identity.begin_array().value(settings.greeting.name).value(settings.options).value(settings.external).end();
  return fmt::format("{}-{}", as_file_stem(settings.greeting.name),
                     fingerprint(identity.finish() + settings.grow_from_stamp));
}

Triage::Triage(const CampaignSettings& settings, Say say) : settings_(settings), say_(std::move(say)) {}
Triage::~Triage() = default;

bool Triage::is_ours(const FuzzFinding& found, const std::vector<FuzzCounts>& targets) const {
  const Finding& finding = found.finding;
  const bool chosen =
      found.target != worlds_target || std::ranges::count(settings_.properties, finding.property, &Property::name) > 0;
  return chosen && std::ranges::count(targets, found.target, &FuzzCounts::name) > 0 &&
         finding.options == settings_.options && finding.engine.name == settings_.greeting.name &&
         finding.external == settings_.external && found.grown_from == settings_.grow_from_stamp;
}

void Triage::resume(const std::vector<FuzzCounts>& targets) {
  std::vector<std::string> problems;
  for (const std::string& path : json_files_in(findings_folder(settings_), problems)) {
    try {
      FuzzFinding found = parse_fuzz_finding(read_text(path), path);
      const std::string cause = cause_of(found);
      if (!is_ours(found, targets) || by_cause_.contains(cause)) continue;
      by_cause_[cause] = {{std::move(found), FindingStatus::Known, path, true}};
      to_recheck_.push_back(cause);
    } catch (const InputError& error) {
      problems.emplace_back(error.what());
    }
  }
  for (const std::string& problem : problems) say_("warning: passing over " + problem);
}

bool Triage::is_waiting(const std::string& cause) const { return std::ranges::count(to_recheck_, cause) > 0; }

// An engine that crosses a wall will also do so in a crowd, and that needs no finding of its own.
bool Triage::is_covered(const std::string& cause) const {
  return merged_.contains(cause) || std::ranges::any_of(by_cause_, [&](const auto& plain) {
           return is_circumstance_of(cause, plain.first) && plain.second.fails() && !is_waiting(plain.first);
         });
}

std::string Triage::path_for(const std::string& cause) const {
  return findings_folder(settings_) /
         fmt::format("{}-{}.json", as_file_stem(cause), fingerprint(cause + engine_stamp(settings_)));
}

void Triage::add(FuzzFinding found) {
  // A worker that died could not tell of it.
  if (found.target == worlds_target && found.needs_fuzzer())
    add_sighting(sightings_, {found.finding.property, found.finding.violation.kind, Blame::Engine, 1});
  adopt(std::move(found));
}

void Triage::adopt(FuzzFinding found) {
  const std::string cause = cause_of(found);
  const auto known = by_cause_.find(cause);
  if (known != by_cause_.end() && known->second.fails()) {
    if (is_waiting(cause)) known->second.spare = std::move(found);
    return;
  }
  if (is_covered(cause) || (known == by_cause_.end() && by_cause_.size() >= most_causes)) return;
  Finding& finding = found.finding;
  finding.engine = settings_.stated_greeting.value_or(settings_.greeting);
  finding.options = settings_.options;
  finding.epsilon = settings_.greeting.epsilon;
  finding.tolerance = settings_.greeting.tolerance;
  finding.external = settings_.external;
  finding.seed = settings_.seed;
  found.grown_from = settings_.grow_from_stamp;
  // An earlier night's file is not given up for one that may yet be withdrawn.
  const bool on_trial = excuses_.contains(cause) || known != by_cause_.end();
  if (known != by_cause_.end()) displaced_.insert(by_cause_.extract(known));
  Entry& entry = by_cause_[cause] = {{std::move(found), FindingStatus::New, path_for(cause)}, on_trial};
  if (!on_trial) announce(entry);
  to_recheck_.push_back(cause);
}

void Triage::note(const std::vector<Sighting>& sightings) {
  for (const Sighting& each : sightings) add_sighting(sightings_, each);
}

void Triage::announce(Entry& entry) {
  const Finding& finding = entry.found.finding;
  say_(fmt::format("found: {}: {}", finding.property,
                   finding.violation.message.substr(0, finding.violation.message.find('\n'))));
  entry.on_trial = false;
  displaced_.erase(cause_of(entry.found));
  save(entry);
}

void Triage::save(Entry& entry) {
  try {
    entry.saved = false;
    write_file(entry.path, format_fuzz_finding(entry.found));
    entry.saved = true;
    if (!entry.found.finding.scenarios.front().bodies.empty()) save_finding_page(entry.found.finding, entry.path);
  } catch (const InputError& error) {
    if (entry.saved) {
      say_(fmt::format("warning: the finding's page is not saved: {}", error.what()));
    } else if (!std::exchange(told_of_full_disk_, true)) {
      say_(fmt::format("warning: {}; it will be tried again", error.what()));
    }
  }
}

void Triage::save_the_rest() {
  since_saving_ = {};
  for (auto& [cause, entry] : by_cause_) {
    if (!entry.saved && !entry.on_trial) save(entry);
  }
}

void Triage::settle() {
  const std::string cause = to_recheck_.front();
  to_recheck_.pop_front();
  Rechecked outcome = std::exchange(recheck_, nullptr)->conclude();
  Entry& entry = by_cause_.at(cause);
  if (outcome.simplest) return keep(cause, std::move(*outcome.simplest));
  if (outcome.excuse) return acquit(cause, outcome.excuse);
  // Nothing is known, as when a linked engine took the process down.
  if (!outcome.whole) return leave_unconfirmed(cause);
  if (entry.status == FindingStatus::Known) return acquit(cause, std::nullopt);
  const Finding& finding = entry.found.finding;
  // A sanitizer needs no second look. A hang or a want of memory may be the machine's doing.
  if (entry.found.report.find("Sanitizer") == std::string::npos || finding.violation.kind == "out-of-memory") {
    Sighting excuse = sighting_of(finding.property, finding.violation, Blame::Unrepeated);
    if (entry.found.needs_fuzzer()) excuse.doubt = "once, but not when it was run again: " + finding.violation.message;
    return acquit(cause, excuse);
  }
  if (entry.on_trial) announce(entry);
  say_(fmt::format("warning: {} did not fail when run again: it depends on chance, or on earlier cases", entry.path));
}

// Shrinking may have shown it to be a plainer fault. An earlier night's file stays where it is.
void Triage::keep(const std::string& cause, FuzzFinding simplest) {
  Entry& entry = by_cause_.at(cause);
  const std::string plainer = cause_of(simplest);
  const bool was_shrunk = std::exchange(entry.found, std::move(simplest)).shrunk;
  entry.spare.reset();
  if (plainer != cause && entry.status == FindingStatus::New) {
    FuzzFinding found = std::move(entry.found);
    withdraw(cause);
    merged_.insert(cause);
    return adopt(std::move(found));
  }
  if (entry.on_trial) return announce(entry);
  if (!was_shrunk) save(entry);
}

// Without an excuse, it is fixed.
void Triage::acquit(const std::string& cause, const std::optional<Sighting>& excuse) {
  Entry& entry = by_cause_.at(cause);
  std::optional<FuzzFinding> spare = std::exchange(entry.spare, std::nullopt);
  if (!excuse) {
    entry.status = FindingStatus::Fixed;
  } else if (entry.status == FindingStatus::Known) {
    entry.status = excuse->blame == Blame::Standing ? FindingStatus::Standing : FindingStatus::Unrepeated;
    add_sighting(sightings_, *excuse);
  } else {
    if (!entry.on_trial) {
      say_(fmt::format("withdrawn: {}: {}", excuse->property,
                       excuse->blame == Blame::Standing ? "the earlier build fails so too" : "it did not fail again"));
    }
    excuses_[cause] = {*excuse, entry.found.is_unjudged()};
    withdraw(cause);
  }
  if (spare) adopt(std::move(*spare));
}

// The worker's word stands, unless one of the same cause has been withdrawn before.
void Triage::leave_unconfirmed(const std::string& cause) {
  Entry& entry = by_cause_.at(cause);
  if (entry.on_trial) excuses_.contains(cause) ? withdraw(cause) : announce(entry);
}

void Triage::withdraw(const std::string& cause) {
  const Entry& entry = by_cause_.at(cause);
  if (!entry.on_trial) {
    std::error_code ignored;  // the next run tries it again
    std::filesystem::remove(entry.path, ignored);
    remove_page(page_path_of(entry.path));
  }
  by_cause_.erase(cause);
  by_cause_.insert(displaced_.extract(cause));
  std::erase(to_recheck_, cause);
}

void Triage::withdraw_circumstances() {
  std::vector<std::string> covered;
  for (const auto& [cause, entry] : by_cause_) {
    if (entry.status == FindingStatus::New && is_covered(cause)) covered.push_back(cause);
  }
  for (const std::string& cause : covered) withdraw(cause);
}

void Triage::update(double seconds_left) {
  if (recheck_) {
    const double age_s = recheck_->process().seconds();
    const double share_s = std::max(seconds_left / static_cast<double>(to_recheck_.size()), shortest_turn_s);
    turn_s_ = std::min(turn_s_, age_s + share_s);
    const bool running = recheck_->is_running();
    if (!running || (age_s > turn_s_ && to_recheck_.size() > 1)) {
      const std::string cause = to_recheck_.front();
      settle();
      if (running && by_cause_.contains(cause) && by_cause_.at(cause).fails() && !is_waiting(cause))
        to_recheck_.push_back(cause);
      withdraw_circumstances();
    }
  }
  if (!recheck_ && !to_recheck_.empty()) {
    const Entry& next = by_cause_.at(to_recheck_.front());
    recheck_ = std::make_unique<Recheck>(settings_, next.found, next.status == FindingStatus::New);
    turn_s_ = std::numeric_limits<double>::infinity();
  }
  if (since_saving_.seconds() >= save_again_s) save_the_rest();
}

FuzzProcess* Triage::running_process() { return recheck_ ? &recheck_->process() : nullptr; }

void Triage::stop() {
  if (recheck_) settle();
  for (const std::string& cause : std::exchange(to_recheck_, {})) leave_unconfirmed(cause);
  withdraw_circumstances();
  save_the_rest();
}

std::size_t Triage::failing() const {
  return std::ranges::count_if(by_cause_,
                               [](const auto& each) { return each.second.fails() && !each.second.on_trial; });
}

std::vector<CampaignFinding> Triage::findings() const {
  std::vector<CampaignFinding> all;
  all.reserve(by_cause_.size());
  for (const CampaignFinding& entry : std::views::values(by_cause_)) all.push_back(entry);
  std::ranges::stable_sort(all, {}, &CampaignFinding::status);
  return all;
}

// A worker believes in a kind that it has once blamed. If its finding was withdrawn, the same excuse goes for all.
std::vector<Sighting> Triage::sightings() const {
  std::vector<Sighting> all;
  for (Sighting sighting : sightings_) {
    for (const auto& [cause, excuse] : excuses_) {
      const Sighting& seen = excuse.sighting;
      const bool applies = sighting.blame == Blame::Engine && sighting.kind == seen.kind &&
                           (excuse.for_any_property || sighting.property == seen.property);
      if (!applies || (by_cause_.contains(cause) && by_cause_.at(cause).fails())) continue;
      sighting.blame = seen.blame;
      sighting.doubt = seen.doubt;
    }
    add_sighting(all, std::move(sighting));
  }
  // A target that runs no properties tells of none.
  for (Excuse excuse : std::views::values(excuses_)) {
    excuse.sighting.cases = 0;
    add_sighting(all, std::move(excuse.sighting));
  }
  return all;
}

}  // namespace tickcheck
