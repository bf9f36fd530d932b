#include "support/child.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <memory>
#include <vector>

#include "tickcheck/errors.hpp"

namespace tickcheck {
namespace {

constexpr int cannot_run_status = 127;

[[noreturn]] void cannot_start() {
  throw EngineUnusable(fmt::format("the engine cannot be started: {}", std::strerror(errno)));
}

// If we were started with a standard stream closed, a new descriptor would take its number.
Descriptor above_standard_streams(int number) {
  Descriptor given(number);
  if (number > STDERR_FILENO) return given;
  Descriptor moved(::fcntl(number, F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
  if (!moved.is_open()) cannot_start();
  return moved;
}

struct Ends {
  Descriptor ours;
  Descriptor theirs;
};

enum class Writer { We, They };

Ends open_pipe(Writer writer) {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) cannot_start();
  if (writer == Writer::We) std::swap(ends[0], ends[1]);
  ::fcntl(ends[0], F_SETFL, O_NONBLOCK);
  return {above_standard_streams(ends[0]), above_standard_streams(ends[1])};
}

Ends open_socket_pair() {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) cannot_start();
  return {above_standard_streams(ends[0]), above_standard_streams(ends[1])};
}

void become_stream(Ends& ends, int stream) {
  if (ends.theirs.is_open()) ::dup2(ends.theirs.number(), stream);
  ends = {};
}

// In the new process they stay blocked, so that none of our handlers runs there.
pid_t fork_with_signals_blocked() {
  sigset_t all;
  sigset_t before;
  ::sigfillset(&all);
  ::pthread_sigmask(SIG_SETMASK, &all, &before);
  const pid_t child = ::fork();
  if (child != 0) ::pthread_sigmask(SIG_SETMASK, &before, nullptr);
  if (child < 0) cannot_start();
  return child;
}

// An exception must not unwind into the copy of our callers.
[[noreturn]] void work_and_exit(const Work& work) noexcept { ::_exit(work()); }

// All is made before the fork, since a forked copy of a program with threads must not allocate.
class Launch {
 public:
  Launch(std::string program, Arguments arguments, const std::vector<std::string>& added)
      : program_(std::move(program)), arguments_(std::move(arguments)), variables_(added) {
    for (char** variable = environ; *variable != nullptr; ++variable) {
      const std::string_view name(*variable, std::strcspn(*variable, "=") + 1);
      const auto replaces = [&](const std::string& other) { return other.starts_with(name); };
      if (std::ranges::none_of(added, replaces)) variables_.emplace_back(*variable);
    }
    argv_ = pointers_to(arguments_);
    envp_ = pointers_to(variables_);
  }

  int exec() const {
    ::execvpe(program_.c_str(), argv_.data(), envp_.data());
    std::fprintf(stderr, "%s cannot be started: %s\n", program_.c_str(), std::strerror(errno));
    return cannot_run_status;
  }

 private:
  std::string program_;
  Arguments arguments_;
  std::vector<std::string> variables_;
  std::vector<char*> argv_;
  std::vector<char*> envp_;
};

}  // namespace

std::vector<char*> pointers_to(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  std::ranges::transform(strings, pointers.begin(), [](std::string& each) { return each.data(); });
  return pointers;
}

Work run_executable(const Arguments& command, const std::vector<std::string>& variables) {
  return std::bind_front(&Launch::exec, std::make_shared<Launch>(command.front(), command, variables));
}

Work run_shell(const std::string& command, const std::vector<std::string>& variables) {
  return std::bind_front(&Launch::exec, std::make_shared<Launch>("/bin/sh", Arguments{"sh", "-c", command}, variables));
}

std::string Ending::describe() const {
  if (!WIFSIGNALED(wait_status)) return fmt::format("exit status {}", WEXITSTATUS(wait_status));
  return fmt::format("signal {} ({})", WTERMSIG(wait_status), ::strsignal(WTERMSIG(wait_status)));
}

Child::Child(const Work& work, ErrorStream error_stream) {
  Ends in = open_pipe(Writer::We);
  Ends out = open_pipe(Writer::They);
  Ends err = error_stream == ErrorStream::OwnPipe ? open_pipe(Writer::They) : Ends{};
  Ends sockets = open_socket_pair();
  std::fflush(nullptr);  // or the copy would print what we have buffered
  reaper_ = fork_with_signals_blocked();
  if (reaper_ == 0) {
    sockets.ours.close();
    fork_under_reaper(sockets.theirs.number());
    become_stream(in, STDIN_FILENO);
    become_stream(out, STDOUT_FILENO);
    become_stream(err, STDERR_FILENO);
    if (error_stream == ErrorStream::OutputPipe) ::dup2(STDOUT_FILENO, STDERR_FILENO);
    work_and_exit(work);
  }
  input = std::move(in.ours);
  input_reader_ = std::move(in.theirs);
  output = std::move(out.ours);
  errors = std::move(err.ours);
  reaper_socket_ = std::move(sockets.ours);
}

Ending Child::end() {
  if (ending_) return *ending_;
  ::shutdown(reaper_socket_.number(), SHUT_WR);
  ending_.emplace();
  while (::recv(reaper_socket_.number(), &*ending_, sizeof(Ending), MSG_WAITALL) < 0 && errno == EINTR) {
  }
  while (::waitpid(reaper_, nullptr, 0) < 0 && errno == EINTR) {
  }
  return *ending_;
}

}  // namespace tickcheck
