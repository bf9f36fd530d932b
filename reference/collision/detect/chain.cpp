#include "collision/detect/chain.hpp"

#include <utility>

namespace tickcheck::reference::core {

// Kahn's topological sort: a node's links are placed once all the links that lead to it have been.
void Chain::sort(std::size_t nodes, std::uint32_t count) {
  links_ = {};
  order_ = {};
  if (count == 0) return;
  const std::span junctions = at_least(junctions_, nodes);
  const std::span next_link = at_least(next_link_, count + 1);
  const std::span unsorted = std::span(unsorted_);
  for (std::uint32_t index = count; index > 0; --index) {
    next_link[index] = std::exchange(junctions[unsorted[index].low].first_link, index);
    ++junctions[unsorted[index].high].waiting;
  }
  Sieve links(link_storage_, count);
  Sieve order(order_storage_, 2 * std::size_t{count});
  for (std::uint32_t index = 1; index <= count; ++index) {
    const Junction low = junctions[unsorted[index].low];
    links.offer(unsorted[index], low.waiting == 0);
    order.offer(unsorted[index].low, all_of(low.waiting == 0, low.first_link == index));
  }
  const auto place_if = [&](bool ready, NodeIndex node) {
    order.offer(node, ready);
    std::uint32_t index = choose(ready, junctions[node].first_link, 0U);
    do {
      links.offer(unsorted[index], index != 0);
      index = next_link[index];
    } while (index != 0);
  };
  for (std::uint32_t done = 0, cut = 1; done < count; ++done) {
    // Hits at different times of a step can form a ring, which is then cut anywhere.
    for (; done == links.size(); ++cut)
      place_if(std::exchange(junctions[unsorted[cut].low].waiting, 0) > 0, unsorted[cut].low);
    const NodeIndex high = links.kept()[done].high;
    place_if(--junctions[high].waiting == 0, high);
  }
  links_ = links.kept();
  order_ = order.kept();
  for (const NodeIndex node : order_) junctions[node] = {};
}

}  // namespace tickcheck::reference::core
