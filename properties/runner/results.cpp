#include "runner/results.hpp"
#include "runner/advice/advice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <new>

namespace tickcheck {

Finding make_finding(const Property& property, const Engine& engine, const Greeting& greeting, Evaluation failed,
                     std::uint64_t seed) {
  Finding finding{.property = std::string(property.name()),
                  .violation = std::move(*failed.judgement.violation),
                  .engine = engine.greeting(),
                  .options = engine.options(),
                  .epsilon = greeting.epsilon,
                  .seed = seed,
                  .tolerance = greeting.tolerance};
  const std::vector<std::size_t>& witnesses = failed.judgement.witnesses;
  for (std::size_t i = 0; i < failed.runs.size(); ++i) {
    if (!witnesses.empty() && std::ranges::count(witnesses, i) == 0) continue;
    Run& run = failed.runs[i];
    if (i < failed.traced) finding.traces.push_back(std::move(run.trace));
    finding.scenarios.push_back(std::move(run.scenario));
  }
  finding.advice = advice_for(finding);
  return finding;
}

void add_failure(CheckResult& result, FailedKind kind) {
  if (result.kinds.empty()) {
    result.verdict = Verdict::Fail;
    result.message = kind.finding.violation.message;
    result.finding = kind.finding;
  }
  result.kinds.push_back(std::move(kind));
}

void add_doubt(CheckResult& result, Doubt doubt) {
  if (result.kinds.empty() && result.doubts.empty()) {
    result.verdict = Verdict::Inconclusive;
    result.message = doubt.message;
  }
  result.doubts.push_back(std::move(doubt));
}

std::string describe_property_exception(const Property& property, std::uint64_t seed) {
  std::string start =
      fmt::format("the code of the property {} threw an exception, with seed {}", property.name(), seed);
  try {
    throw;
  } catch (const EngineUnusable&) {
    throw;
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    return fmt::format("{}: {}", start, error.what());
  } catch (...) {
    return start;
  }
}

}  // namespace tickcheck
