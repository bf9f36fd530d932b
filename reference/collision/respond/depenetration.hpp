// Plans how bodies that overlap come apart. The corrections are swept like any move, and add no velocity.
#pragma once

#include <cstdint>
#include <vector>

#include "collision/detect/chain.hpp"
#include "collision/detect/pair_finder.hpp"
#include "collision/respond/wall_exit.hpp"

namespace tickcheck::reference::core {

class Depenetration {
 public:
  explicit Depenetration(ContactGraph& graph) : graph_(graph) {}

  // Changes the exit normal of the pairs for which the axis of least penetration is the wrong one.
  void choose_exit_normals(State& state, Space& space);
  void plan(std::vector<Correction>& corrections);

 private:
  // How far a node must move toward lower coordinates, and toward higher ones.
  struct Demand {
    std::array<Fixed, 2> by_bodies{};
    std::array<Fixed, 2> by_walls{-unbounded, -unbounded};
  };

  static constexpr Fixed unbounded = Fixed{1} << 61;

  void keep_crushes(const State& state);
  void leave_walls(State& state, Space& space);
  void pass_on_demands(int sign);
  void drop_needless_moves(int axis, int sign);

  ContactGraph& graph_;
  Chain chain_;
  std::vector<Demand> demands_;
  std::vector<Vec> moves_;
  std::vector<Fixed> needs_;  // of each node: the most that the bodies behind it need it to move
  WallExit wall_exit_;
  std::vector<Pair*> wall_pairs_;  // of the body at hand
  std::vector<bool> buried_;       // of each node: it has no way out of the walls, and stays in them
};

}  // namespace tickcheck::reference::core
