#include "model/rest.hpp"

#include <algorithm>
#include <vector>

#include "model/edit.hpp"
#include "model/rect_index.hpp"
#include "model/timing.hpp"

namespace tickcheck {

std::optional<int> gravity_axis(Vec2 gravity) {
  if ((gravity.x == 0) == (gravity.y == 0)) return std::nullopt;
  return gravity.x != 0 ? 0 : 1;
}

bool stands_on(const Body& body, const Body& wall, Vec2 gravity) {
  const std::optional<int> down = gravity_axis(gravity);
  if (!down || is_mover(wall) || wall.sensor || body.sensor || body.one_way) return false;
  if ((body.layer & wall.mask) == 0 || (wall.layer & body.mask) == 0) return false;
  // A wall that the body hurts may die under it, and a body that bounces may never settle.
  if ((wall.one_way && gravity.y <= 0) || (wall.hp && body.damage > 0)) return false;
  if (std::max(body.restitution, wall.restitution) >= 1) return false;
  const Rect ours = Rect::of(body.box);
  const Rect theirs = Rect::of(wall.box);
  const bool touches =
      gravity[*down] > 0 ? ours.high[*down] == theirs.low[*down] : ours.low[*down] == theirs.high[*down];
  const int across = 1 - *down;
  return touches && theirs.low[across] < ours.centre()[across] && ours.centre()[across] < theirs.high[across];
}

bool begins_at_rest(const Scenario& scenario) {
  const std::vector<Body>& bodies = scenario.bodies;
  if (std::ranges::any_of(bodies, [](const Body& body) { return body.velocity != Vec2{} || body.ai; })) return false;
  const RectIndex index = index_of(bodies);
  return std::ranges::all_of(bodies, [&](const Body& body) {
    if (body.kind != Kind::Dynamic) return true;
    bool is_held = scenario.gravity == Vec2{};
    bool is_apart = true;
    index.for_each_touching(Rect::of(body.box), [&](int i) {
      const Body& other = bodies[i];
      is_held = is_held || stands_on(body, other, scenario.gravity);
      is_apart = is_apart && (&other == &body || other.sensor || overlap_depth(body.box, other.box) <= 0);
    });
    return is_held && is_apart;
  });
}

int resting_ticks(const Scenario& scenario) {
  constexpr int least_rest = 16;
  const auto is_early = [](const Input& input) { return input.tick + input.frame <= least_rest; };
  if (scenario.inputs.empty() || std::ranges::any_of(scenario.inputs, is_early) || !begins_at_rest(scenario)) return 0;
  const std::vector<int> first_tick = first_tick_of_frames(scenario);
  int first = last_tick(scenario) + 1;
  for (const Input& input : scenario.inputs) {
    // A loop that is tied to the display takes one step in each frame.
    const int tick = input.frame == 0
                         ? input.tick
                         : std::min(input.frame, first_tick[std::min<std::size_t>(input.frame, first_tick.size()) - 1]);
    first = std::min(first, tick);
  }
  return first - 1;
}

}  // namespace tickcheck
