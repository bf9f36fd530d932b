// Whether a kit plays what it is asked to.
#include <fmt/core.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>

#include "app/game_doctor/examinations.hpp"

namespace tickcheck::play {
namespace {

constexpr std::size_t no_tick = std::string::npos;

std::size_t first_unlike(GameUnderTest& game, const std::vector<Tick>& ticks, const Play& play) {
  return first_unlike_tick(ticks, game.run(play).ticks, game.greeting().engine.epsilon);
}

// Some buttons act only beside another, or in the air.
bool has_effect(GameUnderTest& game, Buttons button) {
  const int moment = game.greeting().ticks_in(0.25);
  const auto with = [&](Buttons beside, Buttons tried) {
    return game.play_of({game.wait(settling_seconds), {moment, beside}, {moment, beside | tried}, game.wait(0.5)});
  };
  const auto acts_beside = [&](Buttons beside) {
    return first_unlike(game, game.run(with(beside, 0)).ticks, with(beside, button)) != no_tick;
  };
  if (acts_beside(0)) return true;
  for (std::size_t index = 0; index < game.greeting().buttons.size(); ++index) {
    if (const Buttons other = Buttons{1} << index; other != button && acts_beside(other)) return true;
  }
  return false;
}

bool letting_go_has_effect(GameUnderTest& game, Buttons button) {
  const Held settle = game.wait(settling_seconds);
  const Held second = game.wait(1);
  const PlayTrace tapped = game.run(game.play_of({settle, {1, button}, second}));
  return first_unlike(game, tapped.ticks, game.play_of({settle, {1 + second.ticks, button}})) != no_tick;
}

}  // namespace

void examine_tick_counts(GameUnderTest& game, GameRemarks& remarks) {
  // If runs of one tick are answered rightly, what goes wrong with the same buttons in longer runs is the counting.
  game.run(game.play_of(Hold(9, {1, 0})));
  try {
    game.run(game.play_of({{3, 0}, {2, 0}, {4, 0}}));
  } catch (const EngineUnusable& error) {
    remarks.push_back({Severity::Mistake, "tick-count",
                       fmt::format("{}\nA run of \"hold\" begins with its number of ticks. Take that many, and "
                                   "report each.",
                                   error.what())});
  }
}

void examine_repeats(GameUnderTest& game, GameRemarks& remarks) {
  constexpr int tries = 3;
  const Play tour = game.play_of(game.tour());
  game.restart();
  const std::vector<Tick> first = game.run(tour).ticks;
  std::size_t later = no_tick;
  for (int again = 0; again < tries && later == no_tick; ++again) {
    // This one ends with every button down, in case the next play finds them so.
    game.run(game.play_of(
        {{game.greeting().ticks_in(0.5), ~Buttons{0} >> (most_buttons - game.greeting().buttons.size())}}));
    later = first_unlike(game, first, tour);
  }
  for (int again = 0; again < (later == no_tick ? 1 : tries); ++again) {
    game.restart();
    const std::size_t fresh = first_unlike(game, first, tour);
    if (fresh == no_tick) continue;
    remarks.push_back({Severity::Mistake, "unseeded",
                       fmt::format("one play differs from tick {} on in two new processes. Seed every random number "
                                   "with the request's \"seed\", and let nothing read the clock. If the engine itself "
                                   "varies a little, put an \"epsilon\" in the greeting.",
                                   fresh + 1)});
    return;
  }
  if (later == no_tick) return;
  remarks.push_back({Severity::Mistake, "left-over",
                     fmt::format("a play differs from tick {} on when others came before it. Something is left over: "
                                 "make the player, the level, the timers, the held buttons and the random numbers anew "
                                 "for each play.",
                                 later + 1)});
}

void examine_from(GameUnderTest& game, GameRemarks& remarks) {
  Play play = game.play_of(game.tour());
  std::vector<Tick> ticks = game.run(play).ticks;
  if (ticks.size() < 2) return;
  const std::size_t hidden = ticks.size() * 2 / 3;
  ticks.erase(ticks.begin(), ticks.begin() + static_cast<std::ptrdiff_t>(hidden));
  play.from = static_cast<int>(hidden) + 1;
  const char* const remedy = R"(Take every tick of "hold", and report those from "from" on; the first tick is 1.)";
  try {
    if (first_unlike(game, ticks, play) == no_tick) return;
    remarks.push_back(
        {Severity::Mistake, "from",
         fmt::format("with \"from\": {}, the ticks are not those of the whole play. {}", play.from, remedy)});
  } catch (const EngineUnusable& error) {
    remarks.push_back({Severity::Mistake, "from", fmt::format("{}\n{}", error.what(), remedy)});
  }
}

void examine_marks(GameUnderTest& game, GameRemarks& remarks) {
  const std::vector<Tick> ticks = game.run(game.play_of(game.tour())).ticks;
  const auto always = [&](auto holds) { return std::ranges::all_of(ticks, holds); };
  const auto mistake = [&](const char* kind, const char* message) {
    remarks.push_back({Severity::Mistake, kind, message});
  };
  if (always([](const Tick& tick) { return !tick.player(); })) {
    mistake("no-player", "no tick has a body with \"id\": 1, which must be the player.");
  } else if (ticks.size() == 1) {
    mistake("always-over", "the play is \"over\" in its first tick. Say so only when the player has died or won.");
  } else if (always([](const Tick& tick) { return !tick.player() || tick.player()->placed; })) {
    mistake("always-placed",
            "the player is \"placed\" in every tick, so no move is judged. Say so only when the game "
            "puts it somewhere, as at a respawn.");
  } else if (always([](const Tick& tick) { return tick.busy; })) {
    remarks.push_back({Severity::Doubt, "always-busy",
                       fmt::format("all of {} ticks are \"busy\", so the player is never found stuck. Start the level "
                                   "after its menus and its opening scene.",
                                   ticks.size())});
  }
  std::set<std::map<std::string, std::string>> states;
  for (const Tick& tick : ticks) states.insert(tick.state);
  if (states.size() > std::max<std::size_t>(ticks.size() / 10, 8)) {
    remarks.push_back({Severity::Doubt, "restless-state",
                       fmt::format("\"state\" takes {} values in {} ticks. Each counts as progress, so the search will "
                                   "not get far. Leave out timers, positions and speeds.",
                                   states.size(), ticks.size())});
  }
}

void examine_buttons(GameUnderTest& game, GameRemarks& remarks) {
  const std::vector<std::string>& names = game.greeting().buttons;
  std::vector<std::string> idle;
  bool any_lets_go = false;
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (!has_effect(game, Buttons{1} << index)) idle.push_back(names[index]);
    any_lets_go = any_lets_go || letting_go_has_effect(game, Buttons{1} << index);
  }
  if (idle.size() == names.size()) {
    remarks.push_back({Severity::Mistake, "dead-buttons",
                       "no button changes anything. Hand the buttons to the game before each tick, by the names in "
                       "the greeting, and report where the player is after the tick."});
  } else if (!idle.empty()) {
    remarks.push_back(
        {Severity::Doubt, "dead-button",
         fmt::format("nothing that is reported changes with: {}. That is fine for a button that acts only "
                     "further on, or on what is not reported. Otherwise check its name.",
                     fmt::join(idle, ", "))});
  }
  if (idle.size() < names.size() && !any_lets_go) {
    remarks.push_back({Severity::Doubt, "never-released",
                       "a tap of any button does the same as holding it. Unless the game is like that, release the "
                       "buttons that a run of \"hold\" does not name."});
  }
}

void examine_frames(GameUnderTest& game, GameRemarks& remarks) {
  if (!game.greeting().engine.has(Feature::Loop)) return;
  constexpr int frames = 30;
  Play play = game.play_of({{4 * frames, 0}});
  play.frames_ms.assign(frames, game.greeting().tick_ms());
  const std::vector<Tick> ticks = game.run(play).ticks;
  const int taken = static_cast<int>(ticks.size());
  if (std::abs(taken - frames) <= 3 || (taken > 0 && taken < frames && ticks.back().over)) return;
  remarks.push_back(
      {taken == 0 || taken == 4 * frames ? Severity::Mistake : Severity::Doubt, "frames",
       fmt::format("{} frames of {:.4g} ms gave {} ticks, not about {}. \"frames_ms\" is in milliseconds, "
                   "the play ends when the frames run out, and \"fixed\" must have the game's \"tick_hz\".",
                   frames, game.greeting().tick_ms(), taken, frames)});
}

}  // namespace tickcheck::play
