// Steps a large world on one thread and on four, for ThreadSanitizer to watch.
#include <cstdlib>

#include "reference/rooms.hpp"

int main() {
  using namespace tickcheck::reference;
  const std::vector<BodyDef> bodies = town(640, 40);
  World single = world_of({.gravity = {0, 980}}, bodies);
  World shared = world_of({.gravity = {0, 980}, .threads = 4}, bodies);
  for (int tick = 0; tick < 20; ++tick) {
    single.step();
    shared.step();
  }
  return single.hash() == shared.hash() ? EXIT_SUCCESS : EXIT_FAILURE;
}
