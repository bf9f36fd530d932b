// A process of ours, with pipes for its standard streams. It ends, with its children, when this object does or we do.
#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <string>
#include <utility>

namespace tickcheck {

class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept;
  ~Descriptor() { close(); }

  // Negative once it is closed, which poll passes over.
  int number() const { return number_; }
  bool is_open() const { return number_ >= 0; }
  void close();

 private:
  int number_ = -1;
};

struct Ending {
  int wait_status = 0;

  bool is_clean() const { return wait_status == 0; }
  // Such as "exit status 1" or "signal 11 (Segmentation fault)".
  std::string describe() const;
};

enum class ErrorStream { Piped, Shared };

class Child {
 public:
  // `work` runs in a forked copy of this program, and its result is the exit status. Throws EngineUnusable.
  explicit Child(const std::function<int()>& work, ErrorStream error_stream = ErrorStream::Piped);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  // Our ends of its streams. None of them blocks, and writing never raises SIGPIPE.
  Descriptor input;
  Descriptor output;
  Descriptor errors;

  // Can be read once it has ended.
  int ending_descriptor() const { return lifeline_.number(); }
  // Kills it if it still runs.
  Ending end();

 private:
  Descriptor input_reader_;  // kept, so that the pipe never breaks
  Descriptor lifeline_;
  pid_t keeper_ = -1;
  std::optional<Ending> ending_;
};

// Work for a Child: runs a shell command, with one more environment variable.
std::function<int()> shell_work(std::string command, const std::string& variable, const std::string& value);

}  // namespace tickcheck
