#include "window.hpp"

#include <array>
#include <stdexcept>

namespace platformer {
namespace {

// By Role.
constexpr std::array<SDL_Color, 11> role_colours{{
    {78, 88, 108, 255},
    {150, 160, 180, 255},
    {90, 200, 220, 255},
    {240, 170, 60, 255},
    {240, 170, 60, 130},
    {110, 220, 120, 150},
    {240, 240, 245, 255},
    {170, 90, 130, 255},
    {255, 240, 120, 255},
    {170, 100, 70, 255},
    {250, 90, 30, 255},
}};
constexpr SDL_Color alert_colour{240, 70, 70, 255};

struct Mode {
  const char* title;
  SDL_Color sky;
};

Mode mode_of(const Platformer& platformer, bool rewinding) {
  const tc::Loop& loop = platformer.game().loop();
  if (rewinding) return {"Rewinding", {54, 30, 66, 255}};
  if (loop.paused()) return {"Paused: P goes on, N steps one tick", {44, 44, 44, 255}};
  if (platformer.won()) return {"You won", {22, 60, 36, 255}};
  if (platformer.lost()) return {"You lost: hold R to rewind", {66, 22, 26, 255}};
  if (loop.time_scale() < 1) return {"Slow motion: S ends it", {18, 42, 72, 255}};
  return {"Arrows run, Space jumps, Down ducks, X fires, P pauses, S slows, R rewinds", {20, 24, 34, 255}};
}

}  // namespace

Window::Window() {
  window_.reset(SDL_CreateWindow("", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, screen_width, screen_height,
                                 SDL_WINDOW_RESIZABLE));
  if (window_) renderer_.reset(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_PRESENTVSYNC));
  if (!renderer_) throw std::runtime_error(std::string("cannot open a window: ") + SDL_GetError());
  SDL_RenderSetLogicalSize(renderer_.get(), screen_width, screen_height);
  SDL_SetRenderDrawBlendMode(renderer_.get(), SDL_BLENDMODE_BLEND);
}

void Window::draw(const Platformer& platformer, bool rewinding) {
  const Mode mode = mode_of(platformer, rewinding);
  set_title(mode.title);
  SDL_SetRenderDrawColor(renderer_.get(), mode.sky.r, mode.sky.g, mode.sky.b, mode.sky.a);
  SDL_RenderClear(renderer_.get());
  for (const tc::BodyId id : platformer.game().world().bodies()) draw_body(platformer.game(), id);
  SDL_RenderPresent(renderer_.get());
}

void Window::draw_body(const tc::Game& game, tc::BodyId id) {
  const tc::BodyState body = game.world().body(id);
  const tc::Box box = game.drawn(id);
  const bool alert = body.animation && body.animation->clip != tc::AiState::Idle;
  fill(box, alert ? alert_colour : role_colours.at(body.tag));
  if (body.tag == Brick) return;
  for (int point = 0; point < body.hp.value_or(0); ++point) fill({box.x + 7 * point, box.y - 8, 5, 4}, alert_colour);
}

void Window::fill(const tc::Box& box, SDL_Color colour) {
  const SDL_FRect rect{static_cast<float>(box.x), static_cast<float>(box.y), static_cast<float>(box.width),
                       static_cast<float>(box.height)};
  SDL_SetRenderDrawColor(renderer_.get(), colour.r, colour.g, colour.b, colour.a);
  SDL_RenderFillRectF(renderer_.get(), &rect);
}

void Window::set_title(const std::string& title) {
  if (title != SDL_GetWindowTitle(window_.get())) SDL_SetWindowTitle(window_.get(), title.c_str());
}

}  // namespace platformer
