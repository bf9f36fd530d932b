// What a worker is given to work with.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "campaign/fuzz_finding.hpp"
#include "campaign/search_history.hpp"
#include "campaign/worker_status.hpp"
#include "targets/target.hpp"

namespace tickcheck::fuzz {

struct Assignment {
  std::string name;  // of the target
  Target& target;
  WorkerStatus& status;
  SearchHistory& history;
  std::string corpus;  // a folder, or empty
  std::uint64_t seed = 1;
  double timeout_s = 0;  // of a case; 0 where the engine keeps the time itself
  bool stop_at_first = false;
  bool takes_seeds = true;     // not when cases keep to a level
  double case_timeout_s = 10;  // whoever keeps it
  bool adds_to_corpus = true;

  // None if the input held.
  std::optional<FuzzFinding> finding_of(std::string_view input, const Outcome& outcome) const;
  // The target's examples, and its committed seeds if they lie beside the program.
  std::vector<std::string> starting_inputs() const;
};

// Whether this program has the sanitizers.
bool is_sanitized();
// False without them. It prints their report.
bool has_leaked();

}  // namespace tickcheck::fuzz
