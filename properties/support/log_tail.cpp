#include "support/log_tail.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

namespace tickcheck {
namespace {

constexpr std::size_t kept_log_bytes = 256 << 10;  // room for a sanitizer's report
constexpr std::size_t most_log_lines = 20;
constexpr std::size_t longest_log_line = 200;

}  // namespace

void LogTail::append(std::string_view bytes) {
  total_bytes_ += bytes.size();
  text_ += bytes;
  if (text_.size() > 2 * kept_log_bytes) text_.erase(0, text_.size() - kept_log_bytes);
}

std::string LogTail::last_lines(std::size_t since) const {
  std::string_view rest = text_;
  rest.remove_prefix(rest.size() - std::min(rest.size(), total_bytes_ - since));
  std::deque<std::string> lines;
  while (!rest.empty()) {
    const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
    rest.remove_prefix(std::min(rest.size(), line.size() + 1));
    if (line.empty()) continue;
    lines.push_back(fmt::format("{}{}", line.substr(0, longest_log_line), line.size() > longest_log_line ? "..." : ""));
    if (lines.size() > most_log_lines) lines.pop_front();
  }
  return fmt::format("{}", fmt::join(lines, "\n"));
}

std::string with_log(std::string_view message, std::string_view lines) {
  return lines.empty() ? std::string(message) : fmt::format("{}\nthe end of its log:\n{}", message, lines);
}

}  // namespace tickcheck
