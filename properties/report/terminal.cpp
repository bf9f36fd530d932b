#include "report/terminal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <sstream>
#include <utility>

#include "model/names.hpp"
#include "report/coverage_text.hpp"
#include "report/world_text.hpp"
#include "runner/advice/advice.hpp"
#include "support/escape.hpp"
#include "support/table.hpp"
#include "support/unicode.hpp"

namespace tickcheck {
namespace {

constexpr std::size_t most_shown_lines = 40;
constexpr std::size_t most_shown_comparisons = 2;

std::string indented_world(const Scenario& scenario, const Violation& violation) {
  return fmt::format("    {}\n", printable_lines(abridged_world(scenario, violation.ids), "    "));
}

// Empty unless `other` has the same bodies in another order, and differs in nothing else.
std::string as_reordering(Scenario world, const Scenario& other) {
  Scenario sorted = other;
  std::ranges::sort(world.bodies, {}, &Body::id);
  std::ranges::sort(sorted.bodies, {}, &Body::id);
  if (world != sorted) return "";
  if (other.bodies.size() > most_shown_lines) return "with the bodies in another order";
  std::vector<BodyId> ids(other.bodies.size());
  std::ranges::transform(other.bodies, ids.begin(), &Body::id);
  return fmt::format("with the bodies in the order {}", fmt::join(ids, ", "));
}

// Likewise, for other frame times.
std::string as_retiming(Scenario world, const Scenario& other) {
  world.ticks = other.ticks;
  world.frames_ms = other.frames_ms;
  if (world != other) return "";
  if (!other.frames_ms) return fmt::format("with \"ticks\": {}", other.ticks);
  if (other.frames_ms->size() > most_shown_lines) return fmt::format("under {} other frames", other.frames_ms->size());
  return fmt::format("with \"frames_ms\": [{}]", fmt::join(*other.frames_ms, ", "));
}

std::string describe_comparison(const Scenario& world, const Scenario& other, const Violation& violation) {
  std::string change = world == other ? "run again" : as_reordering(world, other);
  if (change.empty()) change = as_retiming(world, other);
  if (change.empty()) return "  Compared with:\n" + indented_world(other, violation);
  return fmt::format("  Compared with the same world, {}\n", change);
}

std::string describe_worlds(const Finding& finding) {
  const std::vector<Scenario>& scenarios = finding.scenarios;
  if (scenarios.empty() || (scenarios[0].bodies.empty() && scenarios[0].inputs.empty())) return "";
  std::string text = "  In this world:\n" + indented_world(scenarios[0], finding.violation);
  const std::size_t shown = std::min(scenarios.size(), most_shown_comparisons + 1);
  for (std::size_t i = 1; i < shown; ++i) text += describe_comparison(scenarios[0], scenarios[i], finding.violation);
  if (shown < scenarios.size()) text += fmt::format("  The finding has {} more.\n", scenarios.size() - shown);
  return text;
}

const std::string& kind_of(const FailedKind& each) { return each.finding.violation.kind; }

std::string first_line(const std::string& text) { return text.substr(0, text.find('\n')); }

// Such as "crossed-wall (312), ends-inside (20)".
std::string counted_kinds(const PropertyReport& property, bool accepted) {
  std::vector<std::string> parts;
  std::set<std::string> seen{""};  // a game may have one kind at several places
  for (const FailedKind& each : property.result.kinds) {
    const std::string& kind = kind_of(each);
    if (property.known.accepts(kind) != accepted || !seen.insert(kind).second) continue;
    std::int64_t failed = 0;
    for (const FailedKind& other : property.result.kinds) failed += kind_of(other) == kind ? other.failed : 0;
    parts.push_back(failed > 1 ? fmt::format("{} ({})", kind, failed) : kind);
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string verdict_note(const PropertyReport& property) {
  const CheckResult& result = property.result;
  const std::string accepted = counted_kinds(property, true);
  std::vector<std::string> notes{counted_kinds(property, false), accepted.empty() ? "" : "as expected: " + accepted};
  const bool is_explained =
      result.verdict == Verdict::Fail && (!notes[0].empty() || exit_status(property) == ExitStatus::Held);
  if (!is_explained) notes.push_back(first_line(explain(property)));
  if (result.standing > 0) notes.push_back(fmt::format("{} fail on the earlier build too", result.standing));
  if (result.stopped_early && exit_status(property) == ExitStatus::Held) notes.emplace_back("stopped early");
  std::erase(notes, "");
  return fmt::format("{}", fmt::join(notes, "; "));
}

std::string_view outcome_of(const PropertyReport& property) {
  const ExitStatus status = exit_status(property);
  if (property.result.verdict == Verdict::Skipped) return "skipped";
  if (status == ExitStatus::NoConclusion) return "inconclusive";
  if (property.result.verdict == Verdict::Fail) return status == ExitStatus::Held ? "failed as expected" : "failed";
  return status == ExitStatus::Held ? "passed" : "passed against --expect-fail";
}

std::string verdict_totals(const Report& report) {
  std::vector<std::string> parts;
  for (const std::string_view outcome :
       {"passed", "failed", "failed as expected", "passed against --expect-fail", "inconclusive", "skipped"}) {
    const auto total = std::ranges::count(report.properties, outcome, outcome_of);
    if (total > 0) parts.push_back(fmt::format("{} {}", total, outcome));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string describe_files(const SavedFinding& saved) {
  std::string text;
  if (!saved.page_path.empty()) text += fmt::format("  Watch it:  {}\n", printable(saved.page_path));
  if (!saved.replay_command.empty()) return text + fmt::format("  Replay it: {}\n", saved.replay_command);
  return saved.path.empty() ? text : text + fmt::format("  Finding:   {}\n", printable(saved.path));
}

// A kind other than the one that is shown in full.
std::string describe_further_kind(const FailedKind& each, const SavedFinding& saved) {
  const std::string text =
      fmt::format("  Also {}: {}\n", printable(kind_of(each)), printable(first_line(each.finding.violation.message)));
  const std::string files = describe_files({saved.path, saved.replay_command});
  return files.empty() ? text : text + describe_advice(each.finding, "    ") + "  " + files;
}

}  // namespace

std::string describe_advice(const Finding& finding, const std::string& indent) {
  constexpr std::size_t width = 110;
  std::string text;
  std::string line = indent + "Advice:";
  std::istringstream words(printable(advice_in(finding)));
  bool any = false;
  for (std::string word; words >> word; any = true) {
    if (line.size() + word.size() >= width) text += std::exchange(line, indent + " ") + '\n';
    line += ' ' + word;
  }
  return any ? text + line + '\n' : "";
}

std::string describe_engine(const std::string& name, const Options& options) {
  std::vector<std::string> settings;
  for (const auto& [key, value] : options) settings.push_back(fmt::format("{}={}", key, value));
  return printable(settings.empty() ? name : fmt::format("{} ({})", name, fmt::join(settings, ", ")));
}

std::string describe_failure(const Report& report, const PropertyReport& property) {
  const std::vector<FailedKind>& kinds = property.result.kinds;
  const auto is_new = [&](const FailedKind& each) { return !property.known.accepts(kind_of(each)); };
  const bool all_known = !property.known.empty() && std::ranges::none_of(kinds, is_new);
  const std::size_t shown = all_known ? 0 : std::ranges::find_if(kinds, is_new) - kinds.begin();
  const std::string& message = kinds.empty() ? property.result.message : kinds[shown].finding.violation.message;
  std::string text = fmt::format("{} fails on {}{}: {}\n", printable(property.result.property),
                                 printable(report.engine), all_known ? ", as expected" : "", printable_lines(message));
  if (!kinds.empty() && !all_known)
    text += describe_worlds(kinds[shown].finding) + describe_advice(kinds[shown].finding, "  ");
  text += describe_files(property.saved_at(shown));
  for (std::size_t i = 0; i < kinds.size(); ++i) {
    if (i != shown) text += describe_further_kind(kinds[i], is_new(kinds[i]) ? property.saved_at(i) : SavedFinding{});
  }
  return text;
}

std::string describe_flags_to_accept(const Report& report) {
  std::vector<std::string> words;
  for (const std::string& fault : faults_to_accept(report)) words.insert(words.end(), {"--expect-fail", fault});
  if (words.empty() || exit_status(report) != ExitStatus::Violated) return "";
  return fmt::format("To accept all that was found as known faults, run with:\n  {}\n\n", shell_command(words));
}

std::string describe_verdicts(const Report& report) {
  Table table({{"property"},
               {"verdict"},
               {"cases", Align::Right},
               {"exercised", Align::Right},
               {"seconds", Align::Right},
               {""}});
  for (const PropertyReport& property : report.properties) {
    const CheckResult& result = property.result;
    table.add_row({result.property, std::string(name_of(result.verdict)), std::to_string(result.cases),
                   std::to_string(result.exercised), fmt::format("{:.2f}", result.seconds), verdict_note(property)});
  }
  return fmt::format("{}\n{}{}, seed {}: {}{}\n", table.text(), describe_coverage(report),
                     describe_engine(report.engine, report.options), report.seed, verdict_totals(report),
                     exit_status(report) == ExitStatus::NoConclusion ? "; no conclusion" : "");
}

}  // namespace tickcheck
