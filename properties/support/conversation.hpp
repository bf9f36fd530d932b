// The one way to start, watch and end a child process: lines go to it and come from it, in bounded time and memory.
// Writing and both readings go on at once, so that no full pipe can block either side.
//
// With one child, `say` a line and `listen`. With several, `say` and `expect` with each, then call `wait_for_any` in a
// loop, and after each call ask every one what it has `heard`.
#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "support/child.hpp"
#include "support/log_tail.hpp"
#include "support/stopwatch.hpp"

namespace tickcheck {

inline constexpr std::size_t usual_line_bytes = std::size_t{128} << 20;

// What came of waiting for an answer.
struct Heard {
  enum class What { Line, Ended, Silence, LongLine, LongLog };

  What what = What::Silence;
  std::string line;  // with its mark and its line break
};

class Conversation {
 public:
  // An answer is a line of the child's output that begins with `mark`. All else that it prints is its log.
  explicit Conversation(const Work& work, ErrorStream errors = ErrorStream::OwnPipe, std::string_view mark = "{")
      : child_(work, errors), mark_(mark) {}

  // What the pipe does not take at once is written while we wait.
  void say(std::string line);
  // Closes the child's input, once all has been written.
  void say_no_more();

  // Begins a wait for an answer, with these bounds.
  void expect(double timeout_s, std::size_t most_line_bytes = usual_line_bytes);
  // What that wait came to, or nothing while it goes on. It does not block.
  std::optional<Heard> heard();
  // Both of those, and the waiting in between.
  Heard listen(double timeout_s, std::size_t most_line_bytes = usual_line_bytes);

  // Reads and writes for all of them. Returns when any has printed or ended, on a signal, or after `seconds`.
  static void wait_for_any(std::span<Conversation* const> conversations, double seconds = longest_wait_s);
  void wait(double seconds = longest_wait_s);

  // These three do not block.
  bool is_running();
  bool has_spoken();
  std::optional<std::string> take_answer();

  // Lets the child run until it ends or is `age_s` old, and then ends it. False if it had to be killed.
  bool finish_within(double age_s);
  // Kills the child if it still runs.
  Ending end();
  // Since it was started.
  double seconds() const { return age_.seconds(); }
  const LogTail& log() const { return log_; }

 private:
  enum class LineKind { Unknown, Answer, Log };
  static constexpr double longest_wait_s = 0.1;

  void write_some();
  bool read_output();
  bool read_errors();
  void take_piece(std::string_view piece);

  Child child_;
  std::string mark_;
  Stopwatch age_;
  LogTail log_;
  bool ended_ = false;

  std::string unsent_;
  std::size_t sent_ = 0;
  bool closing_ = false;

  LineKind kind_ = LineKind::Unknown;  // of the line that is coming in
  std::string partial_;
  std::deque<std::string> answers_;

  // The wait that `expect` began.
  double left_s_ = 0;
  Stopwatch since_counted_;
  std::size_t most_line_bytes_ = usual_line_bytes;
  std::size_t log_before_ = 0;
};

}  // namespace tickcheck
