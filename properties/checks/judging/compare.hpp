// Comparing runs that should agree.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "tickcheck/property.hpp"

namespace tickcheck {

// Ends the kind of a violation whose runs differ by no more than rounding.
inline constexpr std::string_view rounding_suffix = "-rounding";

// Whether two positions, or two velocities, differ by too little to see: a hundredth, or the last bits of a float.
bool is_rounding(Vec2 a, Vec2 b);

// Takes pairs of ticks in order, and keeps the first difference, the first that can be seen, and the worst.
class Comparison {
 public:
  enum class Depth {
    Outcome,     // who is alive, where, and with what hp
    Gameplay,    // and the states, and the events in any order, without `update` events
    Everything,  // velocities, animations and the very list of events too
  };

  Comparison(double epsilon, Depth depth) : epsilon_(epsilon), depth_(depth) {}

  void add(int tick, const Tick& a, const Tick& b);
  // Either may be null: the body is not listed.
  void add(int tick, const BodyState* a, const BodyState* b);
  // The first `ticks` of both, as far as both reach.
  void add(const Trace& a, const Trace& b, std::size_t ticks = std::string::npos);

  bool differs() const { return first_.has_value() || (widest_.size == 0 && first_in_events_); }
  bool differs_visibly() const { return first_visible_.has_value() || (differs() && !first_); }
  // `when` ends the message: "the x position of body 2 differs by 4 px in tick 3 WHEN". The kind gets
  // `rounding_suffix` unless the runs differ visibly.
  std::optional<Violation> violation(std::string_view kind, std::string_view when) const;
  // Near 0 if the runs came close to differing by more than epsilon.
  double margin() const;

 private:
  struct Difference {
    int tick = 0;
    BodyId id = 0;
    std::string_view field;
    double size = 0;
    std::string_view unit;     // empty for a field that is no number
    std::string_view event{};  // the type of the first event that differs
  };

  void note(const Difference& difference, bool visible = true);
  void add_details(int tick, const BodyState& a, const BodyState& b);
  void add_events(int tick, const std::vector<Event>& a, const std::vector<Event>& b);

  double epsilon_;
  Depth depth_;
  std::optional<Difference> first_;
  std::optional<Difference> first_visible_;
  std::optional<Difference> first_in_events_;  // with an epsilon; it counts only if no position ever differs
  Difference widest_;                          // in position
};

// Whether `found` says more than `known`: a visible difference comes before rounding, and then the larger.
bool is_worse(const Violation& found, const std::optional<Violation>& known);

// In one order, whatever order they came in, and whichever body of a contact was named first.
std::vector<Event> sorted_events(std::vector<Event> events);

// Whether any body is in another place after the last tick than it began in.
bool anything_moved(const Run& run, std::size_t ticks = std::string::npos);

}  // namespace tickcheck
