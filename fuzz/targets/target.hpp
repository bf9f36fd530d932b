// Something to fuzz. A target knows nothing of libFuzzer, so the tests can replay its inputs with any compiler.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "support/dice.hpp"
#include "tickcheck/check.hpp"

namespace tickcheck::fuzz {

// What a target throws when the code under test is wrong. Findings are grouped by `kind`.
class Failure : public std::runtime_error {
 public:
  Failure(std::string kind, const std::string& message) : std::runtime_error(message), kind_(std::move(kind)) {}
  const std::string& kind() const { return kind_; }

 private:
  std::string kind_;
};

inline void expect(bool holds, const char* kind, const char* message) {
  if (!holds) throw Failure(kind, message);
}

// What guides the search besides the coverage of code. This one ignores it all.
class Guide {
 public:
  virtual ~Guide() = default;

  // A trait is a hash of something that a case did, such as a kind of event. An input with a new trait is kept.
  virtual void note(std::uint64_t /*trait*/) {}
  // What has run so far, such as decoding the input, is not under test.
  virtual void forget_coverage() {}
};

enum class CaseStatus {
  Unusable,  // it is no input of this target
  Ran,       // but was refused, or did not reach what its property is about
  Exercised,
};

struct Outcome {
  CaseStatus status = CaseStatus::Unusable;
  std::size_t part = 0;            // the index of its property, for a target that has them
  std::optional<Finding> finding;  // a Failure gives one with no scenario
};

class Target {
 public:
  virtual ~Target() = default;

  // Any exception but EngineUnusable is a finding.
  Outcome attempt(std::string_view input, Guide& guide);

  virtual std::size_t most_bytes() const { return 4096; }
  // Inputs to start from when there is no corpus.
  virtual std::vector<std::string> examples() const { return {}; }
  // None leaves it to libFuzzer, which changes bytes.
  virtual std::optional<std::string> mutate(std::string_view /*input*/, Dice& /*dice*/) const { return std::nullopt; }
  // By default, the start of one and the end of the other.
  virtual std::string cross(std::string_view first, std::string_view second, Dice& dice) const;
  // The simplest input that shrinking reaches through those that are accepted. By default, it cuts out runs of bytes.
  using Accept = std::function<bool(const std::string&)>;
  virtual std::string simplify(std::string_view input, const Accept& accept) const;

 private:
  virtual Outcome run(std::string_view input, Guide& guide) = 0;
};

}  // namespace tickcheck::fuzz
