#include "collision/chain.hpp"

namespace tickcheck::reference::core {

void Chain::sort(std::size_t nodes) {
  links_.clear();
  order_.clear();
  if (unsorted_.empty()) return;
  junctions_.resize(nodes);
  next_link_.resize(unsorted_.size());
  for (auto index = static_cast<std::uint32_t>(unsorted_.size()); index-- > 0;) {
    const Link& link = unsorted_[index];
    next_link_[index] = junctions_[link.low].first_link;
    junctions_[link.low].first_link = index;
    ++junctions_[link.high].waiting;
  }
  for (const Link& link : unsorted_) {
    if (junctions_[link.low].waiting == 0) place_from(link.low);
  }
  // Hits at different times of a step can form a ring, which is then cut anywhere.
  for (std::size_t i = 0; links_.size() < unsorted_.size(); ++i) place_from(unsorted_[i].low);
  for (const NodeIndex node : order_) junctions_[node] = {};
}

void Chain::place_from(NodeIndex start) {
  const auto place = [this](NodeIndex node) {
    if (junctions_[node].placed) return;
    junctions_[node].placed = true;
    order_.push_back(node);
  };
  std::size_t next = order_.size();
  for (place(start); next < order_.size(); ++next) {
    for (std::uint32_t index = junctions_[order_[next]].first_link; index != none; index = next_link_[index]) {
      const Link& link = links_.emplace_back(unsorted_[index]);
      if (--junctions_[link.high].waiting == 0) place(link.high);
    }
  }
}

}  // namespace tickcheck::reference::core
