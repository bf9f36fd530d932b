#include "collision/sweep/adjacency.hpp"

#include <algorithm>
#include <numeric>

namespace tickcheck::reference::core {

// A counting sort. Node n is counted at n + 2 and filled through n + 1, which leaves its start at n.
void Adjacency::build(const ContactGraph& graph) {
  const std::span starts = at_least(starts_, graph.nodes.size() + 2);
  const std::span neighbours = at_least(neighbours_, 2 * graph.pairs.size());
  std::ranges::fill(starts, 0);
  for (const Pair& pair : graph.pairs) {
    ++starts[pair.a + 2];
    ++starts[pair.b + 2];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  for (const std::uint32_t index : graph.all_pairs()) {
    const NodeIndex a = graph.pairs[index].a;
    const NodeIndex b = graph.pairs[index].b;
    neighbours[starts[a + 1]++] = {b, index};
    neighbours[starts[b + 1]++] = {a, index};
  }
}

}  // namespace tickcheck::reference::core
