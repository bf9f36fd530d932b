#include "app/replay_play.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ostream>
#include <utility>

#include "app/play/play_report.hpp"
#include "formats/play/stored_json.hpp"
#include "runner/play/evaluate.hpp"
#include "support/escape.hpp"
#include "support/suggest.hpp"
#include "support/unicode.hpp"

namespace tickcheck {
namespace {

// Why the finding's play is not one of this game; empty if it is.
std::string why_play_misfits(const play::PlayFinding& finding, const play::GameGreeting& game) {
  const play::Play& first = finding.play();
  if (std::ranges::count(game.levels, first.level) == 0) return "the game has no level " + in_quotes(first.level);
  play::Buttons used = 0;
  for (const play::Held& held : first.hold) used |= held.buttons;
  for (const std::string& button : play::names_of_buttons(used, finding.game.buttons)) {
    if (std::ranges::count(game.buttons, button) == 0) return "the game has no button " + in_quotes(button);
  }
  return first.frames_ms.empty() ? "" : std::string(play::why_skipped(play::frame_independence, game));
}

void judge_again(PropertyReport& outcome, const play::PlayProperty& property, play::PlayFinding finding,
                 play::JudgedGame judged, const std::string& path) {
  const play::PlayCase each = play::case_of(finding, judged.greeting);
  play::PlayEvaluation proof = play::prove(property, judged, each, finding.fault, finding.tries);
  const play::Fault* fault = proof.fault_like(finding.fault);
  const bool is_goal = &property == &play::goal;
  if (fault == nullptr && !is_goal && !proof.judgement.faults.empty()) fault = &proof.judgement.faults.front();
  CheckResult& result = outcome.result;
  result.cases = 1;
  if (fault == nullptr) {
    const bool has_held = !is_goal && !proof.lost && !proof.runs.empty() && !proof.runs[0].trace.ticks.empty();
    result.exercised = has_held ? 1 : 0;
    result.verdict = has_held ? Verdict::Pass : Verdict::Inconclusive;
    if (!has_held) result.message = is_goal ? "the play no longer reaches it" : "the game reported no tick to judge";
    if (proof.lost) result.message = proof.lost->violation.message;
    return;
  }
  result.exercised = 1;
  finding.game = judged.greeting;
  play::take_evidence(finding, *fault, std::move(proof.runs));
  if (!is_goal) return add_play_failure(outcome, finding, 1, {.path = path});
  result.verdict = Verdict::Pass;
  result.message = describe_way_to_goal(finding);
}

}  // namespace

ExitStatus replay_play(std::string_view text, const std::string& path, const GameChoice& game_choice,
                       const ReportOutput& output, const Context& context) {
  const play::PlayFinding finding = play::parse_play_finding(text, path);
  const play::PlayProperty* property = play::find_play_property(finding.property);
  if (property == nullptr) {
    throw InputError(
        fmt::format("{}: property: a play has no property {}", printable(path), in_quotes(finding.property)));
  }
  if (!game_choice.is_given()) {
    throw InputError(fmt::format("{}: this finding is a play of the game {}; say how to start that, with --game-cmd",
                                 printable(path), in_quotes(finding.game.engine.name)));
  }
  const std::unique_ptr<play::GameProcess> game = game_choice.make(finding.options);
  play::GameGreeting greeting = game->greeting();
  // What the run that made the finding overrode still holds, unless this one overrides it again.
  greeting.engine.epsilon = finding.epsilon.value_or(greeting.engine.epsilon);
  greeting.engine.tolerance = finding.tolerance.value_or(greeting.engine.tolerance);
  greeting = game_choice.with_margins(greeting);

  Report report{.engine = greeting.engine.name, .options = game_choice.options(finding.options), .seed = finding.seed};
  PropertyReport& outcome = report.properties.emplace_back();
  outcome.asked_for = true;
  outcome.result.property = property == &play::goal ? goal_row(finding.fault.subject) : finding.property;
  outcome.result.message = why_play_misfits(finding, greeting);
  if (outcome.result.message.empty()) {
    judge_again(outcome, *property, finding, {*game, greeting}, path);
  } else {
    outcome.result.verdict = Verdict::Skipped;
  }
  const std::string log = game->log();
  if (!log.empty()) context.err << "tickcheck: the end of the game's log:\n  " << printable_lines(log) << '\n';
  print_play_findings(report, output, context);
  return output.finish(report, context);
}

}  // namespace tickcheck
