// A platformer: touch the orange switch to open the door, ride the lift, shoot through the bricks, and reach the green
// goal.
#include <SDL.h>

#include <cstdio>
#include <stdexcept>
#include <string>
#include <string_view>

#include "rules.hpp"
#include "window.hpp"

#ifdef PLATFORMER_SAVES_SCENARIOS
#include "tickcheck/recording.hpp"
#endif

namespace platformer {
namespace {

class Session {
 public:
  void play() {
    tc::SteadyClock clock;
    while (read_events()) {
      SDL_Delay(1);  // spares the processor where the display does not wait
      const tc::Milliseconds elapsed = game().loop().wait(clock);
      if (rewind_.held()) {
        game().rewind(backwards_.advance(elapsed).steps);
      } else {
        game().frame(elapsed);
      }
      window_.draw(platformer_, rewind_.held());
    }
  }

  tc::Game& game() { return platformer_.game(); }

 private:
  // False when the player quits.
  bool read_events() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      const bool down = event.type == SDL_KEYDOWN;
      if (event.type == SDL_QUIT || (down && event.key.keysym.sym == SDLK_ESCAPE)) return false;
      if (down || event.type == SDL_KEYUP) hold(event.key.keysym.sym, down);
      if (down && event.key.repeat == 0) control_time(event.key.keysym.sym);
    }
    return true;
  }

  void hold(SDL_Keycode key, bool down) {
    Controls& controls = platformer_.controls();
    if (key == SDLK_LEFT) controls.left.sample(down);
    if (key == SDLK_RIGHT) controls.right.sample(down);
    if (key == SDLK_SPACE) controls.jump.sample(down);
    if (key == SDLK_DOWN) controls.down.sample(down);
    if (key == SDLK_x) controls.fire.sample(down);
    if (key == SDLK_r) rewind_.sample(down);
  }

  void control_time(SDL_Keycode key) {
    tc::Loop& loop = game().loop();
    if (key == SDLK_p) loop.set_paused(!loop.paused());
    if (key == SDLK_n) loop.single_step();
    if (key == SDLK_s) loop.set_time_scale(loop.time_scale() < 1 ? 1 : 0.1);
  }

  Platformer platformer_;
  Window window_;
  tc::Button rewind_;
  tc::Loop backwards_{60};  // rewinding, too, keeps its speed at any frame rate
};

void save(const tc::Recording& recording, const std::string& path) {
#ifdef PLATFORMER_SAVES_SCENARIOS
  const bool faithful = tickcheck::save_scenario(recording, path).faithful;
  std::printf("Saved %zu ticks; the replay %s.\n", recording.ticks.size(), faithful ? "ends the same" : "differs");
#else
  throw std::runtime_error("saving " + std::to_string(recording.ticks.size()) + " ticks to " + path +
                           " needs a build with TICKCHECK_HARNESS");
#endif
}

}  // namespace
}  // namespace platformer

int main(int argc, char* argv[]) {
  const bool records = argc == 3 && std::string_view(argv[1]) == "--record";
  if (argc > 1 && !records) {
    std::fputs("usage: platformer [--record SCENARIO.json]\n", stderr);
    return 2;
  }
  int status = 0;
  try {
    platformer::Session session;
    session.play();
    if (records) platformer::save(session.game().recording(), argv[2]);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "platformer: %s\n", error.what());
    status = 1;
  }
  SDL_Quit();
  return status;
}
