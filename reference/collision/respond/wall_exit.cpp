#include "collision/respond/wall_exit.hpp"

#include <algorithm>
#include <cstdlib>

namespace tickcheck::reference::core {
namespace {

// Keeps the work linear for a body that overlaps a great many tiles.
constexpr std::size_t most_exits_tried = 32;

// Other than by the axis of least penetration, a body goes at most twice its size.
Vec exits_from(const Aabb& body, const Aabb& wall) {
  const auto depth = [&](int axis) { return -gap(body, wall, normal_on(body, wall, axis)); };
  Vec exits{};
  for (const int axis : {0, 1}) {
    if (depth(axis) <= std::max(depth(1 - axis), 2 * body.size(axis)))
      exits[axis] = -normal_on(body, wall, axis).sign * depth(axis);
  }
  return exits;
}

bool clears(Fixed move, Fixed exit) { return exit != 0 && part_within(exit, move) == exit; }

Fixed taxicab_length(Vec move) { return std::abs(move[0]) + std::abs(move[1]); }

// Whether the body can make the move without entering another wall, one axis after the other, in either order.
bool is_free(const Body& body, Vec move, const Bodies& bodies, const StaticIndex& statics) {
  const auto is_leg_free = [&](const Aabb& area) {
    bool free = true;
    statics.query(CoarseBox::around_any(area), [&](std::uint32_t id) {
      const Body& wall = bodies.statics.list[id];
      if (wall.sensor || wall.one_way || !can_pair(body, wall)) return;
      if (overlap(area, wall.box) && !overlap(body.box, wall.box)) free = false;
    });
    return free;
  };
  return std::ranges::any_of(std::array{Vec{move[0], 0}, Vec{0, move[1]}}, [&](Vec first) {
    Aabb corner = body.box;
    corner.shift(first);
    return is_leg_free(body.box.swept(first)) && is_leg_free(corner.swept({move[0] - first[0], move[1] - first[1]}));
  });
}

}  // namespace

// Adds the move on y that clears the walls which the move on x leaves.
std::optional<Vec> WallExit::complete(Fixed move_x) const {
  Fixed move_y = 0;
  for (const Exits& exits : walls_) {
    if (clears(move_x, exits[0]) || clears(move_y, exits[1])) continue;
    if (exits[1] == 0 || part_within(move_y, exits[1]) != move_y) return std::nullopt;
    move_y = exits[1];
  }
  return Vec{move_x, move_y};
}

bool WallExit::choose(const ContactGraph& graph, std::span<Pair* const> pairs, State& state, Space& space) {
  const Body& body = state.bodies[graph.nodes[pairs[0]->a].ref];
  walls_.clear();
  moves_x_.assign(1, 0);
  for (const Pair* pair : pairs)
    moves_x_.push_back(walls_.emplace_back(exits_from(body.box, graph.nodes[pair->b].box))[0]);
  std::ranges::sort(moves_x_, {}, [](Fixed move) { return std::pair(std::abs(move), move); });
  moves_x_.erase(std::unique(moves_x_.begin(), moves_x_.end()), moves_x_.end());
  moves_x_.resize(std::min(moves_x_.size(), most_exits_tried));

  std::optional<Vec> best;
  for (const Fixed move_x : moves_x_) {
    const std::optional<Vec> move = complete(move_x);
    if (!move || (best && taxicab_length(*move) >= taxicab_length(*best))) continue;
    if (is_free(body, *move, state.bodies, space.statics(state))) best = move;
  }
  if (!best) return false;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const Exits& exits = walls_[i];
    const bool by_x =
        clears((*best)[0], exits[0]) && !(clears((*best)[1], exits[1]) && std::abs(exits[1]) <= std::abs(exits[0]));
    const int axis = by_x ? 0 : 1;
    pairs[i]->touch = pairs[i]->exit_normal = Normal::along(axis, exits[axis] > 0 ? -1 : 1);
  }
  return true;
}

}  // namespace tickcheck::reference::core
