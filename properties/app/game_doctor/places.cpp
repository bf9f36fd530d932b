// Whether the player and the solids that a kit reports fit together.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "app/game_doctor/examinations.hpp"
#include "checks/play/geometry.hpp"

namespace tickcheck::play {
namespace {

// px. Rounding to whole pixels, or an engine's margin, explains this much overlap or gap.
constexpr double small_slack = 2;
constexpr std::size_t most_levels_examined = 20;

// Which way the player speeds up while no button is down: 1 for down, -1 for up, and 0 if neither.
int fall_direction(GameUnderTest& game, const Play& play, const std::vector<Tick>& ticks) {
  // Over several ticks, since a game may round its positions.
  const auto stride = static_cast<std::size_t>(game.greeting().ticks_in(0.04));
  int down = 0;
  int up = 0;
  std::vector<double> ys;
  for (std::size_t index = 0; index < ticks.size(); ++index) {
    const BodyAt* player = ticks[index].player();
    if (!player || player->placed || buttons_at(play.hold, static_cast<int>(index) + 1) != 0) ys.clear();
    if (player) ys.push_back(centre_of(player->shape).y);
    if (ys.size() <= 3 * stride) continue;
    const auto moved = [&](std::size_t ago) {
      return ys[ys.size() - 1 - ago * stride] - ys[ys.size() - 1 - (ago + 1) * stride];
    };
    constexpr double gain = 0.1;
    if (moved(2) > 0 && moved(1) > moved(2) + gain && moved(0) > moved(1) + gain) ++down;
    if (moved(2) < 0 && moved(1) < moved(2) - gain && moved(0) < moved(1) - gain) ++up;
  }
  return static_cast<int>(down > 3 * up) - static_cast<int>(up > 3 * down);
}

// A box that was reported by a point this far across it, and not by its top-left corner.
Shape corrected(Shape shape, Vec2 anchor) {
  if (shape.form != Shape::Form::Box) return shape;
  shape.numbers[0] -= anchor.x * shape.numbers[2];
  shape.numbers[1] -= anchor.y * shape.numbers[3];
  return shape;
}

// The player in one tick, and the solids that are there then.
struct Stance {
  Shape player;
  std::vector<Solid> solids;

  static std::optional<Stance> in(const PlayTrace& trace, std::size_t index) {
    const BodyAt* player = trace.ticks[index].player();
    if (!player || !is_finite(player->shape)) return std::nullopt;
    SolidChanges changes;
    for (std::size_t each = 0; each <= index; ++each) {
      changes.remove(trace.ticks[each]);
      if (each < index) changes.add(trace.ticks[each], *trace.layout);
    }
    Stance stance{player->shape, {}};
    changes.for_each_solid(*trace.layout, bounds_of(player->shape).grown(1e9),
                           [&](const Solid& solid) { stance.solids.push_back(solid); });
    return stance;
  }

  double depth(Vec2 player_anchor = {}, Vec2 solid_anchor = {}) const {
    double deepest = -std::numeric_limits<double>::infinity();
    for (const Solid& solid : solids) {
      const double overlap = overlap_depth(corrected(player, player_anchor), corrected(solid.shape, solid_anchor));
      deepest = std::max(deepest, solid.one_way ? std::min(overlap, 0.0) : overlap);
    }
    return deepest;
  }
};

// Which misplaced corner would have the player just touch a solid, at rest, and never be inside one.
const char* misplaced_corner(const Stance& start, const Stance& rest, double slack) {
  struct Guess {
    Vec2 player;
    Vec2 solids;
    const char* words;
  };
  constexpr Guess guesses[] = {{{0.5, 0.5}, {}, "the player's box is given by its centre"},
                               {{0.5, 1}, {}, "the player's box is given by its feet"},
                               {{0.5, 0.5}, {0.5, 0.5}, "all boxes are given by their centres"},
                               {{}, {0.5, 0.5}, "the solids are given by their centres"}};
  for (const Guess& guess : guesses) {
    const bool touches = std::abs(rest.depth(guess.player, guess.solids)) <= slack / 2;
    if (touches && start.depth(guess.player, guess.solids) <= slack) return guess.words;
  }
  return nullptr;
}

std::optional<Remark> remark_on_start(const PlayTrace& trace, double tolerance, bool has_gravity) {
  const std::optional<Stance> start = Stance::in(trace, 0);
  const std::optional<Stance> rest = Stance::in(trace, trace.ticks.size() - 1);
  if (!start || !rest) return std::nullopt;
  const Rect box = bounds_of(start->player);
  const double slack = tolerance + small_slack;
  const BodyAt* earlier = trace.ticks[trace.ticks.size() * 3 / 4].player();
  const bool stands = has_gravity && earlier && length(centre_of(earlier->shape) - centre_of(rest->player)) < 1;
  const bool floats = stands && rest->depth() < -slack;
  if (rest->solids.empty()) {
    return Remark{stands ? Severity::Mistake : Severity::Doubt, "no-floor",
                  "there are no solids, so no move can be judged."};
  }
  const char* corner = floats || rest->depth() > slack ? misplaced_corner(*start, *rest, slack) : nullptr;
  if (corner) {
    return Remark{
        floats ? Severity::Doubt : Severity::Mistake, "centre",
        fmt::format("the player rests {:.3g} px {} a solid, as it would if {}. A box is [left, top, width, height].",
                    std::abs(rest->depth()), floats ? "from" : "inside", corner)};
  }
  if (start->depth() > slack) {
    return Remark{Severity::Mistake, "starts-inside",
                  fmt::format("the player starts {:.3g} px inside a solid, at ({:.6g}, {:.6g}). Report the box that "
                              "collides, not the sprite's, and list only the solids that stop the player.",
                              start->depth(), box.low.x, box.low.y)};
  }
  if (!box.touches(trace.layout->bounds)) {
    return Remark{Severity::Mistake, "starts-outside",
                  "the player starts outside \"bounds\", which is [left, top, width, height] in the same pixels."};
  }
  if (!floats) return std::nullopt;
  return Remark{Severity::Doubt, "no-floor",
                fmt::format("the player stands {:.4g} px from the nearest solid. Unless it is on something that moves, "
                            "the solids miss its floor: list every layer, in pixels and not in tiles.",
                            -rest->depth())};
}

}  // namespace

void examine_gravity(GameUnderTest& game, GameRemarks& remarks) {
  const Play tour = game.play_of(game.tour());
  if (fall_direction(game, tour, game.run(tour).ticks) >= 0) return;
  remarks.push_back({Severity::Doubt, "y-up",
                     "the player falls toward smaller y. y must point down, or one-way solids are judged upside down: "
                     "report a box's top as -(y + height)."});
}

void examine_solids(GameUnderTest& game, GameRemarks& remarks) {
  const Play tour = game.play_of(game.tour());
  const bool has_gravity = fall_direction(game, tour, game.run(tour).ticks) != 0;
  const std::vector<std::string>& levels = game.greeting().levels;
  for (std::size_t index = 0; index < std::min(levels.size(), most_levels_examined); ++index) {
    Play idle = game.play_of({game.wait(settling_seconds)});
    idle.level = levels[index];
    std::optional<Remark> remark = remark_on_start(game.run(idle), game.greeting().engine.tolerance, has_gravity);
    if (!remark || std::ranges::count(remarks, remark->kind, &Remark::kind) > 0) continue;
    remark->message = fmt::format("in level {}, {}", idle.level, remark->message);
    remarks.push_back(*remark);
  }
}

void examine_sinking(GameUnderTest& game, GameRemarks& remarks) {
  double deepest = 0;
  for (std::size_t button = 0; button < game.greeting().buttons.size(); ++button) {
    // Long enough to walk into a wall, and lean on it.
    const PlayTrace trace = game.run(game.play_of({game.wait(1), {game.greeting().ticks_in(4), Buttons{1} << button}}));
    SolidChanges changes;
    for (const Tick& tick : trace.ticks) {
      changes.remove(tick);
      if (const BodyAt* player = tick.player(); player && is_finite(player->shape)) {
        changes.for_each_solid(*trace.layout, bounds_of(player->shape), [&](const Solid& solid) {
          if (!solid.one_way) deepest = std::max(deepest, overlap_depth(player->shape, solid.shape));
        });
      }
      changes.add(tick, *trace.layout);
    }
  }
  const double tolerance = game.greeting().engine.tolerance;
  // Anything deeper may be a fault of the game, which is for `play` to report.
  if (deepest <= tolerance || deepest > small_slack) return;
  remarks.push_back(
      {Severity::Suggestion, "tolerance",
       fmt::format("the player sinks {:.3g} px into solids in plain play, and the tolerance is {:.3g}. If "
                   "the game rounds its positions to collide, report the rounded box. If it is meant to "
                   "sink, add \"tolerance\": {:.2g} to the greeting.",
                   deepest, tolerance, std::ceil(deepest * 15) / 10)});
}

}  // namespace tickcheck::play
