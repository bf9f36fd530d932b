// What a forked copy of this program tells us: one JSON object a line.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "tickcheck/check.hpp"

namespace tickcheck {

// Each message sets only some of the members.
struct WorkerMessage {
  std::optional<Greeting> greeting;
  Options options;
  std::optional<Trace> trace;
  std::optional<CheckResult> result;
  bool is_progress = false;      // the result is not final
  std::optional<Finding> draft;  // a finding that is still being shrunk
};

// If the worker sent an exception, throws that.
WorkerMessage parse_worker_message(std::string_view line);

// The worker's end. It takes over standard output, and what the engine prints there goes to standard error.
class WorkerOutbox {
 public:
  WorkerOutbox();

  void send(const WorkerMessage& message) const;
  // Sends what `work` gives or throws.
  void send_outcome(const std::function<WorkerMessage()>& work) const;

 private:
  void send_error(std::string_view kind, std::string_view what) const;
  void send_line(std::string_view line) const;

  int descriptor_;
};

}  // namespace tickcheck
