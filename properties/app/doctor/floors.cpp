// What a character controller does for its player: it brakes on the ground, climbs a curb, snaps down a ledge and
// slips round a corner.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "app/doctor/examinations.hpp"

namespace tickcheck::doctor {
namespace {

// Walks a body slowly at an obstacle of a given height. Slowly, since an engine that pushes a body out by the shortest
// way lifts it over anything lower than its step.
class Walks {
 public:
  explicit Walks(EngineUnderTest& engine) : engine_(engine), unit_(engine.unit()) {}

  // Under this height, a step of the walk or of a fall could pass for a climb or a snap.
  double least_height() const {
    const Scenario scenario = engine_.on_floor().value_or(engine_.rest());
    const double step = (pace() + engine_.thrust().x) / scenario.tick_hz;
    const double drop = scenario.gravity.y / scenario.tick_hz / scenario.tick_hz;
    return std::ceil(std::max(1.5 * step, 4 * drop) / unit_) * unit_;
  }

  bool climbs(double height) {
    std::optional<Scenario> scenario = engine_.on_floor();
    if (!scenario) return false;
    add_curb(*scenario, height);
    return got_past(scenario->bodies[0].box.position, last_position(walk(*scenario, {1, 0})), height);
  }

  bool slips_past_ledge(double height) {
    Scenario scenario = engine_.rest();
    if (scenario.gravity != Vec2{}) return false;
    add_curb(scenario, height);
    return got_past(scenario.bodies[0].box.position, last_position(walk(scenario, {1, 0})), height);
  }

  // The same walk, turned to go upward.
  bool slips_past_ceiling(double width) {
    Scenario scenario = engine_.rest();
    add_curb(scenario, width);
    for (Body& body : scenario.bodies) {
      const auto [position, size] = body.box;
      body.box = {{position.y, 200 * unit_ - position.x - size.x}, {size.y, size.x}};
    }
    const Vec2 moved = last_position(walk(scenario, {0, -1})) - scenario.bodies[0].box.position;
    return got_past({}, {-moved.y, moved.x}, width);
  }

  bool snaps_down(double height) {
    std::optional<Scenario> scenario = engine_.on_floor();
    if (!scenario) return false;
    Body lower = scenario->bodies[1];
    lower.id = other_id + 1;
    lower.box.position = {scenario->bodies[0].box.position.x + 2 * unit_, lower.box.position.y + height};
    Box& upper = scenario->bodies[1].box;
    upper.size.x = lower.box.position.x - upper.position.x;
    scenario->bodies.push_back(lower);
    return std::ranges::max(steps_along(1, *scenario, walk(*scenario, {1, 0}))) >= 0.9 * height;
  }

 private:
  double pace() const {
    const Greeting& greeting = engine_.greeting();
    const double share = greeting.limits.grid || greeting.damping ? 0.5 : 0.125;
    return std::max(share * engine_.speed(), 2 * greeting.limits.min_speed.value_or(0));
  }

  // 4 units ahead of the body, and that much higher than its feet.
  void add_curb(Scenario& scenario, double height) const {
    const Box& body = scenario.bodies[0].box;
    const Box curb{body.position + body.size + Vec2{4 * unit_, -height}, Vec2{48, 48} * unit_};
    scenario.bodies.push_back({.id = other_id + 1, .kind = Kind::Static, .box = curb});
  }

  bool got_past(Vec2 from, Vec2 to, double height) const {
    return to.x - from.x > 6 * unit_ + engine_.greeting().tolerance && from.y - to.y > height / 2;
  }

  Trace walk(Scenario& scenario, Vec2 direction) {
    const double pull = direction.y == 0 ? 0 : scenario.gravity.y / scenario.tick_hz;
    scenario.ticks = static_cast<int>(std::min(std::ceil(12 * unit_ / pace() * scenario.tick_hz), 1e4));
    engine_.hold_velocity(scenario, direction * (pace() + pull + engine_.thrust()[direction.y == 0 ? 0 : 1]));
    return engine_.run_anyway(scenario);
  }

  EngineUnderTest& engine_;
  double unit_;
};

struct Assist {
  bool (Walks::*succeeds)(double height);
  const char* what;
};

constexpr Assist assists[] = {
    {&Walks::climbs, "climbs a curb"},
    {&Walks::snaps_down, "snaps down a ledge"},
    {&Walks::slips_past_ledge, "is nudged round a corner"},
    {&Walks::slips_past_ceiling, "is nudged round a corner"},
};

// By bisection, to a quarter of a pixel or to the engine's grid. 0 if not even the least height succeeds.
double greatest_height(EngineUnderTest& engine, const Assist& assist) {
  Walks walks(engine);
  if (!(walks.*assist.succeeds)(walks.least_height())) return 0;
  const std::optional<double> grid = engine.greeting().limits.grid;
  const double notch = grid.value_or(1.0 / 16);
  double low = std::round(walks.least_height() / notch);
  for (double high = std::round(40 * engine.unit() / notch); high - low > 1;) {
    const double middle = std::floor((low + high) / 2);
    ((walks.*assist.succeeds)(middle * notch) ? low : high) = middle;
  }
  return grid ? low * notch : std::ceil(low / 4) / 4;
}

// A body that stops dead on a floor is not braking: that is for contact-response to report.
void examine_ground_braking(EngineUnderTest& engine, Remarks& remarks) {
  std::optional<Scenario> scenario = engine.on_floor();
  if (!scenario) return;
  scenario->bodies[0].velocity.x = engine.speed();
  const std::vector<double> steps = steps_along(0, *scenario, engine.run_anyway(*scenario));
  if (steps[2] > 0 && slows_down(steps))
    suggest_damping(engine, remarks, "a body slows down on a floor with no friction");
}

}  // namespace

void examine_floors(EngineUnderTest& engine, Remarks& remarks) {
  if (engine.rest().gravity.x != 0 || engine.rest().gravity.y < 0)
    throw NotTried("its fixed gravity does not pull down");
  examine_ground_braking(engine, remarks);
  double most = 0;
  const char* what = "";
  for (const Assist& assist : assists) {
    const double height = greatest_height(engine, assist);
    if (height > most) std::tie(most, what) = std::pair(height, assist.what);
  }
  if (most <= std::max(engine.greeting().step_height, engine.greeting().tolerance)) return;
  engine.amend([&](Greeting& greeting) { greeting.step_height = most; });
  remarks.push_back(suggestion("step_height", fmt::format("a slow body {} of up to {} px by itself", what, most),
                               fmt::format(R"("step_height": {})", most)));
}

}  // namespace tickcheck::doctor
