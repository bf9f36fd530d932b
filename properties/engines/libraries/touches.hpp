// Turns what a library says about touching pairs into the events of a tick.
#pragma once

#include <utility>
#include <vector>

#include "tickcheck/trace.hpp"

namespace tickcheck::rigid_body {

class Touches {
 public:
  // For a library that says when a touch begins and ends.
  void begin(const Body& a, const Body& b);
  void end(const Body& a, const Body& b);
  // For one that lists, in each step, the pairs that touch. The bodies stay where they are until they die.
  void list(const Body& a, const Body& b);

  // Call it before the library hears of the death, which is no `exit`.
  void note_death(BodyId id);
  void finish_step();

  // Of the last step.
  const std::vector<Event>& events() const { return finished_; }

 private:
  struct Pair {
    std::pair<BodyId, BodyId> ids;  // the lower first
    const Body* a;
    const Body* b;
  };

  void report_sensing(EventType type, const Body& a, const Body& b);
  void report_changes_in_list();

  std::vector<Pair> listed_;
  std::vector<Pair> listed_before_;  // sorted
  BodyId dying_ = 0;
  std::vector<Event> pending_;
  std::vector<Event> finished_;
};

}  // namespace tickcheck::rigid_body
