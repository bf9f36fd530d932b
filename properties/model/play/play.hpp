// A play: the buttons that are pressed in one level of a game, from its start.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace tickcheck::play {

// Bit i stands for button i of the game's greeting.
using Buttons = std::uint32_t;
inline constexpr std::size_t most_buttons = 32;
inline constexpr int most_play_ticks = 1'000'000;

// Exactly these buttons are down for so many ticks.
struct Held {
  int ticks = 0;
  Buttons buttons = 0;

  bool operator==(const Held&) const = default;
};

using Hold = std::vector<Held>;

struct Play {
  std::string level;
  std::uint64_t seed = 0;  // for the game's own random numbers
  Hold hold;
  int from = 1;                   // the first tick to report
  std::vector<double> frames_ms;  // if there are any, the ticks go through the game's own loop

  bool operator==(const Play&) const = default;
};

int ticks_of(const Hold& hold);
// Ticks count from 1. None is down outside the hold.
Buttons buttons_at(const Hold& hold, int tick);
// Both join neighbours that have the same buttons.
void append(Hold& hold, Held more);
void append(Hold& hold, const Hold& more);
// The ticks after `after`, up to and with `last`.
Hold slice(const Hold& hold, int after, int last);

std::vector<std::string> names_of_buttons(Buttons buttons, const std::vector<std::string>& names);
// For a game whose list of buttons has changed. A button that is gone is not pressed.
Hold with_buttons_of(const Hold& hold, const std::vector<std::string>& before, const std::vector<std::string>& now);

// Such as "hold right for 41 ticks, then press dash". The middle of a long one is left out.
std::string recipe_of(const Hold& hold, const std::vector<std::string>& names, std::size_t most_steps = 24);

}  // namespace tickcheck::play
