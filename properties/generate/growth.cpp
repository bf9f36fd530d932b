#include "generate/growth.hpp"

#include <algorithm>
#include <optional>

#include "generate/extras.hpp"
#include "model/edit.hpp"
#include "model/rect.hpp"

namespace tickcheck {
namespace {

class MoverPlacer {
 public:
  MoverPlacer(Scenario& world, CaseConfig& config, Theme theme)
      : world_(world),
        config_(config),
        dice_(config.dice()),
        theme_(theme),
        old_bodies_(static_cast<int>(world.bodies.size())) {}

  // Among tiles most faces are covered, so most tries fail. Later ones look further, with smaller bodies.
  void place(int wanted) {
    constexpr int most_tries = 96;
    for (int tries = 0; tries < most_tries && wanted > 0; ++tries) {
      const std::optional<Body> body = try_a_place(choose_target(2 + tries / 4), tries < most_tries / 2 ? 1 : 0.25);
      if (!body) continue;
      world_.bodies.push_back(*body);
      --wanted;
      if (theme_ == Theme::Ties && dice_.chance(0.3)) wanted -= place_rival() ? 1 : 0;
    }
  }

  // The user's own bodies stay as they are.
  void add_features() {
    Scenario added;
    added.bodies.assign(world_.bodies.begin() + old_bodies_, world_.bodies.end());
    add_body_features(added, config_, theme_);
    world_.bodies.resize(old_bodies_);
    for (Body& body : added.bodies) {
      if (theme_ == Theme::Deaths && config_.engine().has(Feature::Damage)) arm(body);
      world_.bodies.push_back(body);
    }
    if (theme_ == Theme::Sensors && !added.bodies.empty()) place_sensor(added.bodies.front());
  }

 private:
  // A second mover often heads for the first.
  Rect choose_target(int nearest) const {
    const int count = static_cast<int>(world_.bodies.size());
    const bool meets_a_mover = count > old_bodies_ && dice_.chance(0.6);
    const int index =
        meets_a_mover ? dice_.whole(old_bodies_, count - 1) : dice_.whole(0, std::min(nearest, old_bodies_) - 1);
    return Rect::of(world_.bodies[index].box);
  }

  std::optional<Body> try_a_place(const Rect& target, double size_scale) const {
    const double side = config_.side(size_scale * std::min(config_.body_size(), 2 * largest_part(target.size())));
    const int across = dice_.whole(0, 1);
    const int along = 1 - across;
    const double outward = dice_.sign();
    const bool slides = dice_.chance(theme_ == Theme::NearMisses ? 0.7 : 0.25);
    const double step = slides ? config_.slow_step() : config_.step();
    const double distance = slides ? 0 : config_.gap(std::min(3 * step, 8 * largest_part(target.size())));

    // The box at the face, and where it starts. The way between them is clear.
    Box arrived{{}, {side, side}};
    arrived.position[along] = config_.snap(dice_.between(target.low[along], target.high[along]) - side / 2);
    arrived.position[across] = outward > 0 ? target.high[across] : target.low[across] - side;
    Body body{.id = unused_id(world_), .box = arrived};
    body.box.position[across] += outward * distance;
    const Rect way = Rect::of(arrived).joined(Rect::of(body.box));
    if (!is_clear({way.low, way.size()})) return std::nullopt;

    const bool flies_off = (theme_ == Theme::Inputs || theme_ == Theme::NearMisses) && !slides;
    body.velocity[across] = (flies_off ? outward : -outward) * step;
    const double slant = slides ? dice_.between(0.5, 2) : dice_.one_of({0.0, 0.0, dice_.unit(), 1.0});
    body.velocity[along] = dice_.sign() * step * slant;
    body.velocity = config_.velocity(body.velocity);
    return body;
  }

  // A twin of the last mover, at the same distance from the place that both head for: an exact tie.
  bool place_rival() {
    Body& first = world_.bodies.back();
    Body rival{.id = unused_id(world_), .box = first.box};
    Vec2 apart;
    const int axis = dice_.whole(0, 1);
    apart[axis] = first.box.size.x * dice_.one_of({-3, -2, -1, 1, 2, 3});
    rival.box.position = rival.box.position + apart;
    if (!is_clear(rival.box)) return false;
    first.velocity = config_.velocity(apart * dice_.one_of({0.5, 1.0, 2.0}));
    rival.velocity = Vec2{} - first.velocity;
    world_.bodies.push_back(rival);
    return true;
  }

  bool is_clear(const Box& box) const {
    return std::ranges::none_of(world_.bodies,
                                [&](const Body& body) { return !body.sensor && overlap_depth(body.box, box) > 0; });
  }

  // Round the body, or on its way.
  void place_sensor(const Body& body) {
    const Vec2 ahead = body.velocity * (dice_.one_of({0.0, dice_.unit(), dice_.unit()}) / world_.tick_hz);
    const Vec2 middle = body.box.position + Vec2{config_.snap(ahead.x), config_.snap(ahead.y)};
    Box box{middle - body.box.size, body.box.size * 3};
    if (dice_.chance(0.5)) {
      const int axis = std::abs(ahead.x) > std::abs(ahead.y) ? 0 : 1;
      box.position[axis] = middle[axis];
      box.size[axis] = config_.thickness();
    }
    world_.bodies.push_back({.id = unused_id(world_), .kind = Kind::Static, .box = box, .sensor = true});
  }

  void arm(Body& body) const {
    body.damage = 1;
    body.hp = dice_.one_of<double>({1, 1, 100});
  }

  Scenario& world_;
  CaseConfig& config_;
  Dice& dice_;
  Theme theme_;
  int old_bodies_;
};

// Half of the cases leave the user's movers as they are.
void vary_velocities(Scenario& world, const CaseConfig& config) {
  if (config.dice().chance(0.5)) return;
  for (Body& body : world.bodies) {
    if (is_mover(body) && config.dice().chance(0.5))
      body.velocity = config.velocity(config.any_direction(config.step()));
  }
}

}  // namespace

void grow_world(Scenario& world, const Scenario& base, CaseConfig& config, Theme theme) {
  Dice& dice = config.dice();
  config.make_exact();
  world.bodies = base.bodies;
  world.inputs = base.inputs;
  // New movers soon leave the excerpt; the user's own may have more to do.
  const bool runs_on = count_movers(base) > 0 && dice.chance(0.5);
  world.ticks = dice.whole(3, runs_on ? longest_grown_run : 10);
  vary_velocities(world, config);
  MoverPlacer placer(world, config, theme);
  const bool crowds = theme == Theme::Ties || theme == Theme::Deaths;
  placer.place(crowds ? dice.whole(2, 4) : dice.one_of({1, 1, 1, 2}));
  placer.add_features();
}

}  // namespace tickcheck
