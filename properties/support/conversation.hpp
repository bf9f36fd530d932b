// Lines to and from a child, in bounded time and memory. Writing and both readings go on at once, so that no full
// pipe can block either side.
#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <string>
#include <string_view>

#include "support/child.hpp"
#include "support/log_tail.hpp"

namespace tickcheck {

inline constexpr std::size_t usual_line_bytes = std::size_t{128} << 20;

struct Heard {
  enum class What { Line, Ended, Silence, LongLine, LongLog };

  What what = What::Silence;
  std::string line;  // it begins with `{`
};

class Conversation {
 public:
  explicit Conversation(const std::function<int()>& work, ErrorStream errors = ErrorStream::Piped)
      : child_(work, errors) {}

  // It is written while we listen.
  void say(std::string line);
  // Closes the child's input, once all has been written.
  void say_no_more() { closing_ = true; }
  // Waits for the next line that begins with `{`. Other lines go to the log.
  Heard listen(double timeout_s, std::size_t most_line_bytes = usual_line_bytes);
  // Whether such a line has come, though nobody listened.
  bool has_spoken();

  // Kills the child if it still runs.
  Ending end();
  const LogTail& log() const { return log_; }

 private:
  enum class LineKind { Unknown, Answer, Log };

  void exchange(int wait_ms);
  void write_some();
  bool read_output();
  bool read_errors();
  void take_piece(std::string_view piece);
  void take_last_words();

  Child child_;
  LogTail log_;
  std::string unsent_;
  std::size_t sent_ = 0;
  bool closing_ = false;
  bool ended_ = false;
  LineKind kind_ = LineKind::Unknown;  // of the line that is coming in
  std::string partial_;
  std::deque<std::string> lines_;
};

}  // namespace tickcheck
