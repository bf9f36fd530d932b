#include "tickcheck/reference/clock.hpp"

#include <thread>

namespace tickcheck::reference {

std::chrono::nanoseconds SteadyClock::now() { return std::chrono::steady_clock::now().time_since_epoch(); }

void SteadyClock::sleep(std::chrono::nanoseconds length) { std::this_thread::sleep_for(length); }

}  // namespace tickcheck::reference
