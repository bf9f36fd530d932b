#include "runner/play/evaluate.hpp"

#include <algorithm>
#include <utility>

#include "checks/play/compare.hpp"
#include "generate/play/shrinks.hpp"
#include "runner/evaluate.hpp"

namespace tickcheck::play {
namespace {

Violation violation_of(const EngineFault& fault) {
  const std::string what = fault.what();
  switch (fault.cause()) {
    case EngineFault::Cause::Crash: return {.kind = std::string(crash_kind), .message = "the game crashed: " + what};
    case EngineFault::Cause::Hang: return {.kind = std::string(hang_kind), .message = "the game hung: " + what};
    default: return {.kind = std::string(error_kind), .message = "the game gave an error: " + what};
  }
}

// A comparison blames the frame times for every difference. That is sound only if each play gives its own trace again.
bool gives_same_traces(JudgedGame judged, const std::vector<PlayRun>& runs) {
  constexpr int repeats = 6;
  for (const PlayRun& run : runs) {
    for (int repeat = 0; repeat < repeats; ++repeat) {
      PlayRun again{run.play};
      if (take_trace(judged.game, again, Effort::Proof)) return false;
      if (first_difference(run, again, judged.greeting.engine.epsilon, Compared::Everything)) return false;
    }
  }
  return true;
}

bool presses_alike(const Play& a, const Play& b) { return a.level == b.level && a.seed == b.seed && a.hold == b.hold; }

}  // namespace

const Fault* PlayEvaluation::fault_like(const Fault& other) const {
  const Fault* last = nullptr;
  for (const Fault& fault : judgement.faults) {
    if (fault.violation.kind == other.violation.kind && fault.subject == other.subject) last = &fault;
  }
  return last;
}

std::optional<LostPlay> take_trace(Game& game, PlayRun& run, Effort effort) {
  try {
    PlayTrace trace = game.run(run.play, effort);
    if (!trace.layout) trace.layout = run.trace.layout;
    run.trace = std::move(trace);
    return std::nullopt;
  } catch (const EngineFault& fault) {
    LostPlay lost{run.play, violation_of(fault), dynamic_cast<const SuspectedHang*>(&fault) == nullptr};
    lost.answered = std::exchange(lost.play.from, 1) - 1;
    return lost;
  }
}

// A crash leaves no trace, so its tick is found by bisection, and its place from the ticks before.
void locate_loss(PlayEvaluation& evaluation, JudgedGame judged) {
  const LostPlay& lost = *evaluation.lost;
  const auto first_ticks = [&](int ticks, int from) {
    PlayRun part{lost.play};
    cut_after(part.play, ticks, judged.greeting);
    part.play.from = from;
    return take_trace(judged.game, part, Effort::Quick) ? std::nullopt : std::optional(std::move(part.trace));
  };
  // A try that hangs costs far more than one that is answered, so the tries lean to the early side.
  const int parts = lost.violation.kind == hang_kind ? 8 : 2;
  int answered = lost.answered > 0 && first_ticks(lost.answered, lost.answered) ? lost.answered : 0;
  int fatal = ticks_of(lost.play.hold);
  // A play that has been cut already is settled by the first try.
  for (bool is_first = answered == 0; fatal - answered > 1; is_first = false) {
    const int ticks = is_first ? fatal - 1 : answered + std::max((fatal - answered) / parts, 1);
    (first_ticks(ticks, ticks) ? answered : fatal) = ticks;
  }
  std::optional<PlayTrace> before = answered > 0 ? first_ticks(answered, 1) : std::nullopt;
  evaluation.runs = {{lost.play, std::move(before).value_or(PlayTrace{std::make_shared<Layout>()})}};
  Fault fault{.violation = lost.violation, .where = evaluation.runs[0].player_near(fatal), .proven_at = fatal};
  fault.violation.tick = fatal;
  if (fault.violation.kind == error_kind) fault.subject = without_numbers(fault.violation.message);
  evaluation.judgement = {.faults = {std::move(fault)}};
}

PlayEvaluation evaluate(const PlayProperty& property, JudgedGame judged, const PlayCase& each, Effort effort) {
  PlayEvaluation evaluation;
  if (&property == &determinism) judged.game.restart();
  for (Play& play : property.plan(each, judged.greeting, effort)) {
    PlayRun run{std::move(play)};
    if (!evaluation.runs.empty()) run.trace.layout = evaluation.runs.front().trace.layout;
    evaluation.lost = take_trace(judged.game, run, effort);
    if (evaluation.lost) {
      if (&property == &rules) locate_loss(evaluation, judged);
      return evaluation;
    }
    evaluation.runs.push_back(std::move(run));
  }
  if (!evaluation.runs.empty()) evaluation.judgement = property.judge(evaluation.runs, judged.greeting);
  return evaluation;
}

PlayEvaluation prove(const PlayProperty& property, JudgedGame judged, const PlayCase& each, const Fault& fault,
                     int tries) {
  PlayEvaluation evaluation;
  do {
    evaluation = evaluate(property, judged, each, Effort::Proof);
  } while (evaluation.fault_like(fault) == nullptr && --tries > 0);
  const auto is_unsound = [&] {
    return &property == &frame_independence && !evaluation.judgement.faults.empty() &&
           !gives_same_traces(judged, evaluation.runs);
  };
  if (!is_unsound()) return evaluation;
  // The first play of a process may have left something behind for all later ones. Those can still be compared.
  evaluation = evaluate(property, judged, each, Effort::Proof);
  if (is_unsound()) evaluation.judgement = {};
  return evaluation;
}

PlayCase case_of(const PlayFinding& finding, const GameGreeting& game) {
  const auto for_this_game = [&](Play play) {
    play.hold = with_buttons_of(play.hold, finding.game.buttons, game.buttons);
    play.from = 1;
    return play;
  };
  PlayCase each{for_this_game(finding.play())};
  for (const PlayRun& run : finding.runs) {
    const bool is_decoy = finding.property == determinism.name && !presses_alike(run.play, finding.play());
    if (is_decoy && std::ranges::count(game.levels, run.play.level) > 0) each.decoys.push_back(for_this_game(run.play));
  }
  return each;
}

void take_evidence(PlayFinding& finding, const Fault& fault, std::vector<PlayRun> runs) {
  // Minutes of a player who does not move are no more to look at than some seconds.
  constexpr std::size_t most_ticks_of_a_later_part = 600;
  finding.fault = fault;
  finding.runs = std::move(runs);
  for (PlayRun& run : finding.runs) {
    std::vector<Tick>& ticks = run.trace.ticks;
    if (finding.property == never_stuck.name && run.play.from > 1 && ticks.size() > most_ticks_of_a_later_part) {
      ticks.resize(most_ticks_of_a_later_part);
    }
  }
}

}  // namespace tickcheck::play
