#include "generate/bystanders.hpp"

#include <algorithm>
#include <optional>

#include "model/edit.hpp"
#include "model/rect_index.hpp"
#include "model/validate.hpp"

namespace tickcheck {
namespace {

// Where the movers begin or are put.
Rect starting_area(const Scenario& staged) {
  std::optional<Rect> area;
  Vec2 largest;
  const auto add = [&](const Rect& rect) { area = rect.joined(area.value_or(rect)); };
  for_each_body(staged, [&](const Body& body) {
    if (!is_mover(body)) return;
    add(Rect::of(body.box));
    largest = greatest(largest, body.box.size);
  });
  for (const Input& input : staged.inputs) {
    if (input.action == Action::Teleport) add(Rect::of({input.value, largest}));
  }
  return area.value_or(Rect{});
}

// How far the movers may go on each axis, in either direction.
Vec2 likely_travel(const Scenario& staged) {
  Vec2 speed;
  for_each_body(staged, [&](const Body& body) {
    const double chase = body.ai ? body.ai->speed : 0;
    speed = greatest(speed, greatest(absolute(body.velocity), {chase, chase}));
  });
  for (const Input& input : staged.inputs) {
    if (input.action == Action::Velocity || input.action == Action::Impulse) {
      speed = greatest(speed, absolute(input.value));
    }
  }
  const double seconds = (staged.ticks + 2) / staged.tick_hz;
  return (speed + absolute(staged.gravity) * (seconds / 2)) * seconds;
}

}  // namespace

std::vector<Box> places_beside(const Scenario& staged, const Formation& formation, const CaseConfig& config) {
  // Some of the range is left for the movers to travel in.
  const double range =
      0.9 * std::min(config.engine().limits.max_coordinate.value_or(valid::max_coordinate), valid::max_coordinate);
  const Rect start = starting_area(staged);
  Vec2 travel = likely_travel(staged);
  // A judge allows that a mover which was stopped or pushed has been a few steps off to any side, and then knows little
  // about the movers there.
  const double doubt = formation.margin > 0 ? 4 * largest_part(travel) / (staged.ticks + 2) : 0;
  travel = least(travel + Vec2{doubt, doubt}, {range / 4, range / 4});
  const double clearance = formation.margin + 8 * config.tolerance() + 2 * config.engine().step_height + 1;
  const Rect action = start.grown(travel).grown(clearance);

  // The formation extends from the action toward the origin, where there is most room.
  const int beside = action.size().x < action.size().y ? 0 : 1;
  const Vec2 toward{start.centre().x > 0 ? -1.0 : 1.0, start.centre().y > 0 ? -1.0 : 1.0};
  Vec2 first = start.centre();
  first[beside] = toward[beside] > 0 ? action.high[beside] + formation.side : action.low[beside] - 2 * formation.side;
  first = {config.snap(std::round(first.x)), config.snap(std::round(first.y))};

  const RectIndex taken = index_of(staged.bodies);
  std::vector<Box> places;
  const auto is_in_range = [&](Vec2 place) { return largest_part(place) + formation.side + clearance < range; };
  const int along = formation.row_axis;
  for (int row = 0; std::ssize(places) < formation.count && row < 4 * formation.count; ++row) {
    Vec2 place = first;
    place[1 - along] += toward[1 - along] * row * formation.pitch;
    if (!is_in_range(place)) break;
    for (int column = 0; column < formation.row_length && std::ssize(places) < formation.count; ++column) {
      place[along] = first[along] + toward[along] * column * formation.pitch;
      if (!is_in_range(place)) break;
      const Box box{place, {formation.side, formation.side}};
      bool is_free = true;
      if (formation.margin > 0) taken.for_each_touching(Rect::of(box).grown(clearance), [&](int) { is_free = false; });
      if (is_free) places.push_back(box);
    }
  }
  return places;
}

double crowd_side(const Scenario& staged, double px, const CaseConfig& config) {
  double side = config.side(px);
  for (bool is_taken = true; is_taken;) {
    is_taken = false;
    for_each_body(staged, [&](const Body& body) { is_taken = is_taken || body.box.size == Vec2{side, side}; });
    if (is_taken) side += config.side(0.25);
  }
  return side;
}

}  // namespace tickcheck
