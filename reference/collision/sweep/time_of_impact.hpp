// The swept test of one pair: a slab test of their relative path against their Minkowski difference.
#pragma once

#include <cstdint>
#include <optional>

#include "collision/detect/contact_graph.hpp"

namespace tickcheck::reference::core {

struct Hit {
  Instant turn = 0;  // its place in the queue: a corner waits for the faces that are met with it, or tiles would snag
  Instant time_of_impact = 0;
  std::uint32_t pair = 0;
  std::uint16_t version = 0;
  Normal normal;
};

// How a pair is tested.
enum class Test : std::uint8_t {
  WholePath,
  EndOverlap,  // where the move is too short to pass through, look only at its end
};

// A quick test that rules out most pairs.
inline bool may_hit(const Node& a, const Node& b) {
  const Lead lead = lead_of(a.path, b.path);
  return Gaps(a.box, b.box).can_meet(lead.least, lead.most);
}

// The time of impact: the first at which a solid pair would overlap, or overlap more deeply than it does.
std::optional<Hit> first_hit(const ContactGraph& graph, std::uint32_t index, Test test);

// Notes in a pair with a sensor when, if at all, the two overlap.
void sense_along_paths(const ContactGraph& graph, Pair& pair, Period period);

}  // namespace tickcheck::reference::core
