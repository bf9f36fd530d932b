#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cstdio>
#include <cstring>
#include <fstream>

#include "measure/play.hpp"
#include "support/conversation.hpp"
#include "support/shared_memory.hpp"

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
  std::atomic<pid_t> process = 0;
  std::atomic<bool> finished = false;
};

int play_as_child(const BenchScene& scene, LinkedEngine& engine, SharedLog& log) {
  log.process = getpid();
  // Standard output is for results, and a library may print a banner.
  dup2(STDERR_FILENO, STDOUT_FILENO);
  try {
    play_scene(scene, engine, log);
  } catch (const std::exception& error) {
    std::snprintf(log.error.data(), log.error.size(), "%s", error.what());
  } catch (...) {
    std::snprintf(log.error.data(), log.error.size(), "it threw an exception");
  }
  return 1;
}

std::int64_t resident_bytes_of(pid_t process) {
  std::int64_t mapped_pages = 0;
  std::int64_t resident_pages = 0;
  std::ifstream(fmt::format("/proc/{}/statm", process)) >> mapped_pages >> resident_pages;
  return resident_pages * sysconf(_SC_PAGESIZE);
}

// The limit that the child has passed, or nothing if it ends within them.
std::string watch_child(Conversation& child, const SharedLog& log, const PlayLimits& limits) {
  for (child.wait(); child.is_running(); child.wait()) {
    if (child.seconds() > limits.seconds) return fmt::format("the limit of {} s", limits.seconds);
    if (resident_bytes_of(log.process) > limits.resident_bytes) {
      return fmt::format("the limit of {} MiB", limits.resident_bytes >> 20);
    }
  }
  return {};
}

std::string cause_of_death(int status, const SharedLog& log) {
  if (log.error.front() != 0) return fmt::format("an error ({})", log.error.data());
  if (WIFSIGNALED(status)) return fmt::format("a crash ({})", strsignal(WTERMSIG(status)));
  return fmt::format("an exit with status {}", WEXITSTATUS(status));
}

}  // namespace

Play play_in_child(const BenchScene& scene, LinkedEngine& engine, const PlayLimits& limits) {
  const SharedMemory<SharedLog> log;
  Conversation child([&] { return play_as_child(scene, engine, *log); }, ErrorStream::Inherited);
  const std::string limit = watch_child(child, *log, limits);
  const Ending ending = child.end();
  Play play{.samples = log->samples.copy(), .audits = log->audits.copy(), .cpu_share = ending.cpu_share};
  if (log->finished) return play;
  play.failed = limit.empty();
  play.stopped = play.failed ? cause_of_death(ending.wait_status, *log) : limit;
  return play;
}

}  // namespace tickcheck::bench
