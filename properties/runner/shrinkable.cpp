#include "runner/shrinkable.hpp"

#include <rapidcheck/shrinkable/Create.h>

#include "generate/shrinks.hpp"
#include "generate/simplicity.hpp"
#include "model/edit.hpp"
#include "model/fit.hpp"
#include "model/validate.hpp"

namespace tickcheck {
namespace {

class ShrinkSequence {
 public:
  ShrinkSequence(const ShrunkCase& parent, std::shared_ptr<const ShrinkRules> rules)
      : parent_(parent),
        rules_(std::move(rules)),
        edits_(shrinking_edits(parent.scenario, rules_->keep_places)),
        complexity_(complexity_of(parent.scenario)) {}

  rc::Maybe<ShrunkCase> operator()() {
    while (tried_ < edits_.size()) {
      ShrunkCase child{parent_.scenario, (parent_.first_edit + tried_++) % edits_.size()};
      edits_[child.first_edit](child.scenario);
      if (complexity_of(child.scenario) >= complexity_ || !rules_->allow(child.scenario)) continue;
      // Removing a body is worth so much that it is tried again after each one.
      if (count_bodies(child.scenario) < complexity_.bodies) child.first_edit = 0;
      return child;
    }
    return rc::Nothing;
  }

 private:
  ShrunkCase parent_;
  std::shared_ptr<const ShrinkRules> rules_;
  std::vector<Edit> edits_;
  Complexity complexity_;
  std::size_t tried_ = 0;
};

}  // namespace

bool ShrinkRules::allow(const Scenario& scenario) const {
  // An adapter need not expect a world with nothing to move, or no time to move it in.
  return duration(scenario) > 0 && count_movers(scenario) > 0 && is_valid(scenario) && !misfit(scenario, engine) &&
         (!stay_within_limits || stays_within_limits(scenario, engine));
}

rc::Shrinkable<ShrunkCase> shrinkable_case(ShrunkCase start, const std::shared_ptr<const ShrinkRules>& rules) {
  return rc::shrinkable::shrinkRecur(
      std::move(start), [rules](const ShrunkCase& parent) { return rc::makeSeq<ShrinkSequence>(parent, rules); });
}

}  // namespace tickcheck
