#include "report/progress.hpp"

#include <gtest/gtest.h>

#include <sstream>

namespace tickcheck {
namespace {

TEST(Progress, FitsTheTerminalAndIsWiped) {
  std::ostringstream terminal;
  ProgressLine(terminal, 5).update([] { return "éabcdef"; });
  EXPECT_EQ(terminal.str(), "\r\x1b[Kéabc\r\x1b[K");
}

TEST(Progress, IsSilentInAPipe) {
  std::ostringstream pipe;
  ProgressLine(pipe, 0).update([] { return "text"; });
  EXPECT_EQ(pipe.str(), "");
}

}  // namespace
}  // namespace tickcheck
