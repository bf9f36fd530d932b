// The play goes on in two ways: with every kind of pressing, and with none. A player who is in the same place in both,
// tick for tick, is moved by no button.
#include <fmt/core.h>

#include <algorithm>

#include "checks/play/properties.hpp"
#include "generate/play/buttons.hpp"

namespace tickcheck::play {
namespace {

// Longer than any stun or cutscene.
constexpr double seconds_of_proof = 120;

Hold all_kinds_of_pressing(const GameGreeting& game, Effort effort) {
  const std::size_t count = game.buttons.size();
  Dice dice(1);
  Hold hold = each_button_in_turn(count, game.ticks_in(effort == Effort::Quick ? 0.25 : 3));
  if (effort == Effort::Quick) {
    append(hold, random_chords(dice, count, game.ticks_in(1.5), game.ticks_in(0.1)));
    return hold;
  }
  for (std::size_t first = 0; first < count; ++first) {
    const Buttons button = Buttons{1} << first;
    for (int tap = 0; tap < 30; ++tap) append(hold, Hold{{2, button}, {2, 0}});
    for (std::size_t second = 0; second < first; ++second) {
      append(hold, Hold{{game.ticks_in(0.5), button | Buttons{1} << second}, {2, 0}});
    }
  }
  const int rest = std::max(game.ticks_in(seconds_of_proof) - ticks_of(hold), game.ticks_in(seconds_of_proof / 2));
  append(hold, random_chords(dice, count, rest, game.ticks_in(0.5)));
  append(hold, each_button_in_turn(count, game.ticks_in(1)));
  return hold;
}

std::vector<Play> plan_probes(const PlayCase& each, const GameGreeting& game, Effort effort) {
  const Hold pressing = all_kinds_of_pressing(game, effort);
  std::vector<Play> plan(3, each.play);
  append(plan[1].hold, pressing);
  append(plan[2].hold, {ticks_of(pressing), 0});
  plan[1].from = plan[2].from = ticks_of(each.play.hold);
  return plan;
}

// To crouch or to turn is not to move: both sides of the body must have gone the same way.
bool stands_apart(const Shape& a, const Shape& b, double px) {
  const Vec2 low = bounds_of(a).low - bounds_of(b).low;
  const Vec2 high = bounds_of(a).high - bounds_of(b).high;
  return std::ranges::any_of(both_axes, [&](int axis) {
    return std::min(low[axis], high[axis]) > px || std::max(low[axis], high[axis]) < -px;
  });
}

// A game may stay on its last screen for good, if it has been busy ever since a goal was reached.
bool is_celebrating(const std::vector<Tick>& way_in, const std::vector<Tick>& after) {
  const auto has_goal = [](const Tick& tick) { return tick.reached.has_value(); };
  const auto last_word = std::find_if(way_in.rbegin(), way_in.rend(), [&](const Tick& tick) {
    return has_goal(tick) || (!tick.busy && tick.player() != nullptr);
  });
  return (last_word != way_in.rend() && has_goal(*last_word)) || std::ranges::any_of(after, has_goal);
}

PlayJudgement judge_probes(std::span<const PlayRun> runs, const GameGreeting& game) {
  const std::vector<Tick>& way_in = runs[0].trace.ticks;
  const std::vector<Tick>& pressed = runs[1].trace.ticks;
  const std::vector<Tick>& idle = runs[2].trace.ticks;
  const auto has_player = [](const Tick& tick) { return tick.player() != nullptr; };
  if (pressed.empty() || pressed.size() != idle.size() || pressed.back().over) return {};
  if (std::ranges::none_of(way_in, has_player)) return {};

  PlayJudgement judgement{.exercised = true};
  const double noise_px = std::max(game.engine.epsilon, std::min(game.engine.tolerance, 0.5));
  std::size_t in_control = 0;
  for (std::size_t i = 1; i < pressed.size(); ++i) {
    const BodyAt* ours = pressed[i].player();
    const BodyAt* theirs = idle[i].player();
    if ((ours == nullptr) != (theirs == nullptr)) return judgement;
    if (ours != nullptr && stands_apart(ours->shape, theirs->shape, noise_px)) return judgement;
    in_control += ours != nullptr && !pressed[i].busy ? 1 : 0;
  }
  // A player who falls for ever outside the level is left to `in-bounds`.
  const Vec2 last_seen = runs[1].player_near(pressed.size());
  const bool is_outside = !runs[0].trace.layout->bounds.touches({last_seen, last_seen});
  if (in_control > 0 && is_outside && last_seen != runs[1].player_near(pressed.size() - 2)) return judgement;

  const double seconds = static_cast<double>(pressed.size()) / game.tick_hz();
  const std::size_t last = way_in.size() - 1;
  if (in_control >= pressed.size() / 4) {
    judgement.faults = {
        fault_at(runs[0], last, "stuck", fmt::format("no button moves the player, in {:.0f} s of trying", seconds))};
  } else if (in_control == 0 && !is_celebrating(way_in, pressed)) {
    judgement.faults = {fault_at(
        runs[0], last, "busy-for-ever",
        fmt::format("the game is still busy, or the player still gone, after {:.0f} s of trying buttons", seconds))};
  }
  return judgement;
}

}  // namespace

const PlayProperty never_stuck{"never-stuck", "wherever the player has got to, some buttons still move it", plan_probes,
                               judge_probes};

}  // namespace tickcheck::play
