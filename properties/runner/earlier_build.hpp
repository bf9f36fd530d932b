// The build that an engine is held against. Only a case that it passes can fail.
#pragma once

#include <cstdint>
#include <string>

#include "runner/evaluate.hpp"
#include "tickcheck/check.hpp"

namespace tickcheck {

class EarlierBuild {
 public:
  // The settings name the build, and give its epsilon and tolerance as they do for the engine under test.
  EarlierBuild(const Property& property, const CheckSettings& settings);

  // Whether it passes the case so many times in a row. It does not pass one that it cannot be sent.
  bool passes(const Scenario& scenario, std::int64_t times = 1);
  // Until it has, its failing a case says nothing about that case.
  bool has_given_a_trace() const { return has_given_a_trace_; }
  const std::string& last_trouble() const { return last_trouble_; }

 private:
  bool passes_once(const Scenario& scenario);

  const Property& property_;
  Engine& engine_;
  Greeting greeting_;
  bool has_given_a_trace_ = false;
  std::string last_trouble_;
};

}  // namespace tickcheck
