#include "generate/large_cases.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>
#include <vector>

#include "generate/bystanders.hpp"
#include "generate/long_cases.hpp"
#include "model/edit.hpp"
#include "model/rest.hpp"

namespace tickcheck {
namespace {

int square_row(int count) { return static_cast<int>(std::ceil(std::sqrt(count))); }

// A full buffer loses what comes last, or else what came first.
void mix_into_list(Scenario& world, std::vector<Body> added, Dice& dice) {
  enum class Place { Before, After, Around, Anywhere };
  const Place place = dice.one_of({Place::Before, Place::Before, Place::Before, Place::Before, Place::Before,
                                   Place::After, Place::Around, Place::Anywhere});
  const std::size_t before = place == Place::Before ? added.size() : place == Place::Around ? added.size() / 2 : 0;
  added.insert(added.begin() + static_cast<std::ptrdiff_t>(before), world.bodies.begin(), world.bodies.end());
  world.bodies = std::move(added);
  if (place == Place::Anywhere) dice.shuffle(world.bodies);
}

std::vector<Body> bodies_at(const std::vector<Box>& places, Body body) {
  std::vector<Body> bodies;
  for (const Box& box : places) {
    body.box = box;
    bodies.push_back(body);
    ++body.id;
  }
  return bodies;
}

int room_for_movers(const Scenario& world, int wanted, const CaseConfig& config) {
  const std::optional<int> most = config.engine().limits.max_movers;
  return most ? std::clamp(*most - count_movers(world), 0, wanted) : wanted;
}

double small_side(const Scenario& world, const CaseConfig& config) {
  return crowd_side(world, 3 + 12 * config.tolerance() + 4 * config.engine().step_height, config);
}

// Movers in rows across gravity, far enough apart that none can be thought to have met another.
Formation ranks(const Scenario& world, int count, double clear_px, const CaseConfig& config) {
  const double side = small_side(world, config);
  const double gap = config.side(clear_px + 8 * config.tolerance() + 1);
  return {.count = room_for_movers(world, count, config),
          .side = side,
          .pitch = side + gap,
          .row_axis = 1 - gravity_axis(world.gravity).value_or(1),
          .row_length = square_row(count),
          .margin = gap + side};
}

// Each row gets one wall, so rows are long: an engine that tests every mover against every wall then stays quick.
constexpr int shelf_length = 384;

// A wall along each row, `distance` px from it in the direction of `down`.
std::vector<Body> shelves_for(const std::vector<Box>& places, Vec2 down, double distance, Body shelf) {
  const int axis = down.x != 0 ? 0 : 1;
  std::map<double, Rect> rows;
  for (const Box& box : places) {
    Rect& row = rows.try_emplace(box.position[axis], Rect::of(box)).first->second;
    row = row.joined(Rect::of(box));
  }
  std::vector<Box> boxes;
  for (const auto& [level, row] : rows) {
    const double side = row.size()[axis];
    Box box{row.low, row.size()};
    box.position[axis] += down[axis] > 0 ? side + distance : -side - distance;
    box.position[1 - axis] -= side;
    box.size[1 - axis] += 2 * side;
    boxes.push_back(box);
  }
  return bodies_at(boxes, shelf);
}

void add_shelved(Scenario& world, const std::vector<Box>& places, Body mover, Vec2 down, double distance, Body shelf,
                 Dice& dice) {
  mover.id = unused_id(world);
  shelf.id = mover.id + std::ssize(places);
  std::vector<Body> added = shelves_for(places, down, distance, shelf);
  for (const Body& body : bodies_at(places, mover)) added.push_back(body);
  mix_into_list(world, std::move(added), dice);
}

// A spot inside the wall that is nearest to the first mover, a little to the side of it. More walls there change
// nothing but the load of a cell.
std::optional<Box> spot_in_nearest_wall(const Scenario& world, double side) {
  const auto mover = std::ranges::find_if(world.bodies, is_mover);
  const Body* nearest = nullptr;
  for (const Body& wall : world.bodies) {
    if (mover == world.bodies.end() || is_mover(wall) || wall.one_way || wall.sensor) continue;
    if (nearest == nullptr || overlap_depth(mover->box, wall.box) > overlap_depth(mover->box, nearest->box))
      nearest = &wall;
  }
  if (nearest == nullptr) return std::nullopt;
  const Box& wall = nearest->box;
  const Vec2 size = least({side, side}, wall.size);
  const Vec2 aside = mover->box.position + mover->box.size + size;
  return Box{greatest(wall.position, least(aside, wall.position + wall.size - size)), size};
}

// The axis along which it is cut. Tiles that hurt, die or sense would each do so by themselves.
std::optional<int> cutting_axis(const Body& wall, const Scenario& world) {
  bool is_named = std::ranges::count(world.inputs, wall.id, &Input::id) > 0;
  for_each_body(world, [&](const Body& body) { is_named = is_named || (body.ai && body.ai->target == wall.id); });
  if (is_mover(wall) || wall.sensor || wall.hp || wall.damage > 0 || is_named) return std::nullopt;
  return wall.one_way || wall.box.size.x >= wall.box.size.y ? 0 : 1;
}

}  // namespace

void add_walls(Scenario& world, int count, const CaseConfig& config, Theme theme) {
  Dice& dice = config.dice();
  // A mover may press on all of these at once, so a larger pile would cost an engine too much.
  constexpr int most_walls_in_a_wall = 300;
  if (theme == Theme::Impacts && count <= most_walls_in_a_wall && dice.chance(0.6)) {
    if (const std::optional<Box> spot = spot_in_nearest_wall(world, crowd_side(world, 1, config))) {
      const Body wall{.id = unused_id(world), .kind = Kind::Static};
      return mix_into_list(world, bodies_at(std::vector(count, *spot), wall), dice);
    }
  }
  enum class Spacing { Piled, Dense, Spread };
  const Spacing spacing = dice.one_of({Spacing::Piled, Spacing::Dense, Spacing::Spread, Spacing::Spread});
  const double side = crowd_side(world, spacing == Spacing::Spread ? dice.scale(4, 32) : 1, config);
  const double gap = config.side(spacing == Spacing::Spread ? dice.scale(8, 128) : 0.5);
  const bool sense = config.engine().has(Feature::Sensors) && dice.chance(theme == Theme::Sensors ? 0.7 : 0.1);
  // A pile has few places, so that all of it lies in one cell of any grid.
  const int spots = spacing == Spacing::Piled ? std::min(count, 4) : count;
  std::vector<Box> places = places_beside(
      world, {.count = spots, .side = side, .pitch = side + gap, .row_length = square_row(spots)}, config);
  for (int i = 0; spacing == Spacing::Piled && !places.empty() && std::ssize(places) < count; ++i) {
    places.push_back(places[i]);
  }
  mix_into_list(world, bodies_at(places, {.id = unused_id(world), .kind = Kind::Static, .sensor = sense}), dice);
}

void cut_walls_into_tiles(Scenario& world, int count, const CaseConfig& config) {
  Dice& dice = config.dice();
  double total_length = 0;
  for (const Body& wall : world.bodies) {
    if (const std::optional<int> axis = cutting_axis(wall, world)) total_length += wall.box.size[*axis];
  }
  const double narrowest = dice.one_of({1.0, 4.0, 16.0}) + 16 * config.tolerance();
  const double width = config.side(std::max(total_length / count, narrowest));
  const bool backward = dice.chance(0.5);

  // The walls give their ids to their last tiles, so that no id falls out of use.
  BodyId next_id = unused_id(world);
  std::vector<Body> cut;
  for (Body body : world.bodies) {
    const std::optional<int> axis = cutting_axis(body, world);
    const std::size_t first = cut.size();
    for (; axis && body.box.size[*axis] >= 2 * width; body.box.size[*axis] -= width) {
      Body& tile = cut.emplace_back(body);
      tile.id = next_id++;
      tile.box.size[*axis] = width;
      body.box.position[*axis] += width;
    }
    cut.push_back(body);
    if (backward) std::reverse(cut.begin() + static_cast<std::ptrdiff_t>(first), cut.end());
  }

  // The rest of the map.
  const int rest = count - static_cast<int>(cut.size() - world.bodies.size());
  const double side = crowd_side(world, std::min(width, 64.0), config);
  const std::vector<Box> places = places_beside(
      world, {.count = rest, .side = side, .pitch = side, .row_length = square_row(std::max(rest, 1))}, config);
  world.bodies = std::move(cut);
  mix_into_list(world, bodies_at(places, {.id = next_id, .kind = Kind::Static}), dice);
}

void add_movers(Scenario& world, int count, const CaseConfig& config) {
  Dice& dice = config.dice();
  const double spread = dice.chance(0.5) ? 0 : dice.scale(4, 64);
  if (gravity_axis(world.gravity)) {
    const double fall = length(world.gravity) / (world.tick_hz * world.tick_hz);
    Formation formation = ranks(world, count, 2 * small_side(world, config) + 4 * fall + spread / 4, config);
    formation.row_length = shelf_length;
    return add_shelved(world, places_beside(world, formation, config), {}, world.gravity, 0, {.kind = Kind::Static},
                       dice);
  }
  const Vec2 step = dice.chance(0.5) ? Vec2{} : config.any_direction(gentle_step(config));
  Formation formation = ranks(world, count, 3 * largest_part(step) + spread, config);
  formation.margin += largest_part(step) * (world.ticks + 2);
  const Body mover{.id = unused_id(world), .velocity = config.velocity(step)};
  mix_into_list(world, bodies_at(places_beside(world, formation, config), mover), dice);
}

void add_volley(Scenario& world, int count, const CaseConfig& config, Theme theme) {
  Dice& dice = config.dice();
  const Greeting& engine = config.engine();
  const bool falls = gravity_axis(world.gravity).has_value();
  const double step = 2 * gentle_step(config);
  const Vec2 down = falls ? world.gravity * (1 / length(world.gravity)) : Vec2{0, 1};
  const double distance = config.side(step * (dice.whole(1, std::min(world.ticks, 3)) - 0.5));
  Body mover{.velocity = config.velocity(down * step)};
  Body shelf{.kind = Kind::Static};
  shelf.sensor = engine.has(Feature::Sensors) && dice.chance(theme == Theme::Sensors ? 0.9 : falls ? 0 : 0.15);
  if (engine.has(Feature::Damage) && !shelf.sensor && dice.chance(theme == Theme::Deaths ? 0.9 : 0.4)) {
    mover.hp = theme == Theme::Deaths ? 1 : 100;
    shelf.damage = 1;
  }
  const double fall = length(world.gravity) / (world.tick_hz * world.tick_hz);
  const double top_step = step + fall * (shelf.sensor ? world.ticks + 2 : 3);
  Formation formation = ranks(world, count, distance + 2 * small_side(world, config) + 3 * top_step, config);
  formation.row_length = shelf_length;
  if (shelf.sensor) formation.margin += top_step * (world.ticks + 2);
  add_shelved(world, places_beside(world, formation, config), mover, down, distance, shelf, dice);
}

void add_churn(Scenario& world, int count, const CaseConfig& config) {
  Dice& dice = config.dice();
  const bool spawns = config.engine().has(Feature::Spawn);
  // Each wave lives for one tick, and the next takes its places.
  const int waves = spawns ? dice.one_of({1, 4, 8}) : 1;
  const int total = room_for_movers(world, count, config);
  const double fall = length(world.gravity) / (world.tick_hz * world.tick_hz);
  const std::vector<Box> places =
      places_beside(world, ranks(world, (total + waves - 1) / waves, 3 * fall, config), config);
  BodyId id = unused_id(world);
  std::vector<Input> churn;
  std::vector<Body> first_wave;
  for (int wave = 1, left = total; wave <= waves; ++wave) {
    const BodyId first_id = id;
    for (int i = 0; i < std::ssize(places) && left > 0; ++i, ++id, --left) {
      const Body body{.id = id, .box = places[i]};
      spawns ? churn.push_back({.tick = wave, .id = id, .action = Action::Spawn, .body = body})
             : first_wave.push_back(body);
    }
    for (BodyId victim = first_id; victim < id; ++victim) {
      churn.push_back({.tick = wave + 1, .id = victim, .action = Action::Kill});
    }
  }
  // Bodies that are made afterwards get the slots of the dead, and the counts that those have run up.
  if (spawns && dice.chance(0.7)) {
    spawn_action_after(world, waves + 1);
  } else {
    rest_before_action(world, waves + 1, id, config);
  }
  world.inputs.insert(world.inputs.begin(), churn.begin(), churn.end());
  mix_into_list(world, std::move(first_wave), dice);
}

void add_input_burst(Scenario& world, int count, const CaseConfig& config) {
  Dice& dice = config.dice();
  if (world.inputs.empty()) turn_velocities_into_inputs(world, dice);
  const int tick = world.inputs.empty() ? 1 : dice.among(world.inputs).tick;
  const double step = gentle_step(config);
  const double seconds = (world.ticks + 2) / world.tick_hz;
  const double travel = step * (world.ticks + 2) + length(world.gravity) * seconds * seconds;
  const std::vector<Box> places = places_beside(world, ranks(world, 1, travel, config), config);
  if (places.empty()) return;
  const BodyId id = unused_id(world);
  world.bodies.push_back({.id = id, .box = places.front()});
  // The last differs from all the others, so it shows if any of those takes its place.
  std::vector<Input> burst(count, {.tick = tick, .id = id, .value = config.velocity({-step, 0})});
  burst.back().value = config.velocity({step, 0});
  world.inputs.insert(dice.chance(0.8) ? world.inputs.begin() : world.inputs.end(), burst.begin(), burst.end());
}

}  // namespace tickcheck
