// Lets tickcheck play a C++ game:
//   c++ -std=c++20 -o tickcheck_game tickcheck_game.cpp && tickcheck play --game-cmd ./tickcheck_game
// Units are pixels, y points down, and a box is its left, top, width and height.
#include <cmath>

#include "tickcheck_kit.hpp"

namespace {

namespace kit = tickcheck_kit;

// ---- YOUR GAME: include your own in place of this one. Its key opens the door to the exit. ----

struct Rect {
  double x, y, width, height;

  bool overlaps(const Rect& other) const {
    return x < other.x + other.width && other.x < x + width && y < other.y + other.height && other.y < y + height;
  }
};

struct Game {
  Rect player{32, 152, 8, 12};
  // The last is the door.
  std::vector<Rect> walls{{0, 164, 320, 16},  {0, 0, 320, 16},  {0, 16, 16, 148},
                          {304, 16, 16, 148}, {96, 128, 48, 8}, {240, 16, 8, 148}};
  double fall_speed = 0;
  bool has_key = false;

  void update(const kit::Buttons& buttons) {
    if (buttons.contains("jump") && is_blocked(0, 1)) fall_speed = -7.5;
    fall_speed += 0.5;
    move((buttons.contains("right") ? 1 : 0) - (buttons.contains("left") ? 1 : 0), 0, 2);
    if (!move(0, fall_speed > 0 ? 1 : -1, static_cast<int>(std::abs(fall_speed)))) fall_speed = 0;
    if (!has_key && player.overlaps({116, 112, 8, 8})) {
      has_key = true;
      walls.pop_back();
    }
  }

  bool is_blocked(double x, double y) const {
    const Rect moved{player.x + x, player.y + y, player.width, player.height};
    return std::ranges::any_of(walls, [&](const Rect& wall) { return wall.overlaps(moved); });
  }

  // A pixel at a time, so that no wall is skipped. False if one is in the way.
  bool move(double x, double y, int pixels) {
    for (int moved = 0; moved < pixels; ++moved) {
      if (is_blocked(x, y)) return false;
      player.x += x;
      player.y += y;
    }
    return true;
  }
};

// ---- THE THREE FUNCTIONS ----

kit::Shape shape_of(const Rect& rect) { return kit::box(rect.x, rect.y, rect.width, rect.height); }

// A new one each time: nothing may be left of the last play.
std::unique_ptr<Game> start(const std::string& /*level*/, std::uint64_t /*seed*/) { return std::make_unique<Game>(); }

kit::Tick tick(Game& game, const kit::Buttons& buttons, double /*seconds*/) {
  const bool had_key = game.has_key;
  game.update(buttons);
  return {.bodies = {{.shape = shape_of(game.player)}},
          .state = {{"key", game.has_key}},
          .solids_changed = game.has_key != had_key,
          .reached = game.player.x > 280 ? "exit" : ""};
}

std::vector<kit::Shape> solids(Game& game) {
  std::vector<kit::Shape> shapes(game.walls.size());
  std::ranges::transform(game.walls, shapes.begin(), shape_of);
  return shapes;
}

}  // namespace

int main() {
  return kit::serve<Game>({.name = "my-game",
                           .buttons = {"left", "right", "jump"},
                           .levels = {"room"},
                           .start = start,
                           .tick = tick,
                           .solids = solids});
}
