// Worlds and frame times, judged by the same properties as in `check`.
#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "generate/base_scenario.hpp"
#include "runner/confirm.hpp"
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

  Outcome run_world(std::size_t part, const Scenario& scenario, Guide& guide) override {
    const Property& property = *subject_.properties[part];
    Evaluation tried = evaluate(property, subject_.engine, subject_.greeting, scenario);
    if (tried.runs.empty()) return {};
    Outcome outcome{.status = tried.judgement.exercised ? CaseStatus::Exercised : CaseStatus::Ran, .part = part};
    if (tried.failed()) {
      if (is_noise(part, tried)) return {.status = CaseStatus::Ran, .part = part};
      outcome.finding = make_finding(property, subject_.engine, subject_.greeting, std::move(tried), 0);
    } else if (tried.judgement.exercised) {
      guide.note(Dice(part << 8 | (nearness(tried.judgement.margin) + 8)).bits());
      note_traits(tried.runs.front(), part, guide);
    }
    return outcome;
  }

  // Noise in an engine is the finding of `determinism` alone. Once a kind has repeated, it is believed from then on.
  bool is_noise(std::size_t part, const Evaluation& failed) {
    const Property& property = *subject_.properties[part];
    const std::pair kind(part, failed.violation().kind);
    if (failed.traced < failed.runs.size() || is_about_chance(property) || repeated_.contains(kind)) return false;
    Confirmer& confirmer =
        confirmers_.try_emplace(part, property, subject_.engine, subject_.greeting, nullptr).first->second;
    if (!confirmer.repeats(failed)) return true;
    repeated_.insert(kind);
    return false;
  }

  TestSubject subject_;
  std::map<std::size_t, Confirmer> confirmers_;  // by part
  std::set<std::pair<std::size_t, std::string>> repeated_;
  std::optional<BaseScenario> base_scenario_;
};

}  // namespace

std::unique_ptr<Target> make_worlds_target(const TestSubject& subject) {
  return std::make_unique<PropertiesTarget>(subject);
}

}  // namespace tickcheck::fuzz
