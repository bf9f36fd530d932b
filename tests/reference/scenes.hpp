#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include "reference/rooms.hpp"

namespace tickcheck::reference {

inline constexpr std::array all_collisions{Collision::Swept, Collision::Substep, Collision::SpeedCap};

// Steps, and counts the events of one type.
inline long run(World& world, int ticks, EventType type = EventType::Contact) {
  long count = 0;
  for (int tick = 0; tick < ticks; ++tick) {
    world.step();
    count += std::ranges::count(world.events(), type, &Event::type);
  }
  return count;
}

}  // namespace tickcheck::reference
