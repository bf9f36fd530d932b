// A whole game loop: a ball falls for one second of real time, and lands on a floor.
#include <cstdio>

#include "tickcheck/reference/game.hpp"

using namespace tickcheck::reference;

int main() {
  Game game({.world = {.gravity = {0, 980}}, .loop = {.refresh_hz = 30}});
  game.world().spawn({.kind = Kind::Static, .box = {-100, 200, 200, 10}});
  const BodyId ball = game.world().spawn({.box = {0, 0, 8, 8}});

  SteadyClock clock;
  while (game.world().tick() < 60) {
    game.frame(clock);  // sleeps, measures the frame, and runs the ticks that are due
    std::printf("y = %.1f\n", game.drawn(ball).y);
  }
}
