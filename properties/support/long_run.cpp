#include "support/long_run.hpp"

#include <sched.h>

#include <atomic>
#include <charconv>
#include <string_view>

#include "support/suggest.hpp"
#include "tickcheck/errors.hpp"

namespace tickcheck {
namespace {

// Any thread may get the signal.
std::atomic<bool> stop_signalled = false;

}  // namespace

double parse_duration_s(const std::string& text) {
  constexpr std::string_view units = "smhd";
  constexpr std::array<double, 4> unit_s = {1, 60, 3600, 86400};
  constexpr double a_year_s = 366 * 86400;
  double total = 0;
  for (const char *at = text.data(), *end = at + text.size(); at < end && total >= 0; ++at) {
    double count = -1;
    const bool is_first = at == text.data();
    at = std::from_chars(at, end, count, std::chars_format::fixed).ptr;
    const std::size_t unit = at < end ? units.find(*at) : is_first ? 0 : std::string_view::npos;
    total = count >= 0 && unit != std::string_view::npos ? total + count * unit_s[unit] : -1;
  }
  if (total > 0 && total <= a_year_s) return total;
  throw InputError("expected a time such as 90s, 20m or 1h30m, up to a year, but found " + in_quotes(text));
}

int usable_cores() {
  cpu_set_t cores;
  return ::sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

StopSignals::StopSignals() {
  stop_signalled = false;
  for (auto& [number, before] : handlers_) {
    before = std::signal(number, [](int) { stop_signalled = true; });
    if (number == SIGHUP && before == SIG_IGN) std::signal(number, SIG_IGN);  // under nohup
  }
}

StopSignals::~StopSignals() {
  for (const auto& [number, before] : handlers_) std::signal(number, before);
}

bool StopSignals::have_come() { return stop_signalled; }

}  // namespace tickcheck
