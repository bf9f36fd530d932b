#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "checks/play/geometry.hpp"
#include "checks/play/properties.hpp"
#include "support/phrases.hpp"

namespace tickcheck::play {
namespace {

// For a game to put out a body that it has placed in a solid, or closed a solid on.
constexpr double seconds_to_put_out = 1;
// For how long after its button a drop through one-way ledges may go on.
constexpr double seconds_of_a_drop = 0.5;

// Any button may ask for a drop through a ledge, but for those that steer.
Buttons buttons_that_may_drop(const GameGreeting& game) {
  Buttons buttons = 0;
  for (std::size_t i = 0; i < game.buttons.size(); ++i) {
    const std::string name = lower_case(game.buttons[i]);
    if (!name.ends_with("left") && !name.ends_with("right")) buttons |= Buttons{1} << i;
  }
  return buttons;
}

// How far a solid can turn a body aside from the box that spans its move. A box that slides on boxes stays within it.
// Rounding takes a body round a corner, and a slope may carry it up and down again.
double deflection(const Shape& solid, const Shape& body, double distance) {
  const RoundedPolygon fixed = RoundedPolygon::of(solid);
  const RoundedPolygon moving = RoundedPolygon::of(body);
  if (!fixed.is_square()) return distance / 2;
  const double rounding = moving.is_square() ? moving.radius : largest_part(bounds_of(body).size());
  return std::min(distance / 2, fixed.radius + rounding);
}

class TunnelingJudge {
 public:
  TunnelingJudge(const PlayRun& run, const GameGreeting& game)
      : run_(run), game_(game), tolerance_(game.engine.tolerance + 1e-9), changes_(run.changes_before) {}

  PlayJudgement judge() && {
    for (; index_ < run_.trace.ticks.size(); ++index_) {
      const Tick& tick = run_.trace.ticks[index_];
      // A game may remove a door and move into its place in one tick, so a solid is not judged in its last one.
      changes_.remove(tick);
      std::erase_if(inside_, [&](const auto& each) { return tick.find(each.first) == nullptr; });
      for (const BodyAt& body : tick.bodies) judge_body(body);
      changes_.add(tick, *run_.trace.layout);
      if (!tick.added.empty()) excuse_enclosed_bodies(tick);
    }
    const bool is_over = !run_.trace.ticks.empty() && run_.trace.ticks.back().over;
    if (!is_over && std::ranges::any_of(inside_, [](const auto& each) { return each.second.is_excused; })) {
      judgement_.ticks_to_decide = game_.ticks_in(seconds_to_put_out);
    }
    return std::move(judgement_);
  }

 private:
  // A body that is in a solid. It may be pushed anywhere, so it is not judged again until it is out.
  struct Inside {
    bool is_excused = false;  // the game put it there, and has time left to put it out
    std::size_t since = 0;
    int ticks = 0;
  };
  struct Hit {
    BodyId solid = 0;
    double depth = 0;
  };

  template <typename Visit>
  void for_each_solid(const Rect& area, Visit&& visit) const {
    changes_.for_each_solid(*run_.trace.layout, area, visit);
  }

  const BodyAt* ticks_ago(std::size_t ticks, BodyId id) const {
    return index_ >= ticks ? run_.trace.ticks[index_ - ticks].find(id) : nullptr;
  }

  void judge_body(const BodyAt& body) {
    const BodyAt* before = body.placed ? nullptr : ticks_ago(1, body.id);
    const bool has_moved = before != nullptr && before->shape != body.shape;
    if (has_moved && !judgement_.exercised) {
      const Rect around = bounds_of(body.shape).grown(largest_part(bounds_of(body.shape).size()));
      for_each_solid(around, [&](const Solid&) { judgement_.exercised = true; });
    }
    const std::optional<Hit> hit = deepest_overlap(body.shape);
    if (!hit) {
      if (inside_.erase(body.id) > 0 || !has_moved) return;
      judge_crossing(*before, body);
      if (body.id == player_id) judge_ledges(*before, body);
    } else if (before == nullptr) {
      // In the first tick of a later part of a play, it is not known how the body got there.
      inside_[body.id] = {.is_excused = index_ > 0 || run_.play.from == 1, .since = index_};
    } else if (const auto [entry, is_new] = inside_.try_emplace(body.id); is_new) {
      add_fault(body, *hit, "ends-inside", fmt::format("ends {:.4g} px inside solid {}", hit->depth, hit->solid));
    } else if (entry->second.is_excused && !run_.trace.ticks[index_].busy) {
      count_tick_inside(body, *hit, entry->second);
    }
  }

  void count_tick_inside(const BodyAt& body, Hit hit, Inside& inside) {
    if (++inside.ticks < game_.ticks_in(seconds_to_put_out)) return;
    inside.is_excused = false;
    add_fault(body, hit, "stays-inside",
              fmt::format("is put in a solid, and {} s later is still {:.4g} px inside solid {}", seconds_to_put_out,
                          hit.depth, hit.solid));
    judgement_.faults.back().violation.tick = run_.tick_number(inside.since);
  }

  void excuse_enclosed_bodies(const Tick& tick) {
    for (const BodyAt& body : tick.bodies) {
      if (deepest_overlap(body.shape)) inside_.try_emplace(body.id, Inside{.is_excused = true, .since = index_});
    }
  }

  std::optional<Hit> deepest_overlap(const Shape& body) const {
    std::optional<Hit> deepest;
    const Rect core = bounds_of(body).grown(-tolerance_);
    for_each_solid(core, [&](const Solid& solid) {
      const double depth = solid.one_way ? 0 : overlap_depth(solid.shape, body);
      if (depth > (deepest ? deepest->depth : tolerance_)) deepest = {solid.id, depth};
    });
    return deepest;
  }

  // A trace shows only the two ends of a move. It is a crossing if no route joins them where the body can have been.
  void judge_crossing(const BodyAt& before, const BodyAt& body) {
    const Vec2 from = centre_of(before.shape);
    const Vec2 to = centre_of(body.shape);
    const Vec2 size = least(bounds_of(before.shape).size(), bounds_of(body.shape).size());
    // Of a body that turns or changes its shape, only the middle is sure to have made the whole move.
    const Shape middle{Shape::Form::Circle, {to.x, to.y, std::min(size.x, size.y) / 4}};
    const Shape& shape = is_congruent(before.shape, body.shape) ? body.shape : middle;
    const Vec2 half = bounds_of(shape).size() * 0.5;
    // A game that tests overlaps at intervals lets a body graze a corner, or slip through a gap a hair too narrow.
    const double graze = std::max(tolerance_, std::min(half.x, half.y) / 4);
    const Rect span = Rect::spanning(from, to);

    Hit hit{.depth = graze};
    for_each_solid(span.grown(half).grown(-graze), [&](const Solid& solid) {
      const double depth = solid.one_way ? 0 : minkowski_difference(solid.shape, shape).depth_along(from, to);
      if (depth > hit.depth) hit = {solid.id, depth};
    });
    if (hit.depth == graze) return;

    const double distance = length(to - from);
    double aside = 0;
    for_each_solid(span.grown(half).grown(tolerance_),
                   [&](const Solid& solid) { aside = std::max(aside, deflection(solid.shape, shape, distance)); });
    const double arc = distance / 20;  // of a flight that is taken in substeps
    const Rect window = span.grown(aside + arc + game_.engine.step_height + tolerance_);
    std::vector<RoundedPolygon> obstacles;
    for_each_solid(window.grown(half), [&](const Solid& solid) {
      if (!solid.one_way) obstacles.push_back(minkowski_difference(solid.shape, shape));
    });
    const auto holds_an_end = [&](const RoundedPolygon& obstacle) {
      return std::max(obstacle.depth_of(from), obstacle.depth_of(to)) > graze;
    };
    if (std::ranges::any_of(obstacles, holds_an_end)) return;
    if (may_have_route(from, to, window, obstacles, graze, std::min(half.x, half.y) / 2)) return;
    add_fault(body, {hit.solid, distance}, "crossed-wall",
              fmt::format("passes through solid {} in a move of {:.4g} px", hit.solid, distance));
  }

  // The player falls into a one-way ledge that it was squarely above, with no button pressed that could ask for that.
  void judge_ledges(const BodyAt& before, const BodyAt& body) {
    const Vec2 from = centre_of(before.shape);
    const Vec2 to = centre_of(body.shape);
    const BodyAt* earlier = ticks_ago(2, body.id);
    is_dropping_ = is_dropping_ && to.y > from.y;
    if (to.y <= from.y || earlier == nullptr || before.placed || run_.trace.ticks[index_].busy) return;
    if (!is_congruent(before.shape, body.shape)) return;
    // At the top of a jump from below, a game may not yet count the player as above the ledge.
    const double lowest_before = std::max(from.y, centre_of(earlier->shape).y);
    std::optional<Hit> hit;
    for_each_solid(bounds_of(before.shape).joined(bounds_of(body.shape)).grown(-tolerance_), [&](const Solid& solid) {
      const Rect ledge = bounds_of(solid.shape);
      if (!solid.one_way || std::min(from.x, to.x) < ledge.low.x || std::max(from.x, to.x) > ledge.high.x) return;
      if (std::ranges::count(run_.trace.ticks[index_ - 1].added, solid.id, &Solid::id) > 0) return;
      const RoundedPolygon obstacle = minkowski_difference(solid.shape, body.shape);
      const auto falls_in_at = [&](double x) {
        return obstacle.depth_along({x, ledge.low.y - bounds_of(body.shape).size().y}, {x, lowest_before}) <= 1e-4 &&
               obstacle.depth_along({x, from.y}, {x, to.y}) > tolerance_;
      };
      if (falls_in_at(from.x) && falls_in_at(to.x)) hit = {solid.id, to.y - from.y};
    });
    if (!hit) return;
    is_dropping_ = is_dropping_ || may_have_asked_to_drop();
    if (is_dropping_) return;
    add_fault(
        body, *hit, "crossed-one-way",
        fmt::format("falls into the one-way solid {} from above, in a move of {:.4g} px", hit->solid, hit->depth));
  }

  bool may_have_asked_to_drop() const {
    const int tick = run_.tick_number(index_);
    const Buttons may_drop = buttons_that_may_drop(game_);
    return std::ranges::any_of(slice(run_.play.hold, tick - game_.ticks_in(seconds_of_a_drop), tick),
                               [&](Held held) { return (held.buttons & may_drop) != 0; });
  }

  void add_fault(const BodyAt& body, Hit hit, std::string kind, const std::string& deed) {
    const bool is_player = body.id == player_id;
    const std::string who = is_player ? "the player" : fmt::format("body {}", body.id);
    Fault fault = fault_at(run_, index_, std::move(kind), who + " " + deed);
    fault.violation.ids = {body.id, hit.solid};
    fault.violation.size = hit.depth;
    fault.violation.unit = "px";
    fault.where = centre_of(body.shape);
    if (!is_player) fault.subject = "another body";
    judgement_.faults.push_back(std::move(fault));
    judgement_.exercised = true;
  }

  const PlayRun& run_;
  const GameGreeting& game_;
  double tolerance_;
  SolidChanges changes_;
  std::size_t index_ = 0;
  std::map<BodyId, Inside> inside_;
  bool is_dropping_ = false;  // a drop that was asked for may last until the player lands
  PlayJudgement judgement_;
};

PlayJudgement judge_tunneling(std::span<const PlayRun> runs, const GameGreeting& game) {
  return TunnelingJudge(runs.front(), game).judge();
}

}  // namespace

const PlayProperty no_tunneling{"no-tunneling", "no body crosses a solid or ends inside one", the_play_alone,
                                judge_tunneling};

}  // namespace tickcheck::play
