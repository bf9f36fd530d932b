// Plays and traces that are written out, for the judges.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "checks/play/properties.hpp"

namespace tickcheck::play {

inline Shape box(double x, double y, double width, double height) { return {Shape::Form::Box, {x, y, width, height}}; }
inline Shape circle(double x, double y, double radius) { return {Shape::Form::Circle, {x, y, radius}}; }
inline Shape capsule(Vec2 a, Vec2 b, double radius) { return {Shape::Form::Capsule, {a.x, a.y, b.x, b.y, radius}}; }
inline Shape polygon(std::vector<double> numbers) { return {Shape::Form::Polygon, std::move(numbers)}; }

using Kinds = std::vector<std::string>;

// The solids get the ids 1, 2 and so on, and the level is 1000 px each way from the origin.
class WrittenPlay {
 public:
  static constexpr Buttons right = 2;
  static constexpr Buttons down = 4;

  explicit WrittenPlay(const std::vector<Shape>& shapes, bool one_way = false) {
    std::vector<Solid> solids;
    solids.reserve(shapes.size());
    for (const Shape& shape : shapes) solids.push_back({std::ssize(solids) + 1, shape, one_way});
    run.trace.layout = std::make_shared<Layout>(solids, Rect{{-1000, -1000}, {1000, 1000}});
  }

  // The player is there for so many ticks.
  WrittenPlay& at(const Shape& shape, int ticks = 1, Buttons buttons = 0) {
    run.trace.ticks.insert(run.trace.ticks.end(), ticks, Tick{.bodies = {{player_id, shape}}});
    append(run.play.hold, {ticks, buttons});
    return *this;
  }
  WrittenPlay& placed_at(const Shape& shape) {
    at(shape).last().bodies[0].placed = true;
    return *this;
  }
  WrittenPlay& busy_at(const Shape& shape, int ticks) {
    for (; ticks > 0; --ticks) at(shape).last().busy = true;
    return *this;
  }
  Tick& last() { return run.trace.ticks.back(); }

  PlayJudgement judged(const PlayProperty& property) const { return property.judge({&run, 1}, game); }
  Kinds kinds(const PlayProperty& property = no_tunneling) const { return kinds_of(judged(property)); }

  static Kinds kinds_of(const PlayJudgement& judgement) {
    Kinds all;
    for (const Fault& fault : judgement.faults) all.push_back(fault.violation.kind);
    return all;
  }

  GameGreeting game{.buttons = {"move_left", "move_right", "down"}, .levels = {""}};
  PlayRun run;
};

}  // namespace tickcheck::play
