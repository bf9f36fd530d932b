#include "campaign/fuzzer.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <sstream>

#include "campaign/crash_report.hpp"
#include "support/log_tail.hpp"
#include "support/unicode.hpp"

namespace tickcheck {
namespace {

constexpr const char* task_names[] = {"search", "try", "shrink"};

bool is_program(const std::filesystem::path& path) {
  std::error_code missing;
  return std::filesystem::is_regular_file(path, missing) && ::access(path.c_str(), X_OK) == 0;
}

std::string sanitized_twin(const std::filesystem::path& fuzzer) {
  namespace fs = std::filesystem;
  for (const fs::path& twin : {fs::path(fuzzer.string() + sanitized_suffix),
                               fuzzer.parent_path() / "../../sanitize/bin" / fuzzer.filename()}) {
    if (is_program(twin)) return twin.lexically_normal();
  }
  return "";
}

Arguments fuzzer_command(const Fuzzer& fuzzer, Arguments words) {
  words.insert(words.begin(), {fuzzer.path, "worker"});
  words.insert(words.end(), fuzzer.flags.begin(), fuzzer.flags.end());
  return words;
}

std::vector<std::string> without_symbolizing() {
  std::vector<std::string> variables;
  for (const char* name : {"ASAN_OPTIONS", "UBSAN_OPTIONS"}) {
    const char* before = std::getenv(name);
    variables.push_back(fmt::format("{}={}:symbolize=0", name, before != nullptr ? before : ""));
  }
  return variables;
}

}  // namespace

FuzzerListing Fuzzer::list() const {
  FuzzProcess process(run_executable(fuzzer_command(*this, {"list"})));
  process.finish_within(longest_case_s());
  FuzzerListing listing;
  std::istringstream lines(process.log().text());
  for (std::string line; std::getline(lines, line);) {
    listing.engine_has_coverage |= line == "tickcheck-coverage";
    listing.engine_is_process |= line == "tickcheck-process";
    if (line == "tickcheck-sanitized") listing.sanitized = path;
    std::istringstream words(line);
    std::string mark;
    TargetListing target;
    if (words >> mark >> target.name >> target.share && mark == "tickcheck-target") listing.targets.push_back(target);
  }
  if (listing.targets.empty()) {
    throw EngineUnusable(with_log(fmt::format("the fuzzer {} ended with {}", printable(path), process.end().describe()),
                                  process.log().last_lines()));
  }
  if (listing.sanitized.empty() && !listing.engine_is_process) listing.sanitized = sanitized_twin(path);
  return listing;
}

Fuzzer Fuzzer::to_run_again(const FuzzFinding& found) const {
  if (found.report.find("Sanitizer") == std::string::npos) return *this;
  const std::string sanitized = list().sanitized;
  if (sanitized.empty()) {
    throw EngineUnusable(
        "a sanitizer made this finding, and there is no fuzzer with sanitizers; `./run replay` builds one, in a "
        "checkout of tickcheck");
  }
  return {sanitized, flags, timeout_s};
}

std::string find_fuzzer() {
  namespace fs = std::filesystem;
  if (const char* given = std::getenv("TICKCHECK_FUZZER"); given != nullptr && *given != 0) {
    if (!is_program(given)) throw InputError(fmt::format("TICKCHECK_FUZZER: {} is not a program", printable(given)));
    return fs::absolute(given);
  }
  const fs::path self = fs::read_symlink("/proc/self/exe");
  std::string name = self.filename();
  if (name.ends_with("_fuzz")) return self;
  name = name.substr(0, name.ends_with("_check") ? name.rfind('_') : name.size()) + "_fuzz";
  for (const fs::path& folder :
       {self.parent_path(), self.parent_path() / "../libexec", self.parent_path() / "../../sanitize/bin"}) {
    if (is_program(folder / name)) return (folder / name).lexically_normal();
  }
  const char* remedy =
      name == "tickcheck_fuzz"
          ? "in a checkout of tickcheck, `./run fuzz` builds it, and `cmake --install` then installs it too"
          : "configure its project with clang, and build that target";
  throw EngineUnusable(
      fmt::format("{} is not built; {}. TICKCHECK_FUZZER can say where it is", printable(name), remedy));
}

Worker::Worker(const Fuzzer& fuzzer, WorkOrder order) : order_(std::move(order)), process_(prepare(fuzzer)) {}

Work Worker::prepare(const Fuzzer& fuzzer) {
  status_->set_input(order_.input);
  Arguments words = {task_names[static_cast<int>(order_.task)],
                     "--target",
                     order_.target,
                     "--status",
                     std::to_string(status_.descriptor()),
                     "--seed",
                     std::to_string(order_.seed)};
  if (!order_.corpus.empty()) words.insert(words.end(), {"--corpus", std::filesystem::absolute(order_.corpus)});
  if (!order_.grow_from.empty()) words.insert(words.end(), {"--grow-from", order_.grow_from});
  if (order_.history >= 0) words.insert(words.end(), {"--history", std::to_string(order_.history)});
  if (order_.is_guest) words.emplace_back("--guest");
  if (order_.stop_at_first) words.emplace_back("--first");
  const bool symbolizes = !order_.stop_at_first && order_.task != FuzzerTask::Shrink;
  const Work run =
      run_executable(fuzzer_command(fuzzer, words), symbolizes ? std::vector<std::string>() : without_symbolizing());
  return [this, run] {
    ::fcntl(status_.descriptor(), F_SETFD, 0);  // so that the fuzzer inherits it
    if (order_.history >= 0) ::fcntl(order_.history, F_SETFD, 0);
    return run();
  };
}

double Worker::cpu_seconds() {
  clockid_t clock = 0;
  timespec time{};
  const int process_id = status_->process_id;
  if (process_id > 0 && ::clock_getcpuclockid(process_id, &clock) == 0 && ::clock_gettime(clock, &time) == 0)
    cpu_seconds_ = std::max(cpu_seconds_, static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9);
  return cpu_seconds_;
}

bool Worker::was_overstretched() {
  process_.end();
  if (!status_->in_case || !status_->may_fill_memory) return false;
  const std::optional<FuzzFinding> found = crash_in_log(process_.log().text(), order_.target, "");
  const std::string kind = found ? found->finding.violation.kind : "";
  return kind == "out-of-memory" || (kind == "hang" && status_->may_time_out);
}

std::optional<FuzzFinding> Worker::crash() {
  const Ending ending = process_.end();
  if ((ending.is_clean() && !status_->in_case) || was_overstretched()) return std::nullopt;
  // A leak is found just after its case.
  const bool any_case = status_->in_case || status_->all.cases > 0;
  if (auto found = crash_in_log(process_.log().text(), order_.target, status_->input()); found && any_case)
    return found;
  const bool killed = WIFSIGNALED(ending.wait_status) && WTERMSIG(ending.wait_status) == SIGKILL;
  if (!status_->in_case || killed) return std::nullopt;
  return unreported_crash(process_, order_.target, status_->input());
}

std::optional<FuzzFinding> first_finding(Worker& worker, double most_seconds) {
  FuzzProcess& process = worker.process();
  const bool ended = process.finish_within(most_seconds);
  std::vector<FuzzFinding> sent = process.take_findings();
  if (!sent.empty()) return std::move(sent.front());
  if (std::optional<FuzzFinding> crash = worker.crash()) return crash;
  if (!ended || process.end().is_clean() || worker.was_overstretched()) return std::nullopt;
  throw EngineUnusable(with_log("the fuzzer ended with " + process.end().describe(), process.log().last_lines()));
}

}  // namespace tickcheck
