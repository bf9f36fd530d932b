#include "campaign/triage.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <utility>

#include "campaign/inputs.hpp"
#include "campaign/recheck.hpp"
#include "formats/finding_json.hpp"
#include "formats/finding_store.hpp"
#include "report/pages/finding_page.hpp"
#include "support/files.hpp"
#include "support/json_writer.hpp"

namespace tickcheck {
namespace {

// An engine whose errors all read differently must not fill the disk.
constexpr std::size_t most_causes = 200;
constexpr double save_again_s = 5;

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
  StoredFindings stored = load_findings(findings_folder(settings_));
  for (const StoredFinding& each : stored.findings) {
    try {
      FuzzFinding found = parse_fuzz_finding(read_text(each.path), each.path);
      const std::string cause = cause_of(found);
      if (!is_ours(found, targets) || by_cause_.contains(cause)) continue;
      by_cause_[cause] = {std::move(found), FindingStatus::Known, each.path, true};
      to_recheck_.push_back(cause);
    } catch (const InputError& error) {
      stored.problems.emplace_back(error.what());
    }
  }
  for (const std::string& problem : stored.problems) say_("warning: passing over " + problem);
}

void Triage::add(FuzzFinding found) {
  const std::string cause = cause_of(found);
  const auto known = by_cause_.find(cause);
  if (known == by_cause_.end() ? by_cause_.size() >= most_causes : known->second.status != FindingStatus::Fixed) return;
  Finding& finding = found.finding;
  finding.engine = settings_.stated_greeting.value_or(settings_.greeting);
  finding.options = settings_.options;
  finding.epsilon = settings_.greeting.epsilon;
  finding.tolerance = settings_.greeting.tolerance;
  finding.external = settings_.external;
  finding.seed = settings_.seed;
  found.grown_from = settings_.grow_from_stamp;
  say_(fmt::format("found: {}: {}", finding.property,
                   finding.violation.message.substr(0, finding.violation.message.find('\n'))));
  const std::string name = fmt::format("{}-{}.json", as_file_stem(cause), fingerprint(cause + engine_stamp(settings_)));
  save(by_cause_[cause] = {std::move(found), FindingStatus::New, findings_folder(settings_) / name});
  to_recheck_.push_back(cause);
}

void Triage::save(CampaignFinding& entry) {
  try {
    write_file(entry.path, format_fuzz_finding(entry.found));
    entry.saved = true;
    if (!entry.found.finding.scenarios.front().bodies.empty()) save_finding_page(entry.found.finding, entry.path);
  } catch (const InputError& error) {
    if (!std::exchange(told_of_full_disk_, true))
      say_(fmt::format("warning: {}; it will be tried again", error.what()));
  }
}

void Triage::settle() {
  CampaignFinding& entry = by_cause_.at(to_recheck_.front());
  to_recheck_.pop_front();
  if (std::optional<FuzzFinding> simplest = std::exchange(recheck_, nullptr)->conclude()) {
    if (std::exchange(entry.found, std::move(*simplest)).shrunk) return;
    save(entry);
  } else if (entry.status == FindingStatus::Known) {
    entry.status = FindingStatus::Fixed;
  } else {
    say_(fmt::format("warning: {} did not fail when run again: it depends on chance, or on earlier cases", entry.path));
  }
}

void Triage::update() {
  if (recheck_ && !recheck_->is_running()) settle();
  if (!recheck_ && !to_recheck_.empty())
    recheck_ = std::make_unique<Recheck>(settings_, by_cause_.at(to_recheck_.front()).found);
  if (since_saving_.seconds() < save_again_s) return;
  since_saving_ = {};
  for (auto& [cause, entry] : by_cause_) {
    if (!entry.saved) save(entry);
  }
}

FuzzProcess* Triage::running_process() { return recheck_ ? &recheck_->process() : nullptr; }

void Triage::stop() {
  if (recheck_) settle();
  for (auto& [cause, entry] : by_cause_) {
    if (!entry.saved) save(entry);
  }
}

std::size_t Triage::failing() const {
  return std::ranges::count_if(by_cause_, [](const auto& each) { return each.second.status != FindingStatus::Fixed; });
}

std::vector<CampaignFinding> Triage::findings() const {
  std::vector<CampaignFinding> all;
  for (const FindingStatus status : {FindingStatus::New, FindingStatus::Known, FindingStatus::Fixed}) {
    for (const auto& [cause, entry] : by_cause_) {
      if (entry.status == status) all.push_back(entry);
    }
  }
  return all;
}

}  // namespace tickcheck
