// Our parent may have had threads, so nothing here allocates or takes a lock.
#include "support/keeper.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <charconv>
#include <csignal>

namespace tickcheck {
namespace {

// Else the keeper would hold open the pipes of this engine, and those of any other.
void close_all_but_standard_input() {
  if (::close_range(1, ~0U, 0) == 0) return;
  constexpr int most_descriptors = 4096;
  for (int descriptor = 1; descriptor < most_descriptors; ++descriptor) ::close(descriptor);
}

// The engine is left unreaped, so that no other process can be given the id of its group.
bool has_ended(pid_t engine) {
  while (true) {
    siginfo_t ended{};
    if (::waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid == engine) return true;
    if (ended.si_pid == 0) return false;
    ::waitpid(ended.si_pid, nullptr, 0);
  }
}

void wait_for_either_end(pid_t engine, int lifeline) {
  sigset_t all_but_children;
  ::sigfillset(&all_but_children);
  ::sigdelset(&all_but_children, SIGCHLD);
  pollfd watched{lifeline, POLLIN, 0};
  while (!has_ended(engine) && ::ppoll(&watched, 1, nullptr, &all_but_children) <= 0) {
  }
}

// Those that left the engine's group come to us when their parents die. False if there are none.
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

[[noreturn]] void keep(pid_t engine, int lifeline) {
  ::setpgid(engine, engine);
  ::prctl(PR_SET_NAME, "engine-keeper");
  ::dup2(lifeline, STDIN_FILENO);
  close_all_but_standard_input();
  wait_for_either_end(engine, STDIN_FILENO);
  ::kill(-engine, SIGKILL);
  ::kill(engine, SIGKILL);
  int status = 0;
  ::waitpid(engine, &status, 0);
  while (end_orphans()) {
  }
  ::send(STDIN_FILENO, &status, sizeof status, MSG_NOSIGNAL);
  ::_exit(0);
}

}  // namespace

void fork_under_keeper(int lifeline) {
  // Out of the terminal's group, where Ctrl-C and a CI's kill would end the keeper before it has done its job.
  ::setpgid(0, 0);
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  ::signal(SIGCHLD, [](int) {});
  const pid_t engine = ::fork();
  if (engine < 0) ::_exit(1);
  if (engine > 0) keep(engine, lifeline);
  ::setpgid(0, 0);
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  ::close(lifeline);
  ::signal(SIGCHLD, SIG_DFL);
  ::signal(SIGPIPE, SIG_DFL);
  sigset_t none;
  ::sigemptyset(&none);
  ::sigprocmask(SIG_SETMASK, &none, nullptr);
}

}  // namespace tickcheck
