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

#include "campaign/extent.hpp"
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

// The time that a stretched case has.
struct Allowance {
  double seconds = 3;     // for its largest form
  double timeout_s = 10;  // after which it is ended
};

// What a running case tells its search, and asks of it. This one ignores it all.
class Guide {
 public:
  virtual ~Guide() = default;

  // A trait is a hash of something that a case did, such as a kind of event. An input with a new trait is kept.
  virtual void note(std::uint64_t /*trait*/) {}
  // What has run so far, such as decoding the input, is not under test.
  virtual void forget_coverage() {}

  virtual Allowance allowance() const { return {}; }
  // This packed world is what runs now. With `may_time_out`, a correct engine could be too slow for it.
  virtual void begin_stretched(std::string_view /*packed*/, bool /*may_time_out*/) {}
  virtual bool excuses_hang() const { return false; }
  // The case has failed. The runs that confirm it do not count toward its timeout.
  virtual void stop_clock() {}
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
  // Of a world.
  Extent extent{};
  std::size_t inputs = 0;
  double trace_entries = 0;  // of all its runs, as trace_size counts them
  std::string stored{};      // for a stretched one: the input that gives what was run
};

Outcome failed_outcome(std::string kind, std::string message);

class Target {
 public:
  virtual ~Target() = default;

  // An input has the form in which it is stored, and the form in which a search holds it. Most targets have one for
  // both.
  virtual bool packs_worlds() const { return false; }
  virtual std::string load(std::string_view stored) const { return std::string(stored); }
  virtual std::string store(std::string_view loaded) const { return std::string(loaded); }

  // Any exception but EngineUnusable is a finding.
  Outcome attempt(std::string_view stored, Guide& guide) { return attempt_loaded(load(stored), guide); }
  Outcome attempt_loaded(std::string_view input, Guide& guide);

  // Stored inputs to start from when there is no corpus.
  virtual std::vector<std::string> examples() const { return {}; }
  // Words that libFuzzer puts into inputs.
  virtual std::vector<std::string> dictionary() const { return {}; }

  // From here to `cross`, inputs are loaded ones.
  virtual std::size_t most_bytes() const { return 4096; }
  // None leaves it to libFuzzer, which changes bytes.
  virtual std::optional<std::string> mutate(std::string_view /*input*/, Dice& /*dice*/) const { return std::nullopt; }
  // Has libFuzzer change one whole number, since it knows those that the engine compares with.
  using ChangeBytes = std::function<void(void* bytes, std::size_t size)>;
  virtual std::optional<std::string> mutate_number(std::string_view /*input*/, Dice& /*dice*/,
                                                   const ChangeBytes& /*change*/) const {
    return std::nullopt;
  }
  // About how many times as long it takes to run as a typical case of `check`.
  virtual double cost(std::string_view /*input*/) const { return 1; }
  // An input that makes this one, or one like it, large or long.
  virtual std::optional<std::string> stretch(std::string_view /*input*/, Dice& /*dice*/) const { return std::nullopt; }
  virtual bool is_stretched(std::string_view /*input*/) const { return false; }
  // By default, the start of one and the end of the other.
  virtual std::string cross(std::string_view first, std::string_view second, Dice& dice) const;

  // The simplest stored input that shrinking reaches through those that are accepted. By default, it cuts out runs of
  // bytes.
  using Accept = std::function<bool(const std::string&)>;
  virtual std::string simplify(std::string_view input, const Accept& accept) const;

 private:
  virtual Outcome run(std::string_view input, Guide& guide) = 0;
};

}  // namespace tickcheck::fuzz
