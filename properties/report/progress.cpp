#include "report/progress.hpp"

#include <ostream>
#include <utility>

#include "support/unicode.hpp"

namespace tickcheck {
namespace {

constexpr std::string_view wipe_line = "\r\x1b[K";

}  // namespace

void ProgressLine::update(const std::function<std::string()>& text) {
  if (columns_ <= 0) return;
  if (shown_ && since_shown_.seconds() < 0.1) return;
  shown_ = true;
  since_shown_ = {};
  const std::string line = printable(text());
  // A line that wraps cannot be wiped.
  std::string_view overflow = line;
  for (int column = 1; column < columns_ && !overflow.empty(); ++column) take_character(overflow);
  terminal_ << wipe_line << line.substr(0, line.size() - overflow.size()) << std::flush;
}

void ProgressLine::clear() {
  if (std::exchange(shown_, false)) terminal_ << wipe_line << std::flush;
}

}  // namespace tickcheck
