#include "campaign/job.hpp"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <utility>

#include "campaign/inputs.hpp"
#include "support/log_tail.hpp"

namespace tickcheck {
namespace {

constexpr std::string_view finding_mark = "tickcheck-finding ";
constexpr std::size_t most_log_bytes = 256 << 10;
constexpr std::size_t most_job_line_bytes = 64 << 20;

// One stream keeps the order of what is printed.
int with_one_stream(const Job::Work& work) {
  ::dup2(STDERR_FILENO, STDOUT_FILENO);
  try {
    return work();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 3;
  }
}

}  // namespace

Job::Job(const Work& work) : child_([&] { return with_one_stream(work); }) { child_.input.close(); }

bool Job::read_some() {
  std::array<char, 1 << 16> chunk;
  const ssize_t count = ::read(child_.errors.number(), chunk.data(), chunk.size());
  if (count == 0) child_.errors.close();
  if (count <= 0) return false;
  std::string_view rest(chunk.data(), count);
  for (std::size_t end = 0; (end = rest.find('\n')) != std::string_view::npos; rest.remove_prefix(end + 1)) {
    take_line(std::exchange(partial_line_, {}).append(rest.substr(0, end)));
  }
  if (partial_line_.size() < most_job_line_bytes) partial_line_ += rest;
  return true;
}

void Job::take_line(std::string_view line) {
  if (line.empty()) return;
  try {
    if (line.starts_with(finding_mark)) {
      return findings_.push_back(parse_fuzz_finding(from_percent_text(line.substr(finding_mark.size())), "a finding"));
    }
    log_.append(line.substr(0, most_log_bytes)) += '\n';
  } catch (const InputError& error) {
    findings_.push_back(
        finding_of_input("finding-reader", std::string(line), {.kind = "unreadable", .message = error.what()}));
  }
  if (log_.size() > 2 * most_log_bytes) log_.erase(0, log_.size() - most_log_bytes);
}

// A job that floods its log must not keep us from the others.
bool Job::is_running() {
  pollfd ending{child_.ending_descriptor(), POLLIN, 0};
  if (::poll(&ending, 1, 0) > 0) {
    end();
    return false;
  }
  for (int reads = 0; reads < 64 && read_some(); ++reads) {
  }
  return true;
}

bool Job::finish_within(double seconds) {
  Job* const self[] = {this};
  bool running = true;
  while ((running = is_running()) && age_.seconds() < seconds) wait_for_any(self);
  end();
  return !running;
}

Ending Job::end() {
  const Ending ending = child_.end();
  while (read_some()) {
  }
  return ending;
}

std::vector<FuzzFinding> Job::take_findings() { return std::exchange(findings_, {}); }

std::string Job::last_words() const {
  LogTail tail;
  tail.append(log_);
  return tail.last_lines();
}

void Job::wait_for_any(std::span<Job* const> jobs) {
  std::vector<pollfd> watched;
  for (const Job* job : jobs) {
    watched.push_back({job->child_.errors.number(), POLLIN, 0});
    watched.push_back({job->child_.ending_descriptor(), POLLIN, 0});
  }
  ::poll(watched.data(), watched.size(), 100);
}

// On a line of its own, whatever the engine has left unfinished.
void send_finding(const FuzzFinding& found) {
  const std::string line = "\n" + std::string(finding_mark) + to_percent_text(format_fuzz_finding(found)) + "\n";
  for (std::string_view rest = line; !rest.empty();) {
    const ssize_t count = ::write(STDERR_FILENO, rest.data(), rest.size());
    if (count < 0 && errno != EINTR) return;
    if (count > 0) rest.remove_prefix(count);
  }
}

int become(const Words& command) {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);
  ::execvp(arguments.front(), arguments.data());
  std::fprintf(stderr, "%s cannot be started: %s\n", arguments.front(), std::strerror(errno));
  return 127;
}

}  // namespace tickcheck
