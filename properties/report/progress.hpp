// One line of a terminal that is rewritten while work goes on, and wiped at the end.
#pragma once

#include <functional>
#include <iosfwd>
#include <string>

#include "support/stopwatch.hpp"

namespace tickcheck {

class ProgressLine {
 public:
  // With 0 columns, as for a file or a pipe, it shows nothing.
  ProgressLine(std::ostream& terminal, int columns) : terminal_(terminal), columns_(columns) {}
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { clear(); }

  // Cheap enough to call for every case: it asks for the text ten times a second at most.
  void update(const std::function<std::string()>& text);
  void clear();

 private:
  std::ostream& terminal_;
  int columns_;
  bool shown_ = false;
  Stopwatch since_shown_;
};

}  // namespace tickcheck
