// Running a property on an engine.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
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
  double epsilon = 0;  // that it was judged with: the greeting's, unless the run overrode that
  std::uint64_t seed = 0;
  std::vector<Scenario> scenarios{};  // the shrunk case first, then those that it was compared with
  std::vector<Trace> traces{};        // one for each scenario, or fewer if the engine gave out
  bool external = false;              // from --engine-cmd, so the engine's name is not that of a built-in one
  std::optional<double> tolerance{};  // that it was judged with, like `epsilon`; empty stands for the greeting's
  int tries = 1;                      // how often to run it, for a fault that shows only now and then
  std::string advice{};               // the likely cause and its remedy; empty for a kind that is not ours
};

enum class Verdict { Pass, Fail, Skipped, Inconclusive };

// One way in which a property failed.
struct FailedKind {
  Finding finding{};
  std::int64_t failed = 0;  // cases
};

// How many cases failed with one kind, before shrinking.
struct KindCount {
  std::string kind{};
  std::int64_t failed = 0;
  double worst_size = 0;
  std::string unit{};
};

// Something that keeps a property from passing, but cannot be blamed on the engine as a failure: a case that did not
// fail when it was run again, or an exception in the property's own code.
struct Doubt {
  std::string kind{};  // of the failure that did not come back; empty for any other doubt
  std::string message{};
  std::optional<Finding> world{};  // the case on which the property threw
};

// How far a verdict holds.
struct Coverage {
  // Of the cases that exercised the property. Spawned bodies count.
  int most_bodies = 0;
  int most_ticks = 0;
  int most_frames = 0;
  std::vector<std::string> unreached{};  // those of Property::situations that no case reached
  std::int64_t held_back = 0;            // large cases that were made smaller, since the engine is slow on them
};

struct CheckResult {
  std::string property{};
  Verdict verdict = Verdict::Inconclusive;
  std::int64_t cases = 0;
  std::int64_t exercised = 0;  // a case on which the engine crashed, hung or gave an error is not among them
  std::int64_t failed = 0;
  double worst_size = 0;  // of the failed cases before shrinking, in the unit of the finding's violation
  double seconds = 0;
  std::string message{};
  std::optional<Finding> finding{};  // that of the first of `kinds`
  std::vector<FailedKind> kinds{};   // in the order in which they were found; empty unless the verdict is Fail
  std::vector<Doubt> doubts{};       // with any, the verdict is not Pass
  bool stopped_early = false;        // at a failure, or because crashes and hangs took too long
  // With `against`: the cases that failed, but that the earlier build does not pass either, and their kinds.
  std::int64_t standing = 0;
  std::vector<std::string> standing_kinds{};
  Coverage coverage{};
  std::vector<KindCount> counts{};  // of every kind that `failed` counts, also those that have no finding
};

struct CheckSettings {
  std::int64_t cases = 2000;
  std::uint64_t seed = 1;
  std::optional<double> epsilon{};    // overrides the engine's
  std::vector<Scenario> grow_from{};  // when given, these are the first cases, and the rest are grown from them
  std::vector<Finding> earlier{};     // tried first, on top of `cases`; those of other properties are passed over
  bool keep_going = false;            // run every case, count the failures, and shrink the worst
  std::function<void(const CheckResult& so_far)> on_progress{};  // called after each case

  // For `holds`, `check_as_test` and the GoogleTest cases. `check` itself saves nothing, and gives the plain verdict.
  std::vector<std::string> expect_fail{};  // known faults, as --expect-fail takes them
  std::string out = "tickcheck-out";       // the folder for findings; empty to save none

  bool every_kind = false;            // run every case, and shrink one failure of each kind
  std::optional<double> tolerance{};  // overrides the engine's
  Engine* against = nullptr;          // an earlier build of the engine: only a case that it passes can fail
  double shrink_seconds = 60;         // for all of a property's findings together
  // Gets each failure before it is shrunk, and a smaller one now and then, so that an interrupted check loses nothing.
  std::function<void(const Finding& so_far)> on_finding{};

  // The size of the large and long cases grows with `cases`, up to this. With 0 there are none.
  int reach = std::numeric_limits<int>::max();
  double large_case_seconds = 2;  // a case that would take the engine longer is made smaller
};

// Tries cases until one fails and does so again, and shrinks that one. Throws EngineUnusable.
CheckResult check(const Property& property, Engine& engine, const CheckSettings& settings = {});

// Runs a finding's scenarios again, as they are. The verdict is Skipped if this engine cannot be sent them. An epsilon
// or a tolerance that is not given is the engine's, unless the run that made the finding overrode it.
CheckResult replay(const Property& property, Engine& engine, const Finding& finding,
                   std::optional<double> epsilon = std::nullopt, std::optional<double> tolerance = std::nullopt);

}  // namespace tickcheck
