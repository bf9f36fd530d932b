// A child process, with pipes for its standard streams. It ends, with all that it started, when this object does or
// we do. To talk to one or to wait for one, use a Conversation.
#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "support/descriptor.hpp"
#include "support/reaper.hpp"

namespace tickcheck {

// What a child does. It runs in a forked copy of this program, and its result is the exit status.
using Work = std::function<int()>;
using Arguments = std::vector<std::string>;

// As `argv`: it ends with a null pointer.
std::vector<char*> pointers_to(std::vector<std::string>& strings);

// Work that runs another program, or a shell command. `variables` are added to its environment, each as NAME=VALUE.
Work run_executable(const Arguments& command, const std::vector<std::string>& variables = {});
Work run_shell(const std::string& command, const std::vector<std::string>& variables = {});

// Where the child's standard error goes.
enum class ErrorStream { OwnPipe, OutputPipe, Inherited };

class Child {
 public:
  // Throws EngineUnusable.
  Child(const Work& work, ErrorStream error_stream);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() { end(); }

  // Our ends of its streams. None of them blocks, and writing never raises SIGPIPE.
  Descriptor input;
  Descriptor output;
  Descriptor errors;

  // Becomes readable when the child has ended.
  int ending_descriptor() const { return reaper_socket_.number(); }
  // Kills it if it still runs.
  Ending end();

 private:
  Descriptor input_reader_;  // held open, so that writing to `input` never meets a broken pipe
  Descriptor reaper_socket_;
  pid_t reaper_ = -1;
  std::optional<Ending> ending_;
};

}  // namespace tickcheck
