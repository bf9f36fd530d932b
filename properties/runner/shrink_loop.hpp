// Greedy shrinking, for any kind of case: take the first simpler case that still fails, and go on from that one.
#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <utility>

namespace tickcheck {

// How to make one kind of case simpler.
template <typename Rules, typename Case>
concept RulesForShrinking = requires(const Rules& rules, Case& each) {
  // The changes to try on a copy of the case, the boldest first. A result may be invalid, or no simpler.
  rules.edits(each)[0](each);
  // Every shrink must lower it, which is why shrinking ends.
  { rules.complexity(each) } -> std::totally_ordered;
  { rules.allow(each) } -> std::same_as<bool>;
  // Whether a step from the first complexity to the second is so large that the boldest edits are worth another try.
  { rules.starts_over(rules.complexity(each), rules.complexity(each)) } -> std::same_as<bool>;
};

// A case, and the edit at which the search for its shrinks begins. The edits before the one that made this case have
// just failed on its parent, so they are tried last.
template <typename Case>
struct Shrink {
  Case value;
  std::size_t first_edit = 0;
};

// The allowed, simpler cases that are one edit away from a parent, made one at a time. The rules must outlive it.
template <typename Case, RulesForShrinking<Case> Rules>
class Shrinks {
 public:
  Shrinks(Shrink<Case> parent, const Rules& rules)
      : parent_(std::move(parent)),
        rules_(&rules),
        edits_(rules.edits(parent_.value)),
        complexity_(rules.complexity(parent_.value)) {}

  std::optional<Shrink<Case>> next() {
    while (tried_ < edits_.size()) {
      Shrink<Case> child{parent_.value, (parent_.first_edit + tried_++) % edits_.size()};
      edits_[child.first_edit](child.value);
      const auto complexity = rules_->complexity(child.value);
      if (complexity >= complexity_ || !rules_->allow(child.value)) continue;
      if (rules_->starts_over(complexity_, complexity)) child.first_edit = 0;
      return child;
    }
    return std::nullopt;
  }

 private:
  Shrink<Case> parent_;
  const Rules* rules_;
  decltype(rules_->edits(parent_.value)) edits_;
  decltype(rules_->complexity(parent_.value)) complexity_;
  std::size_t tried_ = 0;
};

// The simplest case that was reached, once no edit gives one that `still_fails`, or `can_go_on` says no.
template <typename Case, RulesForShrinking<Case> Rules>
Case shrink_greedily(Case failing, const Rules& rules, const std::predicate<const Case&> auto& still_fails,
                     const std::predicate auto& can_go_on) {
  Shrinks<Case, Rules> shrinks({failing}, rules);
  while (can_go_on()) {
    std::optional<Shrink<Case>> next = shrinks.next();
    if (!next) break;
    if (!still_fails(next->value)) continue;
    failing = next->value;
    shrinks = {std::move(*next), rules};
  }
  return failing;
}

}  // namespace tickcheck
