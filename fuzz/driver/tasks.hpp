// What a worker can be asked to do with a target.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "campaign/fuzz_finding.hpp"
#include "campaign/worker_status.hpp"
#include "targets/targets.hpp"

namespace tickcheck::fuzz {

inline constexpr int most_memory_mb = 2048;

struct Assignment {
  std::string name;  // of the target
  Target& target;
  WorkerStatus& status;
  std::string corpus;  // a folder, or empty
  std::uint64_t seed = 1;
  double timeout_s = 0;  // of a case; 0 where the engine keeps the time itself
  bool stop_at_first = false;
  bool takes_seeds = true;  // not when cases keep to a level

  // None if the input held.
  std::optional<FuzzFinding> finding_of(std::string_view input, const Outcome& outcome) const;
  // The target's examples, and its committed seeds if they lie beside the program.
  std::vector<std::string> starting_inputs() const;
};

// Whether this program has the sanitizers.
bool is_sanitized();

// Runs libFuzzer until the status asks it to stop.
int search(const Assignment& assignment);
// These two take the status's input.
int try_input(const Assignment& assignment);
int shrink_input(const Assignment& assignment);
// As a file of seeds: few and short inputs, of the corpus and the seeds, that between them reach all that those do.
std::string pack_seeds(const Assignment& assignment);

// Null unless the name is a canary's.
std::unique_ptr<Target> make_canary(std::string_view name);

}  // namespace tickcheck::fuzz
