// Trying and shrinking one input, without libFuzzer.
#include <sys/resource.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <thread>

#include "campaign/crash_report.hpp"
#include "campaign/fuzz_process.hpp"
#include "driver/tasks.hpp"

namespace tickcheck::fuzz {
namespace {

constexpr double most_shrinking_s = 60;

// Keeps libFuzzer's limits, and says so in its words.
void watch_time_and_memory(double timeout_s) {
  const Stopwatch elapsed;
  while (true) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    rusage usage{};
    ::getrusage(RUSAGE_SELF, &usage);
    const bool late = timeout_s > 0 && elapsed.seconds() > timeout_s;
    if (!late && usage.ru_maxrss / 1024 <= most_memory_mb) continue;
    std::fprintf(stderr, "\nSUMMARY: libFuzzer: %s\n", late ? "timeout" : "out-of-memory");
    ::_exit(1);
  }
}

int run_watched(const Assignment& assignment, const std::string& input, bool check_leaks) {
  std::thread(watch_time_and_memory, assignment.timeout_s).detach();
  Guide unguided;
  assignment.status.in_case = true;
  try {
    const auto found = assignment.finding_of(input, assignment.target.attempt(input, unguided));
    if (found) send_finding(*found);
    if (!found && check_leaks && has_leaked()) return 1;
  } catch (const EngineUnusable&) {
    assignment.status.in_case = false;
    throw;
  }
  assignment.status.in_case = false;
  return 0;
}

std::optional<FuzzFinding> run_apart(const Assignment& assignment, const std::string& input, bool check_leaks) {
  FuzzProcess process([&] { return run_watched(assignment, input, check_leaks); });
  process.finish_within(assignment.timeout_s + most_shrinking_s);
  const bool died_in_case = assignment.status.in_case.exchange(false);
  std::vector<FuzzFinding> sent = process.take_findings();
  if (!sent.empty()) return std::move(sent.front());
  if (!died_in_case && !process.end().is_clean()) throw EngineUnusable(process.log().last_lines());
  if (!died_in_case) return std::nullopt;
  if (auto found = crash_in_log(process.log().text(), assignment.name, input)) return found;
  return unreported_crash(process, assignment.name, input);
}

}  // namespace

int try_input(const Assignment& assignment) {
  if (const auto found = run_apart(assignment, assignment.status.input(), true)) send_finding(*found);
  return 0;
}

// A simpler input must fail for the same cause, or shrinking would slide from one fault to another.
int shrink_input(const Assignment& assignment) {
  const std::string input(assignment.status.input());
  const std::optional<FuzzFinding> first = run_apart(assignment, input, true);
  if (!first) return 0;
  send_finding(*first);
  const bool leaks = first->finding.violation.kind.starts_with("memory-leak");
  const Stopwatch elapsed;
  const auto accept = [&](const std::string& simpler) {
    if (elapsed.seconds() > most_shrinking_s + 10 * assignment.timeout_s) return false;
    const std::optional<FuzzFinding> found = run_apart(assignment, simpler, leaks);
    if (!found || cause_of(*found) != cause_of(*first)) return false;
    send_finding(*found);
    return true;
  };
  assignment.target.simplify(input, accept);
  return 0;
}

}  // namespace tickcheck::fuzz
