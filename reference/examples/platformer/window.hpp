// Draws the game. It takes it as const, so drawing cannot change the world.
#pragma once

#include <SDL.h>

#include <memory>
#include <string>

#include "rules.hpp"

namespace platformer {

class Window {
 public:
  // Throws std::runtime_error with SDL's message.
  Window();

  void draw(const Platformer& platformer, bool rewinding);

 private:
  void fill(const tc::Box& box, SDL_Color colour);
  void draw_body(const tc::Game& game, tc::BodyId id);
  void set_title(const std::string& title);

  std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window_{nullptr, SDL_DestroyWindow};
  std::unique_ptr<SDL_Renderer, decltype(&SDL_DestroyRenderer)> renderer_{nullptr, SDL_DestroyRenderer};
};

}  // namespace platformer
