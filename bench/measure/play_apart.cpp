#include <fmt/core.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <memory>
#include <system_error>

#include "measure/play.hpp"
#include "measure/stopwatch.hpp"

namespace tickcheck::bench {
namespace {

// An item counts only once it is whole, since the writer may be killed at any instant.
template <typename Item>
class SharedList {
 public:
  void push_back(const Item& item) {
    items_.at(size_) = item;
    ++size_;
  }
  std::vector<Item> copy() const { return {items_.begin(), items_.begin() + size_}; }

 private:
  std::array<Item, 4096> items_;
  std::atomic<int> size_ = 0;
};

// In memory that both processes see, so that recording makes no system call between two steps.
struct SharedLog final : Recorder {
  void add(const Sample& sample) override { samples.push_back(sample); }
  void add(const Audit& audit) override { audits.push_back(audit); }
  void finish() override {
    finished = true;
    _exit(0);
  }

  SharedList<Sample> samples;
  SharedList<Audit> audits;
  std::array<char, 512> error{};
  std::atomic<bool> finished = false;
};

void require_call(bool succeeded, const char* call) {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), call);
}

std::shared_ptr<SharedLog> make_shared_log() {
  void* memory = mmap(nullptr, sizeof(SharedLog), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  require_call(memory != MAP_FAILED, "mmap");
  return {new (memory) SharedLog, [](SharedLog* log) { munmap(log, sizeof(SharedLog)); }};
}

[[noreturn]] void play_as_child(const Scene& scene, LinkedEngine& engine, SharedLog& log, const PlayLimits& limits) {
  // Standard output is for results, and a library may print a banner.
  dup2(STDERR_FILENO, STDOUT_FILENO);
  // In case the parent is gone by then.
  alarm(static_cast<unsigned>(limits.seconds) + 10);
  try {
    play_scene(scene, engine, log);
  } catch (const std::exception& error) {
    std::snprintf(log.error.data(), log.error.size(), "%s", error.what());
  } catch (...) {
    std::snprintf(log.error.data(), log.error.size(), "it threw an exception");
  }
  _exit(1);
}

std::int64_t resident_bytes_of(pid_t process) {
  std::int64_t mapped_pages = 0;
  std::int64_t resident_pages = 0;
  std::ifstream(fmt::format("/proc/{}/statm", process)) >> mapped_pages >> resident_pages;
  return resident_pages * sysconf(_SC_PAGESIZE);
}

// The limit that the child has passed, or nothing once it has ended, which closes the other end of `lifeline`.
std::string watch_child(pid_t child, int lifeline, const PlayLimits& limits) {
  constexpr int interval_ms = 100;
  const Stopwatch stopwatch;
  for (pollfd ended{lifeline, POLLIN}; poll(&ended, 1, interval_ms) <= 0;) {
    if (stopwatch.elapsed_s() > limits.seconds) return fmt::format("the limit of {} s", limits.seconds);
    if (resident_bytes_of(child) > limits.resident_bytes) {
      return fmt::format("the limit of {} MiB", limits.resident_bytes >> 20);
    }
  }
  return {};
}

double seconds_of(timeval time) { return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6; }

std::string cause_of_death(int status, const SharedLog& log) {
  if (log.error.front() != 0) return fmt::format("an error ({})", log.error.data());
  if (WIFSIGNALED(status)) return fmt::format("a crash ({})", strsignal(WTERMSIG(status)));
  return fmt::format("an exit with status {}", WEXITSTATUS(status));
}

}  // namespace

Play play_apart(const Scene& scene, LinkedEngine& engine, const PlayLimits& limits) {
  const std::shared_ptr<SharedLog> log = make_shared_log();
  std::array<int, 2> lifeline{};
  require_call(pipe(lifeline.data()) == 0, "pipe");
  std::fflush(nullptr);
  const Stopwatch stopwatch;
  const pid_t child = fork();
  require_call(child >= 0, "fork");
  if (child == 0) play_as_child(scene, engine, *log, limits);

  close(lifeline[1]);
  const std::string limit = watch_child(child, lifeline[0], limits);
  close(lifeline[0]);
  if (!limit.empty()) kill(child, SIGKILL);
  int status = 0;
  rusage usage{};
  wait4(child, &status, 0, &usage);

  Play play{log->samples.copy(), log->audits.copy()};
  play.cpu_share = (seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime)) / stopwatch.elapsed_s();
  if (log->finished) return play;
  play.failed = limit.empty();
  play.stopped = play.failed ? cause_of_death(status, *log) : limit;
  return play;
}

}  // namespace tickcheck::bench
