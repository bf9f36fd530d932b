#include "support/child.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <memory>
#include <vector>

#include "support/keeper.hpp"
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

Ends open_lifeline() {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) cannot_start();
  return {above_standard_streams(ends[0]), above_standard_streams(ends[1])};
}

void become_stream(Ends& ends, int stream) {
  if (ends.theirs.is_open()) ::dup2(ends.theirs.number(), stream);
  ends = {};
}

// In the child they stay blocked, so that none of our handlers runs there.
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
[[noreturn]] void work_and_exit(const std::function<int()>& work) noexcept { ::_exit(work()); }

}  // namespace

Descriptor& Descriptor::operator=(Descriptor&& other) noexcept {
  std::swap(number_, other.number_);
  return *this;
}

void Descriptor::close() {
  if (is_open()) ::close(std::exchange(number_, -1));
}

std::string Ending::describe() const {
  if (!WIFSIGNALED(wait_status)) return fmt::format("exit status {}", WEXITSTATUS(wait_status));
  return fmt::format("signal {} ({})", WTERMSIG(wait_status), ::strsignal(WTERMSIG(wait_status)));
}

Child::Child(const std::function<int()>& work, ErrorStream error_stream) {
  Ends in = open_pipe(Writer::We);
  Ends out = open_pipe(Writer::They);
  Ends err = error_stream == ErrorStream::Piped ? open_pipe(Writer::They) : Ends{};
  Ends lifeline = open_lifeline();
  keeper_ = fork_with_signals_blocked();
  if (keeper_ == 0) {
    lifeline.ours.close();
    fork_under_keeper(lifeline.theirs.number());
    become_stream(in, STDIN_FILENO);
    become_stream(out, STDOUT_FILENO);
    become_stream(err, STDERR_FILENO);
    work_and_exit(work);
  }
  input = std::move(in.ours);
  input_reader_ = std::move(in.theirs);
  output = std::move(out.ours);
  errors = std::move(err.ours);
  lifeline_ = std::move(lifeline.ours);
}

Child::~Child() { end(); }

Ending Child::end() {
  if (ending_) return *ending_;
  ::shutdown(lifeline_.number(), SHUT_WR);
  int status = SIGKILL;  // stands if the keeper itself was killed
  while (::recv(lifeline_.number(), &status, sizeof status, MSG_WAITALL) < 0 && errno == EINTR) {
  }
  while (::waitpid(keeper_, nullptr, 0) < 0 && errno == EINTR) {
  }
  return ending_.emplace(Ending{status});
}

std::function<int()> shell_work(std::string command, const std::string& variable, const std::string& value) {
  // Made now, since a forked copy of a program with threads must not allocate.
  struct Launch {
    std::string command;
    std::vector<std::string> settings;
    std::vector<const char*> environment;
  };
  const auto launch = std::make_shared<Launch>(Launch{std::move(command), {variable + "=" + value}});
  for (char** setting = environ; *setting != nullptr; ++setting) {
    if (!std::string_view(*setting).starts_with(variable + "=")) launch->settings.emplace_back(*setting);
  }
  for (const std::string& setting : launch->settings) launch->environment.push_back(setting.c_str());
  launch->environment.push_back(nullptr);
  return [launch] {
    ::execle("/bin/sh", "sh", "-c", launch->command.c_str(), nullptr, launch->environment.data());
    return cannot_run_status;
  };
}

}  // namespace tickcheck
