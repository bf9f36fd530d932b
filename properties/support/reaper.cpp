// Our parent may have had threads, so nothing here allocates or takes a lock.
#include "support/reaper.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <charconv>
#include <csignal>
#include "support/stopwatch.hpp"

namespace tickcheck {
namespace {

// Else the reaper would hold open the pipes of this child, and those of any other.
void close_all_but_standard_input() {
  if (::close_range(1, ~0U, 0) == 0) return;
  constexpr int most_descriptors = 4096;
  for (int descriptor = 1; descriptor < most_descriptors; ++descriptor) ::close(descriptor);
}

// The child is left unreaped, so that no other process can be given the id of its group.
bool has_ended(pid_t child) {
  while (true) {
    siginfo_t ended{};
    if (::waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid == child) return true;
    if (ended.si_pid == 0) return false;
    ::waitpid(ended.si_pid, nullptr, 0);
  }
}

void wait_for_either_end(pid_t child, int socket) {
  sigset_t all_but_children;
  ::sigfillset(&all_but_children);
  ::sigdelset(&all_but_children, SIGCHLD);
  pollfd watched{socket, POLLIN, 0};
  while (!has_ended(child) && ::ppoll(&watched, 1, nullptr, &all_but_children) <= 0) {
  }
}

// Processes that left the child's group become ours when their parents die, since we are a subreaper. False if there
// are none.
bool end_orphans() {
  std::array<char, 4096> text{};
  const int file = ::open("/proc/thread-self/children", O_RDONLY);
  const ssize_t length = file < 0 ? 0 : ::read(file, text.data(), text.size());
  ::close(file);
  bool any = false;
  for (const char *at = text.data(), *end = at + length; at < end;) {
    pid_t orphan = 0;
    at = std::from_chars(at, end, orphan).ptr + 1;
    if (at <= end && orphan > 0 && ::kill(orphan, SIGKILL) == 0) any = ::waitpid(orphan, nullptr, 0) > 0 || any;
  }
  return any;
}

double seconds_of(timeval time) { return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6; }

[[noreturn]] void reap(pid_t child, int socket) {
  const Stopwatch age;
  ::setpgid(child, child);
  ::prctl(PR_SET_NAME, "child-reaper");
  ::dup2(socket, STDIN_FILENO);
  close_all_but_standard_input();
  wait_for_either_end(child, STDIN_FILENO);
  ::kill(-child, SIGKILL);
  ::kill(child, SIGKILL);
  Ending ending;
  rusage usage{};
  ::wait4(child, &ending.wait_status, 0, &usage);
  ending.cpu_share = (seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime)) / age.seconds();
  while (end_orphans()) {
  }
  ::send(STDIN_FILENO, &ending, sizeof ending, MSG_NOSIGNAL);
  ::_exit(0);
}

}  // namespace

void fork_under_reaper(int socket) {
  // Out of the terminal's group, where Ctrl-C and a CI's kill would end the reaper before it has done its job.
  ::setpgid(0, 0);
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  ::signal(SIGCHLD, [](int) {});
  const pid_t child = ::fork();
  if (child < 0) ::_exit(1);
  if (child > 0) reap(child, socket);
  ::setpgid(0, 0);
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  ::close(socket);
  ::signal(SIGCHLD, SIG_DFL);
  ::signal(SIGPIPE, SIG_DFL);
  sigset_t none;
  ::sigemptyset(&none);
  ::sigprocmask(SIG_SETMASK, &none, nullptr);
}

}  // namespace tickcheck
