// Plans how bodies that overlap come apart. The corrections are swept like any move, and add no velocity.
#pragma once

#include <cstdint>
#include <vector>

#include "collision/detect/chain.hpp"
#include "collision/detect/pair_finder.hpp"

namespace tickcheck::reference::core {

class Depenetration {
 public:
  explicit Depenetration(ContactGraph& graph) : graph_(graph) {}

  // Changes the exit normal of the pairs for which the axis of least penetration is the wrong one.
  void choose_exit_normals(const State& state);
  void plan(std::vector<Correction>& corrections);

 private:
  // How far a node must move toward lower coordinates, and toward higher ones.
  struct Demand {
    std::array<Fixed, 2> by_bodies{};
    std::array<Fixed, 2> by_walls{-unbounded, -unbounded};
  };

  static constexpr Fixed unbounded = Fixed{1} << 61;

  void keep_crushes(const State& state);
  void leave_seams();
  void pass_on_demands(int sign);

  ContactGraph& graph_;
  Chain chain_;
  std::vector<Demand> demands_;
  std::vector<Vec> moves_;
  std::vector<std::uint8_t> walled_sides_;
};

}  // namespace tickcheck::reference::core
