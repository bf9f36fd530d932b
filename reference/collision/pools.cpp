#include "collision/pools.hpp"

#include <bit>
#include <utility>

namespace tickcheck::reference::core {

void Pools::clear(std::size_t nodes, std::size_t links) {
  at_least(pools_, nodes);
  followers_.clear();
  reserve_with_slack(followers_, links);
}

// The low node has all its followers by now, so its pool can be made before it follows in turn.
void Pools::add(const Link& link, Scene& scene) {
  absorb(link.low, scene);
  followers_.push_back({link, velocity(link.low)});
  std::uint32_t& heap = pools_[root(link.high)].followers;
  heap = meld(heap, static_cast<std::uint32_t>(followers_.size() - 1));
}

void Pools::absorb_faster(NodeIndex leader, Scene& scene) {
  Pool& pool = pools_[leader];
  while (pool.followers != none && followers_[pool.followers].velocity > pool.velocity) {
    const std::uint32_t top = pool.followers;
    Follower& follower = followers_[top];
    pool.followers = meld(std::exchange(follower.left, none), std::exchange(follower.right, none));
    const NodeIndex behind = root(follower.link.low);
    if (behind == leader) continue;
    if (follower.velocity == pools_[behind].velocity) {
      scene.pairs[follower.link.pair].press(follower.link.way, end_of_step);
      join(leader, behind);
    } else {
      follower.velocity = pools_[behind].velocity;
      pool.followers = meld(pool.followers, top);
    }
  }
}

std::uint32_t Pools::meld(std::uint32_t a, std::uint32_t b) {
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

void Pools::join(NodeIndex leader, NodeIndex follower) {
  Pool& ahead = pools_[leader];
  Pool& behind = pools_[follower];
  ahead.mass += behind.mass;
  const auto excess_bits = std::bit_width(static_cast<std::uint64_t>(ahead.mass >> 62));
  ahead.velocity += share(behind.velocity - ahead.velocity, static_cast<Fixed>(behind.mass >> excess_bits),
                          static_cast<Fixed>(ahead.mass >> excess_bits));
  ahead.followers = meld(ahead.followers, behind.followers);
  behind.parent = leader;
}

}  // namespace tickcheck::reference::core
