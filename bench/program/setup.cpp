#include "program/setup.hpp"

#include <fmt/core.h>
#include <sys/utsname.h>

#include <fstream>
#include <thread>

#include "build.hpp"

namespace tickcheck::bench {
namespace {

std::string processor_name() {
  std::ifstream file("/proc/cpuinfo");
  for (std::string line; std::getline(file, line);) {
    const std::size_t colon = line.find(": ");
    if (line.starts_with("model name") && colon != std::string::npos) return line.substr(colon + 2);
  }
  return "an unnamed processor";
}

}  // namespace

std::string describe_machine() {
  utsname system{};
  uname(&system);
  return fmt::format("{}, {} hardware threads, {} {}", processor_name(), std::thread::hardware_concurrency(),
                     system.sysname, system.machine);
}

std::string describe_build() { return TICKCHECK_BENCH_BUILD; }

}  // namespace tickcheck::bench
