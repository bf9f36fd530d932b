// The three ways in which a run can go wrong, other than by breaking a property.
#pragma once

#include <stdexcept>
#include <string>

namespace tickcheck {

// The user's file, flag or value is wrong. The message names the file, the place and the cause. Exit status 2.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The engine did not start, or broke the protocol, so nothing can be concluded. Exit status 3.
class EngineUnusable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The engine failed on one scenario. That fails the property under test, and is shrunk like any other failure.
class EngineFault : public std::runtime_error {
 public:
  enum class Cause { Error, Crash, Hang };

  EngineFault(Cause cause, const std::string& message) : std::runtime_error(message), cause_(cause) {}
  Cause cause() const { return cause_; }

 private:
  Cause cause_;
};

}  // namespace tickcheck
