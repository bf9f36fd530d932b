// A process that works for a campaign, and what it has said. It ends, with its children, when this object does.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "campaign/fuzz_finding.hpp"
#include "support/child.hpp"

namespace tickcheck {

using Words = std::vector<std::string>;

class Elapsed {
 public:
  double seconds() const { return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count(); }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

class Job {
 public:
  using Work = std::function<int()>;

  // `work` runs in a forked copy of this program.
  explicit Job(const Work& work);

  // Reads what has come, without waiting. False once it has ended.
  bool is_running();
  // Waits until it ends, and ends it if it takes longer. False if it did.
  bool finish_within(double seconds);
  Ending end();
  double seconds() const { return age_.seconds(); }

  // Those that it has sent since the last call.
  std::vector<FuzzFinding> take_findings();
  // The end of all else that it has printed.
  const std::string& log() const { return log_; }
  // The last lines of that, for a message.
  std::string last_words() const;

  // Returns when one of them has printed or ended, on a signal, or after a tenth of a second.
  static void wait_for_any(std::span<Job* const> jobs);

 private:
  bool read_some();
  void take_line(std::string_view line);

  Child child_;
  Elapsed age_;
  std::string partial_line_;
  std::string log_;
  std::vector<FuzzFinding> findings_;
};

// For the work of a Job.
void send_finding(const FuzzFinding& found);
// Becomes that program. Returns only if it cannot.
int become(const Words& command);

}  // namespace tickcheck
