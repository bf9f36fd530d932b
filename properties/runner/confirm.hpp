// Whether a failed case may be blamed on the engine: it must fail again, and the earlier build must pass it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "runner/earlier_build.hpp"
#include "runner/evaluate.hpp"

namespace tickcheck {

// True of `determinism`. Two runs that differed are all the proof that it needs, however seldom they do.
bool is_about_chance(const Property& property);

// The doubts that are left when a failure does not come back, and when the earlier build has given no trace.
std::string describe_unrepeated(const Violation& violation);
std::string describe_unjudged_build(const EarlierBuild& earlier);

struct Confirmation {
  enum class Is {
    Confirmed,
    Unrepeated,  // it did not fail in the same way when it was run again
    Standing,    // the earlier build has the fault too
  };

  Is is = Is::Confirmed;
  int tries_to_show = 1;  // on average, for a fault that comes by chance
};

class Confirmer {
 public:
  // All must outlive it. `earlier` may be null.
  Confirmer(const Property& property, Engine& engine, const Greeting& greeting, EarlierBuild* earlier)
      : property_(property), engine_(engine), greeting_(greeting), earlier_(earlier) {}

  // The quick test: there is no earlier build, or it passes this case once.
  bool is_new(const Evaluation& failed);
  // Whether the case fails in the same way several times in a row.
  bool repeats(const Evaluation& failed);
  // The whole test, for a failure that is new. The cases that it took to find say how rare it may be.
  Confirmation confirm(const Evaluation& failed, std::int64_t cases_run);
  // Runs the case until it has failed a few times, and gives the tries that each took on average.
  int measure_tries_to_show(const Evaluation& failed, std::int64_t cases_run);

 private:
  bool fails_alike_again(const Evaluation& failed, std::size_t first_run);
  bool is_chance_the_cause(const Evaluation& failed, const Evaluation& again) const;
  bool earlier_fails_by_chance(const Evaluation& failed, std::int64_t tries);

  // What is known of the earlier build's own luck, with one class of fault.
  struct Luck {
    bool fails_by_chance = false;
    int probes = 0;
  };
  Luck& earlier_luck(const Evaluation& failed) {
    return is_engine_fault(failed.violation().kind) ? crash_luck_ : trace_luck_;
  }

  const Property& property_;
  Engine& engine_;
  const Greeting& greeting_;
  EarlierBuild* earlier_;
  bool is_unsteady_ = false;  // some failure has not repeated
  Luck crash_luck_;
  Luck trace_luck_;
};

}  // namespace tickcheck
