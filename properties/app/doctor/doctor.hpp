// Slow, roomy cases with known answers. No engine's fault shows in them, so a wrong answer is the adapter's.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tickcheck/engine.hpp"

namespace tickcheck {

enum class Severity {
  Mistake,     // verdicts cannot be trusted until it is mended
  Doubt,       // a mistake or the engine's own way: we cannot tell from outside
  Suggestion,  // something to add to the greeting
};

struct Remark {
  Severity severity = Severity::Mistake;
  std::string kind;  // a short fixed name, such as "units"
  std::string message;
};

struct Examination {
  std::string topic;
  std::vector<Remark> remarks;
  std::string not_tried;  // why not; empty if it was
};

struct Diagnosis {
  std::string engine;
  std::vector<Examination> examinations;
  bool engine_gave_out = false;  // it did not start, or broke the protocol
  // The engine's own, with every suggestion taken. None while there is a mistake, which would spoil the measurements.
  std::optional<Greeting> greeting;

  int count(Severity severity) const;
};

// `make` gives a fresh engine each time.
Diagnosis diagnose(const std::function<std::unique_ptr<Engine>()>& make);

}  // namespace tickcheck
