// Worlds and frame times, judged by the same properties as in `check`.
#include <algorithm>
#include <cmath>
#include <deque>

#include "generate/base_scenario.hpp"
#include "model/validate.hpp"
#include "runner/results.hpp"
#include "targets/targets.hpp"
#include "targets/world_target.hpp"

namespace tickcheck::fuzz {
namespace {

std::vector<std::string> property_labels(const TestSubject& subject) {
  std::vector<std::string> names;
  names.reserve(subject.properties.size());
  for (const Property* property : subject.properties) names.emplace_back(property->name());
  return names;
}

// Each halving of the margin is a trait of its own, so a case that comes nearer to failing is kept.
int nearness(double margin) { return margin <= 0 ? 32 : std::clamp(-std::ilogb(std::min(margin, 256.0)), -8, 31); }

class PropertiesTarget final : public WorldTarget {
 public:
  explicit PropertiesTarget(const TestSubject& subject) : WorldTarget(property_labels(subject)), subject_(subject) {
    if (subject.grow_from != nullptr) base_scenario_.emplace(*subject.grow_from);
    for (const Property* property : subject.properties)
      blamers_.emplace_back(*property, subject_.engine, subject_.greeting, subject_.blame);
  }

 private:
  const Greeting& greeting(std::size_t /*part*/) const override { return subject_.greeting; }

  Scenario generate(std::size_t part, std::uint64_t seed) const override {
    const Property& property = *subject_.properties[part];
    if (!base_scenario_) return property.generate({.seed = seed}, subject_.greeting);
    Dice dice(seed);
    return base_scenario_->grow(property, subject_.greeting, dice).value_or(Scenario{});
  }

  bool allows(const Scenario& child, const Scenario& parent) const override {
    return !base_scenario_ || base_scenario_->allows(child, parent);
  }

  bool may_stretch() const override { return !base_scenario_; }

  Outcome run_world(std::size_t part, const Scenario& scenario, Guide& guide) override {
    const Property& property = *subject_.properties[part];
    Evaluation tried = evaluate(property, subject_.engine, subject_.greeting, scenario);
    if (tried.runs.empty() || (tried.failed() && tried.violation().kind == hang_kind && guide.excuses_hang()))
      return {};
    if (tried.failed()) guide.stop_clock();
    Outcome outcome{.status = tried.judgement.exercised ? CaseStatus::Exercised : CaseStatus::Ran, .part = part};
    for (const Run& run : tried.runs) outcome.trace_entries += trace_size(run.scenario);
    if (blamers_[part].blames(tried)) {
      outcome.finding = make_finding(property, subject_.engine, subject_.greeting, std::move(tried), 0);
    } else if (!tried.failed() && tried.judgement.exercised) {
      guide.note(Dice(part << 8 | (nearness(tried.judgement.margin) + 8)).bits());
      note_traits(tried.runs.front(), part, guide);
    }
    return outcome;
  }

  TestSubject subject_;
  std::deque<Blamer> blamers_;  // by part
  std::optional<BaseScenario> base_scenario_;
};

}  // namespace

std::unique_ptr<Target> make_worlds_target(const TestSubject& subject) {
  return std::make_unique<PropertiesTarget>(subject);
}

}  // namespace tickcheck::fuzz
