// The mirrored and the moved copies of a world, and the way back from them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tickcheck/greeting.hpp"

namespace tickcheck {

// Takes x to flip * x + shift, on each axis.
struct Isometry {
  Vec2 flip{1, 1};
  Vec2 shift{};

  bool is_mirror() const { return flip != Vec2{1, 1}; }
  Vec2 of_direction(Vec2 direction) const;
  // The new top-left corner of a box.
  Vec2 of_corner(Vec2 corner, Vec2 size) const;
  Scenario of(Scenario scenario) const;
  // Such as "its mirror image, left for right".
  std::string name() const;
};

// Those that this engine should treat alike. Up and down differ where a body is one-way or may step up.
std::vector<Isometry> symmetries_of(const Scenario& world, const Greeting& engine);

}  // namespace tickcheck
