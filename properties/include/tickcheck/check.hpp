// Running a property on an engine.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tickcheck/engine.hpp"
#include "tickcheck/property.hpp"

namespace tickcheck {

// A failure, with all that it takes to replay it and to view it.
struct Finding {
  std::string property{};
  Violation violation{};
  Greeting engine{};
  Options options{};
  double epsilon = 0;
  std::uint64_t seed = 0;
  std::vector<Scenario> scenarios{};  // the shrunk case first, then those that it was compared with
  std::vector<Trace> traces{};        // one for each scenario, or fewer if the engine gave out
  bool external = false;              // from --engine-cmd, so the engine's name is not that of a built-in one
};

enum class Verdict { Pass, Fail, Skipped, Inconclusive };

struct CheckResult {
  std::string property{};
  Verdict verdict = Verdict::Inconclusive;
  std::int64_t cases = 0;
  std::int64_t exercised = 0;
  std::int64_t failed = 0;
  double worst_size = 0;  // of the failed cases before shrinking, in the unit of the finding's violation
  double seconds = 0;
  std::string message{};
  std::optional<Finding> finding{};
};

struct CheckSettings {
  std::int64_t cases = 2000;
  std::uint64_t seed = 1;
  std::optional<double> epsilon{};    // overrides the engine's
  std::vector<Scenario> grow_from{};  // when given, these are the first cases, and the rest are grown from them
  std::vector<Finding> earlier{};     // tried before any other case; those of other properties are passed over
  bool keep_going = false;            // run every case, count the failures, and shrink the worst
  std::function<void(const CheckResult& so_far)> on_progress{};  // called after each case

  // For `holds`, `check_as_test` and the GoogleTest cases. `check` itself saves nothing, and gives the plain verdict.
  std::vector<std::string> expect_fail{};  // known faults, as --expect-fail takes them
  std::string out = "tickcheck-out";       // the folder for findings; empty to save none
};

// Tries cases until one fails, and shrinks that one. Throws EngineUnusable.
CheckResult check(const Property& property, Engine& engine, const CheckSettings& settings = {});

// Runs a finding's scenarios again, as they are. The verdict is Skipped if this engine cannot be sent them.
CheckResult replay(const Property& property, Engine& engine, const Finding& finding,
                   std::optional<double> epsilon = std::nullopt);

}  // namespace tickcheck
