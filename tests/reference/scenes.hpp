#pragma once

#include <gtest/gtest.h>

#include <algorithm>

#include "tickcheck/reference/world.hpp"

namespace tickcheck::reference {

inline BodyDef wall(Box box) { return {.kind = Kind::Static, .box = box}; }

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
