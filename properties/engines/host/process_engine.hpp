// An engine in any language: a program that speaks JSON Lines. docs/protocol.md describes the protocol.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "tickcheck/engine.hpp"

namespace tickcheck {

inline constexpr double default_timeout_s = 10;
inline constexpr double default_start_timeout_s = 60;

struct ProcessSettings {
  std::string command;                   // for `sh -c`
  Options options;                       // the program finds them in TICKCHECK_OPTIONS, as a JSON object of strings
  double timeout_s = default_timeout_s;  // for each answer
  double start_timeout_s = default_start_timeout_s;  // for the greeting
};

// The program starts when it is first needed, is kept between scenarios, and starts again after a crash or a hang.
// Any call that starts it may throw EngineUnusable.
class ProcessEngine : public Engine {
 public:
  virtual void set_timeout(double timeout_s) = 0;
  virtual void set_start_timeout(double timeout_s) = 0;
  // The "step_ms" of those ticks of the last trace that had one.
  virtual const std::vector<double>& last_step_ms() const = 0;
  // The last lines that the running program has printed, other than answers.
  virtual std::string log() const = 0;
  // A message for each name in the greeting that looks misspelt.
  virtual std::vector<std::string> greeting_slips() const = 0;
};

std::unique_ptr<ProcessEngine> make_process_engine(ProcessSettings settings);

}  // namespace tickcheck
