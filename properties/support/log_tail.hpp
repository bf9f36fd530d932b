// The end of what a child process has printed, other than its answers.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace tickcheck {

class LogTail {
 public:
  void append(std::string_view bytes);
  const std::string& text() const { return text_; }
  // Of all that was ever appended.
  std::size_t total_bytes() const { return total_bytes_; }
  // The last lines of what came after `total_bytes` was `since`. They are not yet printable.
  std::string last_lines(std::size_t since = 0) const;

 private:
  std::string text_;
  std::size_t total_bytes_ = 0;
};

// The message, then the lines under a heading if there are any.
std::string with_log(std::string_view message, std::string_view lines);

}  // namespace tickcheck
