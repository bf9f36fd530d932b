#include "collision/respond/merged_velocities.hpp"

#include <bit>
#include <utility>

namespace tickcheck::reference::core {

void MergedVelocities::clear(std::size_t nodes, std::size_t links) {
  at_least(groups_, nodes);
  followers_.clear();
  reserve_with_slack(followers_, links);
}

// The low node has all its followers by now, so its group can be made before it follows in turn.
void MergedVelocities::add(const Link& link) {
  absorb(link.low);
  followers_.push_back({link.low, velocity(link.low)});
  std::uint32_t& heap = groups_[root(link.high)].followers;
  heap = meld(heap, static_cast<std::uint32_t>(followers_.size() - 1));
}

void MergedVelocities::absorb_faster(NodeIndex leader) {
  Group& group = groups_[leader];
  while (group.followers != none && followers_[group.followers].velocity > group.velocity) {
    const std::uint32_t top = group.followers;
    Follower& follower = followers_[top];
    group.followers = meld(std::exchange(follower.left, none), std::exchange(follower.right, none));
    const NodeIndex behind = root(follower.node);
    if (behind == leader) continue;
    if (follower.velocity == groups_[behind].velocity) {
      join(leader, behind);
    } else {
      follower.velocity = groups_[behind].velocity;
      group.followers = meld(group.followers, top);
    }
  }
}

std::uint32_t MergedVelocities::meld(std::uint32_t a, std::uint32_t b) {
  std::uint32_t top = none;
  std::uint32_t* hole = &top;
  while (a != none && b != none) {
    if (followers_[a].velocity < followers_[b].velocity) std::swap(a, b);
    Follower& faster = followers_[*hole = a];
    a = std::exchange(faster.right, faster.left);
    hole = &faster.left;
  }
  *hole = a != none ? a : b;
  return top;
}

void MergedVelocities::join(NodeIndex leader, NodeIndex follower) {
  Group& ahead = groups_[leader];
  Group& behind = groups_[follower];
  ahead.mass += behind.mass;
  const auto excess_bits = std::bit_width(static_cast<std::uint64_t>(ahead.mass >> 63));
  ahead.velocity += share(behind.velocity - ahead.velocity, static_cast<Fixed>(behind.mass >> excess_bits),
                          static_cast<Fixed>(ahead.mass >> excess_bits));
  ahead.followers = meld(ahead.followers, behind.followers);
  behind.parent = leader;
}

}  // namespace tickcheck::reference::core
