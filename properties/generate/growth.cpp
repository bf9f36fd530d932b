#include "generate/growth.hpp"

#include <set>
#include <utility>

#include "generate/scene.hpp"
#include "model/edit.hpp"
#include "model/timing.hpp"

namespace tickcheck {
namespace {

constexpr std::size_t most_plot_bodies = 64;
constexpr int longest_grown_run = 60;  // ticks
constexpr int most_plot_frames = 2000;

class Planter {
 public:
  Planter(Scenario& world, Palette& palette)
      : world_(world), palette_(palette), dice_(palette.dice()), old_bodies_(world.bodies.size()) {}

  // False if the place that it tried was taken.
  bool plant(Theme theme) {
    const Rect landmark = Rect::of(world_.bodies[dice_.whole(0, static_cast<int>(old_bodies_) - 1)].box);
    const double side = palette_.side(std::min(palette_.body_size(), 2 * largest_part(landmark.size())));
    const int across = dice_.whole(0, 1);
    const int along = 1 - across;
    const double outward = dice_.sign();
    const bool slides = dice_.chance(theme == Theme::NearMisses ? 0.7 : 0.25);
    const double step = slides ? palette_.slow_step() : palette_.step();
    const double distance = slides ? 0 : palette_.gap(std::min(3 * step, 8 * largest_part(landmark.size())));

    Body body{.id = unused_id(world_), .box = {{}, {side, side}}};
    body.box.position[along] =
        palette_.snap(dice_.between(landmark.low[along] - side / 2, landmark.high[along] - side / 2));
    body.box.position[across] = outward > 0 ? landmark.high[across] + distance : landmark.low[across] - side - distance;
    const bool flies_off = (theme == Theme::Inputs || theme == Theme::NearMisses) && !slides;
    body.velocity[across] = (flies_off ? outward : -outward) * step;
    body.velocity[along] =
        dice_.sign() * step * (slides ? dice_.between(0.5, 2) : dice_.one_of({0.0, 0.0, dice_.unit(), 1.0}));
    body.velocity = palette_.velocity(body.velocity);
    if (!is_free_of_bodies(world_, body.box)) return false;
    world_.bodies.push_back(body);
    if (theme == Theme::Sensors) plant_sensor(body, across);
    if (theme == Theme::Deaths && palette_.engine().has(Feature::Damage)) arm(world_.bodies.back());
    return true;
  }

 private:
  // It begins in the sensor, or by it.
  void plant_sensor(const Body& body, int axis) {
    Box box{body.box.position - body.box.size, body.box.size * 3};
    box.position[axis] += palette_.snap(body.velocity[axis] / world_.tick_hz * dice_.one_of({0.0, dice_.unit()}));
    world_.bodies.push_back({.id = unused_id(world_), .kind = Kind::Static, .box = box, .sensor = true});
  }

  void arm(Body& body) {
    body.damage = 1;
    body.hp = dice_.one_of<double>({1, 1, 100});
    if (!palette_.engine().has(Feature::Kill)) {
      for (Body& other : world_.bodies) other.damage = std::max(other.damage, 1.0);
    }
  }

  Scenario& world_;
  Palette& palette_;
  Dice& dice_;
  std::size_t old_bodies_;
};

}  // namespace

Seedbed::Seedbed(const Scenario& scenario) : scenario_(scenario) {
  std::vector<RectIndex::Entry> entries;
  entries.reserve(scenario.bodies.size());
  for (const Body& body : scenario.bodies) {
    const int index = static_cast<int>(entries.size());
    entries.push_back({Rect::of(body.box), index});
    if (is_mover(body)) movers_.push_back(index);
  }
  bodies_ = RectIndex(std::move(entries));
  const std::vector<int> first_tick = first_tick_of_frames(scenario);
  for (Input input : scenario.inputs) {
    if (input.frame > 0)
      input.tick = first_tick[std::min<std::size_t>(std::exchange(input.frame, 0), first_tick.size()) - 1];
    if (input.tick <= longest_grown_run && early_inputs_.size() < 1000) early_inputs_.push_back(input);
  }
}

// Every body that touches the area is taken, so that what looks free near its middle is free in the level too.
std::vector<int> Seedbed::bodies_round(Dice& dice) const {
  const int count = static_cast<int>(scenario_.bodies.size());
  std::vector<int> found;
  if (scenario_.bodies.size() <= most_plot_bodies) {
    for (int index = 0; index < count; ++index) found.push_back(index);
    return found;
  }
  const int focus = !movers_.empty() && dice.chance(0.5) ? dice.among(movers_) : dice.whole(0, count - 1);
  const Rect middle = Rect::of(scenario_.bodies[focus].box);
  for (double radius = 3 * std::min(middle.size().x, middle.size().y);; radius /= 2) {
    found.clear();
    bodies_.for_each_touching(middle.grown(radius), [&](int index) { found.push_back(index); });
    if (found.size() <= most_plot_bodies || radius < 1) break;
  }
  std::ranges::sort(found);
  found.resize(std::min(found.size(), most_plot_bodies));
  return found;
}

Scenario Seedbed::plot(Dice& dice) const {
  Scenario plot{.tick_hz = scenario_.tick_hz, .max_frame_ms = scenario_.max_frame_ms, .gravity = scenario_.gravity};
  plot.ticks = scenario_.ticks;
  std::set<BodyId> ids;
  for (const int index : bodies_round(dice)) ids.insert(plot.bodies.emplace_back(scenario_.bodies[index]).id);
  for (const Input& input : early_inputs_) {
    if (input.body && ids.size() < 2 * most_plot_bodies) ids.insert(input.id);
    if (ids.contains(input.id)) plot.inputs.push_back(input);
  }
  if (scenario_.frames_ms) {
    const int frames = duration(scenario_);
    const auto first = scenario_.frames_ms->begin() + dice.whole(0, frames - most_plot_frames);
    plot.frames_ms.emplace(first, first + std::min(frames, most_plot_frames));
  }
  return plot;
}

void grow_world(Scenario& world, const Scenario& base, Palette& palette, Theme theme) {
  Dice& dice = palette.dice();
  palette.make_exact();
  world.bodies = base.bodies;
  world.inputs = base.inputs;
  world.ticks = std::max(dice.whole(3, 10), dice.whole(0, std::min(base.ticks, longest_grown_run)));
  const bool stirs = dice.chance(0.5);
  for (Body& body : world.bodies) {
    if (is_mover(body) && stirs && dice.chance(0.5))
      body.velocity = palette.velocity(palette.any_direction(palette.step()));
  }
  Planter planter(world, palette);
  const bool crowds = theme == Theme::Ties || theme == Theme::Deaths;
  int wanted = crowds ? dice.whole(2, 4) : dice.one_of({1, 1, 1, 2});
  for (int tries = 0; tries < 64 && wanted > 0; ++tries) wanted -= planter.plant(theme) ? 1 : 0;
}

}  // namespace tickcheck
