#include "campaign/fuzzer.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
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

Words fuzzer_command(const Fuzzer& fuzzer, Words words) {
  words.insert(words.begin(), {fuzzer.path, "worker"});
  words.insert(words.end(), fuzzer.flags.begin(), fuzzer.flags.end());
  return words;
}

void leave_functions_unnamed() {
  for (const char* variable : {"ASAN_OPTIONS", "UBSAN_OPTIONS"}) {
    const char* before = std::getenv(variable);
    ::setenv(variable, fmt::format("{}:symbolize=0", before != nullptr ? before : "").c_str(), 1);
  }
}

}  // namespace

FuzzerListing Fuzzer::list() const {
  Job job([&] { return become(fuzzer_command(*this, {"list"})); });
  job.finish_within(patience_s());
  FuzzerListing listing;
  std::istringstream lines(job.log());
  for (std::string line; std::getline(lines, line);) {
    listing.engine_has_coverage |= line == "tickcheck-coverage";
    std::istringstream words(line);
    std::string mark;
    TargetListing target;
    if (words >> mark >> target.name >> target.share && mark == "tickcheck-target") listing.targets.push_back(target);
  }
  if (listing.targets.empty()) {
    throw EngineUnusable(
        with_log(fmt::format("the fuzzer {} ended with {}", printable(path), job.end().describe()), job.last_words()));
  }
  return listing;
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
  for (const fs::path& folder : {self.parent_path(), self.parent_path() / "../../sanitize/bin"}) {
    if (is_program(folder / name)) return (folder / name).lexically_normal();
  }
  const char* remedy = name == "tickcheck_fuzz" ? "`./run fuzz` builds it, in a checkout of tickcheck"
                                                : "configure its project with clang, and build that target";
  throw EngineUnusable(
      fmt::format("{} is not built; {}. TICKCHECK_FUZZER can say where it is", printable(name), remedy));
}

Worker::Worker(const Fuzzer& fuzzer, WorkOrder order) : order_(std::move(order)), job_(prepare(fuzzer)) {}

Job::Work Worker::prepare(const Fuzzer& fuzzer) {
  tally_->set_input(order_.input);
  Words words = {task_names[static_cast<int>(order_.task)],
                 "--target",
                 order_.target,
                 "--tally",
                 std::to_string(tally_.descriptor()),
                 "--seed",
                 std::to_string(order_.seed)};
  if (!order_.corpus.empty()) words.insert(words.end(), {"--corpus", std::filesystem::absolute(order_.corpus)});
  if (!order_.grow_from.empty()) words.insert(words.end(), {"--grow-from", order_.grow_from});
  if (order_.stop_at_first) words.emplace_back("--first");
  return [this, command = fuzzer_command(fuzzer, words)] {
    ::fcntl(tally_.descriptor(), F_SETFD, 0);
    if (order_.stop_at_first || order_.task == FuzzerTask::Shrink) leave_functions_unnamed();
    return become(command);
  };
}

std::int64_t Worker::edges() const {
  const std::size_t at = job_.log().rfind(" cov: ");
  return at == std::string::npos ? 0 : std::strtoll(job_.log().c_str() + at + 6, nullptr, 10);
}

std::optional<FuzzFinding> Worker::crash() {
  const Ending ending = job_.end();
  if (ending.is_clean() && !tally_->in_case) return std::nullopt;
  // A leak is found just after its case.
  const bool any_case = tally_->in_case || tally_->all.cases > 0;
  if (auto found = crash_in_log(job_.log(), order_.target, tally_->input()); found && any_case) return found;
  const bool killed = WIFSIGNALED(ending.wait_status) && WTERMSIG(ending.wait_status) == SIGKILL;
  if (!tally_->in_case || killed) return std::nullopt;
  return silent_crash(ending.describe(), order_.target, tally_->input());
}

std::optional<FuzzFinding> first_finding(Worker& worker, double most_seconds) {
  Job& job = worker.job();
  const bool ended = job.finish_within(most_seconds);
  std::vector<FuzzFinding> sent = job.take_findings();
  if (!sent.empty()) return std::move(sent.front());
  if (std::optional<FuzzFinding> crash = worker.crash()) return crash;
  if (!ended || job.end().is_clean()) return std::nullopt;
  throw EngineUnusable(with_log("the fuzzer ended with " + job.end().describe(), job.last_words()));
}

}  // namespace tickcheck
