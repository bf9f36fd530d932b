// The process that stands between us and each child. It outlives us, however we end, just long enough to end the
// child and all that the child started.
#pragma once

#include <csignal>
#include <string>

namespace tickcheck {

// How a child ended.
struct Ending {
  int wait_status = SIGKILL;  // stands if the reaper itself was killed
  double cpu_share = 1;       // its processor time over its wall time

  bool is_clean() const { return wait_status == 0; }
  // Such as "exit status 1" or "signal 11 (Segmentation fault)".
  std::string describe() const;
};

// Call it in a process just forked, with every signal blocked. That process becomes the reaper, and the call returns
// only in a child of it, which has a process group of its own. When that child ends, or the other end of `socket` is
// closed, the reaper kills all that is left, writes an Ending to `socket`, and exits.
void fork_under_reaper(int socket);

}  // namespace tickcheck
