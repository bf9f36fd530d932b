// The narrow phase's tests of two boxes, on both axes at once and with no branch. They give the same answers as the
// functions in aabb.hpp.
#pragma once

#include "geometry/aabb.hpp"

namespace tickcheck::reference::core {

class Gaps {
 public:
  Gaps(const Aabb& a, const Aabb& b)
      : ahead_(lanes(b.min) - lanes(a.max) + skin), behind_(lanes(a.min) - lanes(b.max) + skin) {}

  // Once the first box has moved by this much more than the second.
  Gaps after(Lanes lead) const { return {ahead_ - lead, behind_ + lead}; }

  bool overlap() const { return overlapping_axes() == both_axes; }
  bool adjoin() const {
    const Axes too_far = negative_axes((2 * skin - ahead_) | (2 * skin - behind_));
    return all_of(too_far == 0, overlapping_axes() != 0);
  }

  // The normal from the first to the second if they adjoin, and else none. Not for boxes that overlap.
  Normal touch() const {
    const auto axis = static_cast<int>(overlapping_axes() & 1);
    const auto lies_behind = static_cast<int>(negative_axes(ahead_ - behind_) >> axis & 1);
    return Normal::along(axis, (1 - 2 * lies_behind) & -static_cast<int>(adjoin()));
  }

  // Whether they can overlap while the first one's lead on each axis stays in a range, which includes 0.
  bool can_meet(Lanes least_lead, Lanes most_lead) const {
    return negative_axes((ahead_ - most_lead) & (behind_ + least_lead)) == both_axes;
  }
  // The same for a lead that grows steadily.
  bool can_meet(Lanes lead) const {
    return negative_axes((ahead_ | (ahead_ - lead)) & (behind_ | (behind_ + lead))) == both_axes;
  }

 private:
  Gaps(Lanes ahead, Lanes behind) : ahead_(ahead), behind_(behind) {}

  Axes overlapping_axes() const { return negative_axes(ahead_ & behind_); }

  // How far the first can go in each direction before it is more than a skin past the other's face.
  Lanes ahead_;
  Lanes behind_;
};

}  // namespace tickcheck::reference::core
