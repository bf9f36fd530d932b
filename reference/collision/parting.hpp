// Plans how bodies that overlap come apart. The shoves are swept like any move, and add no velocity.
#pragma once

#include <cstdint>
#include <vector>

#include "collision/chain.hpp"
#include "collision/pair_finder.hpp"

namespace tickcheck::reference::core {

class Parting {
 public:
  explicit Parting(Scene& scene) : scene_(scene) {}

  // Mends the pairs whose shortest way out is the wrong one.
  void choose_ways_out(const State& state);
  void plan(std::vector<Shove>& shoves);

 private:
  // For the passes toward lower and toward higher coordinates.
  struct Demand {
    std::array<Fixed, 2> by_bodies{};
    std::array<Fixed, 2> by_walls{-unbounded, -unbounded};
  };

  static constexpr Fixed unbounded = Fixed{1} << 61;

  void keep_crushes(const State& state);
  void leave_seams();
  void pass_on_demands(int sign);

  Scene& scene_;
  Chain chain_;
  std::vector<Demand> demands_;
  std::vector<Vec> moves_;
  std::vector<std::uint8_t> walled_sides_;
};

}  // namespace tickcheck::reference::core
