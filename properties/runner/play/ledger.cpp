#include "runner/play/ledger.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "runner/evaluate.hpp"

namespace tickcheck::play {
namespace {

// A fault that may show anywhere, such as a dash that is too fast, gets only so many findings in a level.
constexpr std::size_t most_places = 12;
constexpr std::size_t most_places_of_a_subject = 4;
constexpr std::size_t most_findings_of_a_kind = 64;

double gap_between(const Rect& area, Vec2 point) { return std::max(-area.depth_of(point), 0.0); }

}  // namespace

bool is_same_fault(std::string_view property, const Fault& known, const Rect& area, const Fault& other) {
  constexpr double near_px = 64;
  constexpr double far_px = 256;
  if (known.violation.kind != other.violation.kind || known.subject != other.subject) return false;
  if (property == goal_property) return true;
  const bool is_same_solid = known.violation.ids.size() > 1 && known.violation.ids == other.violation.ids;
  return gap_between(area, other.where) <= (is_same_solid || !known.subject.empty() ? far_px : near_px);
}

// Once a kind has all the findings that it may have, the nearest of them stands for any more.
std::optional<std::size_t> Ledger::site_of(const Sighting& sighting) const {
  const Fault& fault = sighting.fault;
  std::vector<std::size_t> of_kind;
  std::vector<std::size_t> of_subject;
  for (std::size_t i = 0; i < sites_.size(); ++i) {
    const PlayFinding& known = sites_[i].found.finding;
    if (known.fault.violation.kind != fault.violation.kind || known.play().level != sighting.level) continue;
    if (is_same_fault(sighting.property, known.fault, sites_[i].area, fault)) return i;
    of_kind.push_back(i);
    if (known.fault.subject == fault.subject) of_subject.push_back(i);
  }
  const auto gap = [&](std::size_t i) { return gap_between(sites_[i].area, fault.where); };
  if (of_subject.size() >= (fault.subject.empty() ? most_places : most_places_of_a_subject)) {
    return std::ranges::min(of_subject, {}, gap);
  }
  const bool is_wanted_goal = sighting.property == goal_property && is_kept_on_disk(sighting.property, fault);
  if (of_kind.size() >= most_findings_of_a_kind && !is_wanted_goal) return std::ranges::min(of_kind, {}, gap);
  return std::nullopt;
}

bool Ledger::wants(const Sighting& sighting) const {
  const std::optional<std::size_t> index = site_of(sighting);
  if (!index) return true;
  const Site& site = sites_[*index];
  const Fault& known = site.found.finding.fault;
  if (site.is_settled || known.violation.kind == hang_kind) return false;  // each proof of a hang takes a whole timeout
  if (!is_same_fault(sighting.property, known, {known.where, known.where}, sighting.fault)) return false;
  if (site.has_tunneled != sighting.has_tunneled) return site.has_tunneled;
  return sighting.fault.proven_at < known.proven_at * 0.9;
}

void Ledger::count(const Sighting& sighting) {
  const std::optional<std::size_t> index = site_of(sighting);
  if (!index) return;
  Site& site = sites_[*index];
  ++site.found.plays;
  if (is_same_fault(sighting.property, site.found.finding.fault, site.area, sighting.fault)) {
    site.area = site.area.joined({sighting.fault.where, sighting.fault.where});
  }
}

void Ledger::add(PlayFinding finding, bool has_tunneled, double now_s, const std::string& path) {
  const Sighting sighting{finding.property, finding.play().level, finding.fault, has_tunneled};
  count(sighting);
  if (!wants(sighting)) return;
  const std::size_t index = site_of(sighting).value_or(sites_.size());
  if (index == sites_.size()) {
    const Vec2 where = finding.fault.where;
    sites_.push_back({.found = {.plays = 1, .path = path}, .area = {where, where}, .found_at_s = now_s});
  }
  Site& site = sites_[index];
  site.has_tunneled = has_tunneled;
  site.is_settled = finding.shrunk;
  site.found.finding = std::move(finding);
  save(site);
}

bool Ledger::is_kept_on_disk(std::string_view property, const Fault& fault) const {
  return property != goal_property || std::ranges::count(settings_.goals, fault.subject) > 0;
}

void Ledger::save(Site& site) const {
  const PlayFinding& finding = site.found.finding;
  if (!settings_.save || !is_kept_on_disk(finding.property, finding.fault)) return;
  site.found.path = settings_.save(finding, site.found.path);
}

std::optional<Ledger::Draft> Ledger::take_draft(double found_before_s) {
  for (std::size_t i = 0; i < sites_.size(); ++i) {
    Site& site = sites_[i];
    const PlayFinding& finding = site.found.finding;
    if (site.is_settled || site.found_at_s > found_before_s || !is_kept_on_disk(finding.property, finding.fault))
      continue;
    site.is_settled = true;
    return Draft{i, finding};
  }
  return std::nullopt;
}

void Ledger::hand_back(Draft draft, bool is_final) {
  Site& site = sites_[draft.site];
  site.is_settled = is_final || draft.finding.shrunk;
  site.found_at_s = std::numeric_limits<double>::max();
  site.found.finding = std::move(draft.finding);
  save(site);
}

std::size_t Ledger::drafts_left() const {
  return std::ranges::count_if(sites_, [&](const Site& site) {
    return !site.is_settled && is_kept_on_disk(site.found.finding.property, site.found.finding.fault);
  });
}

std::size_t Ledger::size(bool goals) const { return std::ranges::count(sites_, goals, &Site::is_goal); }

std::vector<Found> Ledger::found(bool goals) const {
  std::vector<Found> all;
  for (const Site& site : sites_) {
    if (site.is_goal() == goals) all.push_back(site.found);
  }
  return all;
}

}  // namespace tickcheck::play
