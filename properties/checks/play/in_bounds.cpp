#include <fmt/core.h>

#include <optional>

#include "checks/play/properties.hpp"

namespace tickcheck::play {
namespace {

// Long enough for a high jump to come down, and for a game that notices a fall only after some seconds in the air.
constexpr double most_seconds_outside = 5;

std::string side_of(const Rect& outside, const Rect& bounds) {
  if (outside.low.y > bounds.high.y) return "bottom";
  if (outside.high.y < bounds.low.y) return "top";
  return outside.high.x < bounds.low.x ? "left" : "right";
}

PlayJudgement judge_bounds(std::span<const PlayRun> runs, const GameGreeting& game) {
  const PlayRun& run = runs.front();
  const Rect bounds = run.trace.layout->bounds.grown(game.engine.tolerance);
  const int most_ticks = game.ticks_in(most_seconds_outside);
  PlayJudgement judgement{.exercised = has_player_moved(run)};
  std::optional<std::size_t> left_at;
  int ticks_outside = 0;
  for (std::size_t i = 0; i < run.trace.ticks.size(); ++i) {
    const Tick& tick = run.trace.ticks[i];
    const BodyAt* player = tick.player();
    if (tick.over) return judgement;
    if (player == nullptr) continue;
    if (bounds_of(player->shape).touches(bounds)) {
      left_at.reset();
      ticks_outside = 0;
      continue;
    }
    left_at = left_at.value_or(i);
    if (tick.busy || ++ticks_outside != most_ticks) continue;
    const std::string side = side_of(bounds_of(run.trace.ticks[*left_at].player()->shape), bounds);
    Fault fault = fault_at(run, *left_at, "left-bounds",
                           fmt::format("the player leaves the level's bounds by the {}, and is not back {} s later",
                                       side, most_seconds_outside));
    fault.subject = side;
    fault.proven_at = run.tick_number(i);
    judgement.faults.push_back(std::move(fault));
  }
  if (left_at && ticks_outside < most_ticks) judgement.ticks_to_decide = most_ticks - ticks_outside;
  return judgement;
}

}  // namespace

const PlayProperty in_bounds{"in-bounds", "the player stays within the level's bounds, or is soon put back",
                             the_play_alone, judge_bounds};

}  // namespace tickcheck::play
