// A property: which cases it wants, what it runs for each, and how it judges the traces.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tickcheck/greeting.hpp"
#include "tickcheck/scenario.hpp"
#include "tickcheck/trace.hpp"

namespace tickcheck {

struct Violation {
  std::string kind{};  // a short fixed name for the cause, such as "crossed-wall"; shrinking keeps it
  std::string message{};
  int tick = 0;
  std::vector<BodyId> ids{};
  double size = 0;     // how bad it is, in `unit`; shrinking keeps it visible
  std::string unit{};  // "px", "steps" or "hp"; empty for a fault that has no size

  bool operator==(const Violation&) const = default;
};

struct Judgement {
  bool exercised = false;  // the case reached the situation that the property is about
  std::optional<Violation> violation{};
  // How near a case that held came to failing; 0 is nearest. It guides fuzzers, and never changes a verdict.
  double margin = std::numeric_limits<double>::infinity();
  // The runs that show the violation, if not all are needed. A finding keeps these, and is judged on them again.
  std::vector<std::size_t> witnesses{};
  // Those of Property::situations that the case reached and judged.
  std::vector<std::string_view> reached{};
};

struct Run {
  Scenario scenario{};
  Trace trace{};
};

// Where a case comes from.
struct CaseSource {
  std::uint64_t seed = 0;
  const Scenario* base = nullptr;               // when set, the case is grown from this scenario
  std::int64_t index = 0;                       // how many the run has made before it: later ones may be large or long
  int reach = std::numeric_limits<int>::max();  // a bound on their size, as CheckSettings::reach is
};

class Property {
 public:
  virtual ~Property() = default;

  virtual std::string_view name() const = 0;
  virtual std::string_view summary() const = 0;
  // Why the engine cannot be judged at all, such as a feature that it lacks.
  virtual std::optional<std::string> why_skipped(const Greeting& engine) const;
  // One case that the engine can be sent. By default, a world with a mixture of its features.
  virtual Scenario generate(const CaseSource& source, const Greeting& engine) const;
  // What to run for a case: the case itself, then any that it is compared with. None, if it is no case for this
  // property. Shrinkers and fuzzers pass in any valid scenario.
  virtual std::vector<Scenario> plan(const Scenario& scenario, const Greeting& engine) const;
  // Judges the runs of a plan. Every number in the traces is finite, and their lengths fit their scenarios.
  virtual Judgement judge(std::span<const Run> runs, const Greeting& engine) const = 0;
  // The situations that the property is about, and that this engine can be put in, such as "a landing across a seam".
  // A report names those that no case reached. The texts must last as long as the property.
  virtual std::vector<std::string_view> situations(const Greeting& /*engine*/) const { return {}; }
};

// The built-in properties, in the order in which they are reported.
std::span<const Property* const> builtin_properties();
// Null if no built-in property has that name.
const Property* find_property(std::string_view name);

}  // namespace tickcheck
