#include "runner/play/shrink.hpp"

#include <algorithm>
#include <utility>

#include "generate/play/loops.hpp"
#include "generate/play/shrinks.hpp"
#include "runner/play/ledger.hpp"
#include "runner/shrink_loop.hpp"

namespace tickcheck::play {
namespace {

constexpr int most_loops_to_try = 200;

struct PlayShrinkRules {
  using Complexity = std::pair<std::size_t, PlayComplexity>;

  const GameGreeting& game;

  std::vector<std::function<void(PlayCase&)>> edits(const PlayCase& each) const {
    std::vector<std::function<void(PlayCase&)>> all;
    const std::ptrdiff_t decoys = std::ssize(each.decoys);
    for (std::ptrdiff_t size = decoys; size > 0; size /= 2) {
      for (std::ptrdiff_t first = 0; first + size <= decoys; first += size) {
        all.emplace_back(
            [=](PlayCase& c) { c.decoys.erase(c.decoys.begin() + first, c.decoys.begin() + first + size); });
      }
    }
    for (PlayEdit& edit : edits_of(each.play, game)) {
      all.emplace_back([change = std::move(edit)](PlayCase& c) { change(c.play); });
    }
    return all;
  }
  Complexity complexity(const PlayCase& each) const { return {each.decoys.size(), complexity_of(each.play, game)}; }
  static bool allow(const PlayCase& each) { return !each.play.hold.empty(); }
  static bool starts_over(const Complexity& before, const Complexity& after) {
    return after.first < before.first || 2 * std::get<1>(after.second) < std::get<1>(before.second);
  }
};

class PlayShrinker {
 public:
  PlayShrinker(const PlayFinding& finding, JudgedGame judged)
      : finding_(finding),
        property_(*find_play_property(finding.property)),
        judged_(judged),
        must_not_tunnel_(&property_ == &goal && !tunnels(finding.runs)) {}

  bool shows_fault(const PlayCase& each, Effort effort) const {
    return same_fault(evaluate(property_, judged_, each, effort)).has_value();
  }

  // Whether the case shows the fault. If that comes before the play's end, the play is cut there.
  bool still_fails(PlayCase& each, Effort effort) const {
    const std::optional<Fault> fault = same_fault(evaluate(property_, judged_, each, effort));
    if (!fault || fault->proven_at >= ticks_of(each.play.hold)) return fault.has_value();
    PlayCase cut = each;
    cut_after(cut.play, fault->proven_at, judged_.greeting);
    if (shows_fault(cut, effort)) each = std::move(cut);
    return true;
  }

  std::optional<PlayFinding> proven(const PlayCase& each) const {
    judged_.game.restart();
    PlayEvaluation proof = prove(property_, judged_, each, finding_.fault, finding_.tries);
    const std::optional<Fault> fault = same_fault(proof);
    if (!fault) return std::nullopt;
    PlayFinding smaller = finding_;
    take_evidence(smaller, *fault, std::move(proof.runs));
    return smaller;
  }

 private:
  bool tunnels(const std::vector<PlayRun>& runs) const {
    return !no_tunneling.judge(runs, judged_.greeting).faults.empty();
  }

  std::optional<Fault> same_fault(const PlayEvaluation& evaluation) const {
    const Fault& ours = finding_.fault;
    for (const Fault& fault : evaluation.judgement.faults) {
      // A fault of several pixels must not shrink to one that nobody can see.
      const bool is_visible = fault.violation.size >= std::min(ours.violation.size / 2, 1.0);
      if (!is_visible || !is_same_fault(finding_.property, ours, {ours.where, ours.where}, fault)) continue;
      if (must_not_tunnel_ && tunnels(evaluation.runs)) break;
      return fault;
    }
    return std::nullopt;
  }

  const PlayFinding& finding_;
  const PlayProperty& property_;
  JudgedGame judged_;
  bool must_not_tunnel_;  // a way to a goal that leads through a wall proves little
};

}  // namespace

PlayFinding shrink(PlayFinding finding, JudgedGame judged, const std::function<bool()>& can_go_on) {
  const PlayShrinker shrinker(finding, judged);
  const PlayShrinkRules shrink_rules{judged.greeting};
  // A quick look may take a stun for a trap. If it has led astray, the work is done again with all effort.
  for (const Effort effort : {Effort::Quick, Effort::Proof}) {
    const PlayCase first = case_of(finding, judged.greeting);
    PlayCase best = first;
    if (finding.play().from == 1)
      best.play = without_loops(finding.runs.front(), judged.greeting, most_loops_to_try, [&](const Play& play) {
        return can_go_on() && shrinker.shows_fault({play, first.decoys}, effort);
      });
    // Not shrink_greedily, since a case that still fails is cut before its own shrinks are made.
    Shrinks<PlayCase, PlayShrinkRules> shrinks({best}, shrink_rules);
    finding.shrunk = false;
    while (!finding.shrunk && can_go_on()) {
      std::optional<Shrink<PlayCase>> next = shrinks.next();
      finding.shrunk = !next;
      if (!next || !shrinker.still_fails(next->value, effort)) continue;
      best = next->value;
      shrinks = {std::move(*next), shrink_rules};
    }
    if (best.play == first.play && best.decoys == first.decoys) break;
    if (std::optional<PlayFinding> smaller = shrinker.proven(best)) return std::move(*smaller);
  }
  return finding;
}

}  // namespace tickcheck::play
