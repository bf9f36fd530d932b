#include "generate/enlarge.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "generate/large_cases.hpp"
#include "generate/long_cases.hpp"
#include "model/edit.hpp"
#include "model/timing.hpp"

namespace tickcheck {
namespace {

using Way = Enlargement::Way;

Way possible_way(Way way, const Scenario& staged, const Greeting& engine, Theme theme) {
  // It takes no input after the first tick, so nothing can be put off.
  const bool is_variable = engine.clock == ClockKind::Variable;
  if (is_variable && (way == Way::Rest || way == Way::Rally || way == Way::Churn)) return Way::Walls;
  // These cases are about the clock, and their long frames would multiply a crowd.
  if (theme == Theme::Quiet && way != Way::Walls && !is_variable) return Way::Rest;
  const bool adds_movers = way == Way::Movers || way == Way::Volley || way == Way::Churn || way == Way::Inputs;
  if (adds_movers && engine.limits.max_movers == count_movers(staged)) return Way::Walls;
  return way == Way::Churn && !engine.has(Feature::Kill) ? Way::Walls : way;
}

// Nothing can stand still under slanted gravity.
void straighten_gravity(Scenario& world, const Greeting& engine) {
  if (!engine.fixed.gravity) world.gravity[std::abs(world.gravity.x) > std::abs(world.gravity.y) ? 1 : 0] = 0;
}

}  // namespace

bool is_worth_enlarging(const Scenario& staged, Way way) {
  const int movers = count_movers(staged);
  switch (way) {
    case Way::Movers:
    case Way::Volley: return movers <= 4 && staged.ticks <= 8;
    case Way::Rest:
    case Way::Rally: return movers <= 2;
    default: return movers <= 4 && movers * staged.ticks <= 24;
  }
}

int enlarge(Scenario& world, Enlargement enlargement, const CaseConfig& config, Theme theme) {
  const int size = enlargement.size;
  const int count = size + 1 + static_cast<int>(size * config.dice().between(0.02, 0.12));
  const Way way = possible_way(enlargement.way, world, config.engine(), theme);
  if (way != Way::Walls && way != Way::Tiles) straighten_gravity(world, config.engine());
  switch (way) {
    case Way::Walls: add_walls(world, count, config, theme); break;
    case Way::Tiles: cut_walls_into_tiles(world, count, config); break;
    case Way::Movers: add_movers(world, count, config); break;
    case Way::Volley: add_volley(world, count, config, theme); break;
    case Way::Churn: add_churn(world, count, config); break;
    case Way::Inputs: add_input_burst(world, count, config); break;
    case Way::Rest: return add_rest(world, size, config, theme);
    case Way::Rally: return add_rally(world, size, config);
  }
  return 0;
}

void trim_frames_of_large_world(Scenario& world, int action_ticks, bool keeps_a_stall) {
  const double longest_ms = keeps_a_stall ? 2 * world.max_frame_ms + tick_ms(world) : 4 * tick_ms(world);
  for (double& frame_ms : *world.frames_ms) frame_ms = std::min(frame_ms, longest_ms);
  const std::vector<int> first_tick = first_tick_of_frames(world);
  const int last = action_ticks + (keeps_a_stall ? 8 : 1);
  const auto frames = static_cast<int>(std::ranges::upper_bound(first_tick, last) - first_tick.begin());
  cut_duration(world, std::min(frames, 3 * last));
}

}  // namespace tickcheck
