// Growing cases from a user's scenario, level or capture.
#pragma once

#include "generate/cases.hpp"
#include "generate/palette.hpp"
#include "model/rect_index.hpp"

namespace tickcheck {

// Cuts small plots out of a scenario of any size, each in logarithmic time. The scenario outlives it.
class Seedbed {
 public:
  explicit Seedbed(const Scenario& scenario);

  // The bodies round a random one, where they are; their early inputs; and a stretch of the frames.
  Scenario plot(Dice& dice) const;

 private:
  std::vector<int> bodies_round(Dice& dice) const;

  const Scenario& scenario_;
  RectIndex bodies_;
  std::vector<int> movers_;
  std::vector<Input> early_inputs_;
};

// The base's bodies and inputs, with new movers in its free space that head for what is there.
void grow_world(Scenario& world, const Scenario& base, Palette& palette, Theme theme);

}  // namespace tickcheck
