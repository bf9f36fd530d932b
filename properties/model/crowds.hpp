// The bulk of a large scenario: many bodies that are alike, and many inputs that are alike. Only their number matters,
// so they are shrunk and shown as a whole, apart from the few bodies that the action is about.
#pragma once

#include <vector>

#include "tickcheck/scenario.hpp"

namespace tickcheck {

inline constexpr int least_crowd = 25;

// Bodies of one kind and size, spawned ones included, in the order in which they are made.
using Crowd = std::vector<const Body*>;
std::vector<Crowd> crowds_of(const Scenario& scenario);

// Inputs of one action to one body that is in no crowd, by their places in the list.
using InputStream = std::vector<int>;
std::vector<InputStream> input_streams_of(const Scenario& scenario);

// The places in the list of the inputs that are in no stream, and are for no body of a crowd.
std::vector<int> single_inputs_of(const Scenario& scenario);

// Tells the bodies in a scenario's crowds from the others.
class CrowdMembers {
 public:
  explicit CrowdMembers(const Scenario& scenario);

  bool empty() const { return ids_.empty(); }
  int count() const { return static_cast<int>(ids_.size()); }
  bool contains(BodyId id) const;

 private:
  std::vector<BodyId> ids_;  // sorted
};

}  // namespace tickcheck
