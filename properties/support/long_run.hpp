// What a command needs to run for hours: how long, on how many cores, and a way to be stopped in good order.
#pragma once

#include <array>
#include <csignal>
#include <string>
#include <utility>

namespace tickcheck {

// Such as "90s", "20m" or "1h30m". Throws InputError.
double parse_duration_s(const std::string& text);

// Those that this process may use, which in a container are fewer than the machine has.
int usable_cores();

// While it lives, Ctrl-C, SIGTERM and SIGHUP end nothing, and are only noted.
class StopSignals {
 public:
  StopSignals();
  StopSignals(const StopSignals&) = delete;
  StopSignals& operator=(const StopSignals&) = delete;
  ~StopSignals();

  static bool have_come();

 private:
  std::array<std::pair<int, void (*)(int)>, 3> handlers_{{{SIGINT, nullptr}, {SIGTERM, nullptr}, {SIGHUP, nullptr}}};
};

}  // namespace tickcheck
