#include "runner/earlier_build.hpp"

#include "model/fit.hpp"
#include "support/stopwatch.hpp"

namespace tickcheck {
namespace {

constexpr double most_seconds_on_one_case = 20;

}  // namespace

EarlierBuild::EarlierBuild(const Property& property, const CheckSettings& settings)
    : property_(property),
      engine_(*settings.against),
      greeting_(greeting_with(engine_, settings.epsilon, settings.tolerance)) {}

bool EarlierBuild::passes(const Scenario& scenario, std::int64_t times) {
  std::optional<std::string> unfit = property_.why_skipped(greeting_);
  if (!unfit) unfit = misfit(scenario, greeting_);
  if (unfit) {
    last_trouble_ = *unfit;
    return false;
  }
  const Stopwatch stopwatch;
  for (; times > 0 && stopwatch.seconds() < most_seconds_on_one_case; --times) {
    if (!passes_once(scenario)) return false;
  }
  return true;
}

bool EarlierBuild::passes_once(const Scenario& scenario) {
  try {
    const Evaluation tried = evaluate(property_, engine_, greeting_, scenario);
    has_given_a_trace_ = has_given_a_trace_ || tried.traced > 0;
    if (tried.failed()) last_trouble_ = tried.violation().message;
    return !tried.runs.empty() && !tried.failed();
  } catch (const EngineUnusable& error) {
    throw EngineUnusable(std::string("the earlier build: ") + error.what());
  }
}

}  // namespace tickcheck
