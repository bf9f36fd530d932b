// The fuzzer program, as its supervisor starts it. fuzz/driver/fuzzer.cpp is the other side.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "campaign/fuzz_process.hpp"
#include "campaign/worker_status.hpp"
#include "support/shared_memory.hpp"

namespace tickcheck {

struct TargetListing {
  std::string name;
  int share = 1;
};

struct FuzzerListing {
  std::vector<TargetListing> targets;
  bool engine_has_coverage = false;
  bool engine_is_process = false;
  // The fuzzer itself, if it has the sanitizers. Or else its twin that does: the program with `sanitized_suffix` beside
  // it, or the one in the `sanitize` build. Empty if there is none, or the engine is a process, which they cannot see.
  std::string sanitized;
};

inline constexpr const char* sanitized_suffix = ".sanitized";

struct Fuzzer {
  std::string path;
  Arguments flags;        // they choose the engine and the properties
  double timeout_s = 10;  // as in those flags

  // Throws EngineUnusable if it cannot run, or cannot make the engine.
  FuzzerListing list() const;
  // This one, or the sanitized one for a finding that needs it. Throws EngineUnusable if there is none.
  Fuzzer to_run_again(const FuzzFinding& found) const;
  // Longer than a case and the report of its crash can take.
  double longest_case_s() const { return 8 * timeout_s + 30; }
};

// What TICKCHECK_FUZZER names; or else, for the program NAME or NAME_check, NAME_fuzz beside it, in the `libexec` of an
// installed copy, or in the `sanitize` build. Throws EngineUnusable.
std::string find_fuzzer();

enum class FuzzerTask {
  Search,  // runs libFuzzer, and sends a finding for each cause that it meets
  Try,     // runs the given input, and sends a finding if it fails
  Shrink,  // sends a finding for each simpler input that fails in the same way
};

struct WorkOrder {
  FuzzerTask task = FuzzerTask::Search;
  std::string target;
  std::string input;      // for Try and Shrink
  std::string corpus;     // a folder; without one, a search starts from nothing
  std::string grow_from;  // a scenario's file
  std::uint64_t seed = 1;
  bool stop_at_first = false;  // also turns off the sanitizers' symbolizer, which is slow
  int history = -1;            // the descriptor of a SearchHistory; without one, the worker has its own
  bool is_guest = false;       // it adds nothing to the corpus, which another build of the fuzzer keeps
};

class Worker {
 public:
  Worker(const Fuzzer& fuzzer, WorkOrder order);

  const WorkOrder& order() const { return order_; }
  FuzzProcess& process() { return process_; }
  WorkerStatus& status() const { return *status_; }
  // What it had used when this was last called while it ran.
  double cpu_seconds();
  // Ends it, and tells whether it died of nothing but the size that it gave a case.
  bool was_overstretched();
  // Ends it, and gives the crash that it died of, if it did.
  std::optional<FuzzFinding> crash();

 private:
  Work prepare(const Fuzzer& fuzzer);

  WorkOrder order_;
  SharedMemory<WorkerStatus> status_;
  FuzzProcess process_;
  double cpu_seconds_ = 0;
};

// Runs the order to its end, or for that long. Throws EngineUnusable if the fuzzer gives out.
std::optional<FuzzFinding> first_finding(Worker& worker, double most_seconds);

}  // namespace tickcheck
