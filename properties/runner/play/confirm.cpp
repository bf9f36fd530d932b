#include "runner/play/confirm.hpp"

#include <algorithm>
#include <utility>

#include "generate/play/shrinks.hpp"

namespace tickcheck::play {
namespace {

// A difference that comes by chance may miss a run or two.
constexpr int tries_for_chance = 8;
constexpr int tries_for_rare_chance = 100;

int tries_for(const PlayProperty& property) { return &property == &determinism ? tries_for_chance : 1; }

}  // namespace

bool PlayConfirmer::is_wanted(const PlayProperty& property, const Play& play, const Fault& fault, bool has_tunneled) {
  return search_.with_ledger([&](Ledger& ledger) {
    const Ledger::Sighting sighting{property.name, play.level, fault, has_tunneled};
    if (ledger.wants(sighting)) return true;
    ledger.count(sighting);
    return false;
  });
}

PlayFinding PlayConfirmer::make_finding(const PlayProperty& property, const Fault& fault, std::vector<PlayRun> runs,
                                        int tries) const {
  const SearchSettings& settings = search_.settings;
  PlayFinding finding{.property = std::string(property.name),
                      .game = settings.game,
                      .options = settings.options,
                      .seed = settings.seed,
                      .tries = tries,
                      .epsilon = settings.epsilon,
                      .tolerance = settings.tolerance};
  take_evidence(finding, fault, std::move(runs));
  return finding;
}

void PlayConfirmer::add(PlayFinding finding, bool has_tunneled, const std::string& path) {
  search_.with_ledger([&](Ledger& ledger) { ledger.add(std::move(finding), has_tunneled, search_.seconds(), path); });
}

bool PlayConfirmer::confirm(const PlayProperty& property, PlayCase each, const Fault& seen, bool has_tunneled) {
  if (!is_wanted(property, each.play, seen, has_tunneled)) return true;
  each.play.from = 1;
  const PlayCase whole = each;
  cut_after(each.play, seen.proven_at, judged_.greeting);
  PlayEvaluation proof = prove(property, judged_, each, seen, tries_for(property));
  // With fewer frames, a loop with a cap of its own may not get as far as the fault.
  if (proof.fault_like(seen) == nullptr && !whole.play.frames_ms.empty())
    proof = prove(property, judged_, whole, seen, 1);
  const Fault* fault = proof.fault_like(seen);
  if (fault != nullptr) add(make_finding(property, *fault, std::move(proof.runs), tries_for(property)), has_tunneled);
  if (proof.lost && &property != &rules) look_into(*proof.lost, has_tunneled);
  return fault != nullptr;
}

bool PlayConfirmer::look_into(const PlayProperty& property, PlayCase each, bool has_tunneled) {
  each.play.from = 1;
  const PlayEvaluation evaluation = evaluate(property, judged_, each, Effort::Quick);
  if (evaluation.lost && &property != &rules) look_into(*evaluation.lost, has_tunneled);
  search_.tally(property, evaluation.judgement.exercised);
  bool has_fault = false;
  for (const Fault& fault : evaluation.judgement.faults)
    has_fault = confirm(property, each, fault, has_tunneled) || has_fault;
  return has_fault;
}

void PlayConfirmer::look_into(const LostPlay& lost, bool has_tunneled) {
  if (!search_.judges(rules)) return;
  constexpr int tries = 3;
  for (int tried = 0; tried < (lost.is_certain ? tries : 1); ++tried) {
    PlayRun run{lost.play};
    run.play.from = ticks_of(run.play.hold);
    PlayEvaluation again{.lost = take_trace(judged_.game, run, Effort::Quick)};
    if (!again.lost) continue;
    again.lost->answered = lost.answered;
    locate_loss(again, judged_);
    if (confirm(rules, {lost.play}, again.judgement.faults.front(), has_tunneled)) return;
  }
  if (lost.is_certain) search_.note_unrepeated(rules, lost.violation);
}

void PlayConfirmer::confirm_difference(std::vector<PlayRun> pair, std::vector<Play> decoys) {
  // Most games differ with no decoy, and are shrunk faster without.
  const Play& play = pair.back().play;
  if (look_into(determinism, {play}, false) || look_into(determinism, {play, std::move(decoys)}, false)) return;
  const std::vector<Fault> faults = determinism.judge(pair, judged_.greeting).faults;
  if (faults.empty() || !is_wanted(determinism, play, faults.front(), false)) return;
  add(make_finding(determinism, faults.front(), std::move(pair), tries_for_rare_chance), false);
}

void PlayConfirmer::try_again(const Found& earlier) {
  const PlayProperty* property = find_play_property(earlier.finding.property);
  if (property == nullptr || (property != &goal && !search_.judges(*property))) return;
  if (std::ranges::count(search_.settings.levels, earlier.finding.play().level) == 0) return;
  const PlayCase each = case_of(earlier.finding, judged_.greeting);
  PlayEvaluation proof = prove(*property, judged_, each, earlier.finding.fault, earlier.finding.tries);
  search_.tally(*property, proof.judgement.exercised);
  const Fault* fault = proof.fault_like(earlier.finding.fault);
  if (fault == nullptr) {
    for (const Fault& other : proof.judgement.faults) confirm(*property, each, other, false);
    if (proof.lost && property != &rules) look_into(*proof.lost, false);
    return;
  }
  // A way to a goal that leads through a wall stays open to a better one.
  const bool has_tunneled = property == &goal && !no_tunneling.judge(proof.runs, judged_.greeting).faults.empty();
  PlayFinding finding = make_finding(*property, *fault, std::move(proof.runs), earlier.finding.tries);
  finding.seed = earlier.finding.seed;
  finding.shrunk = earlier.finding.shrunk && !has_tunneled;
  add(std::move(finding), has_tunneled, earlier.path);
}

}  // namespace tickcheck::play
