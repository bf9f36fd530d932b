#include <algorithm>
#include <cmath>
#include <type_traits>

#include "model/body_fields.hpp"
#include "model/edit.hpp"
#include "model/rect.hpp"
#include "targets/mutations.hpp"

namespace tickcheck::fuzz {
namespace {

// A random body, which is one that `suits` if a few draws find one.
template <typename Suits>
Body& body_that(Scenario& scenario, Dice& dice, Suits suits) {
  Body* body = &dice.among(scenario.bodies);
  for (int draws = 0; draws < 8 && !suits(*body); ++draws) body = &dice.among(scenario.bodies);
  return *body;
}

Body& some_mover(Scenario& scenario, Dice& dice) { return body_that(scenario, dice, is_mover); }

Body& other_than(const Body& body, Scenario& scenario, Dice& dice) {
  return body_that(scenario, dice, [&](const Body& other) { return other.id != body.id; });
}

// Puts a face of `box` against, or in line with, a face of `other`: exactly, or very nearly.
void line_up(Box& box, const Box& other, int axis, Dice& dice) {
  const double face = other.position[axis] + (dice.chance(0.5) ? other.size[axis] : 0);
  const double hair = dice.chance(0.7) ? 0 : dice.sign() * std::ldexp(1, dice.whole(-20, 1));
  box.position[axis] = face - (dice.chance(0.5) ? box.size[axis] : 0) + hair;
}

void align_faces(Scenario& scenario, Dice& dice) {
  Body& body = dice.among(scenario.bodies);
  const Box other = other_than(body, scenario, dice).box;
  const int axis = dice.whole(0, 1);
  line_up(body.box, other, axis, dice);
  if (dice.chance(0.4)) line_up(body.box, other, 1 - axis, dice);
}

void thin_wall(Scenario& scenario, Dice& dice) {
  Vec2& size = body_that(scenario, dice, [](const Body& body) { return !is_mover(body); }).box.size;
  double& thickness = size[size.x < size.y ? 0 : 1];
  thickness = std::ldexp(thickness, -dice.whole(1, 6));
}

// A corner of the mover meets a corner of the other body, at the end of a tick or within one.
void aim_at_corner(Scenario& scenario, Dice& dice) {
  Body& mover = some_mover(scenario, dice);
  const Box other = other_than(mover, scenario, dice).box;
  Box goal = mover.box;
  for (const int axis : both_axes) line_up(goal, other, axis, dice);
  const double ticks = dice.one_of({0.03125, 0.25, 0.5, 1.0, 1.0, 2.0, 4.0});
  mover.velocity = (goal.position - mover.box.position) * (scenario.tick_hz / ticks);
}

void aim_at_centre(Scenario& scenario, Dice& dice) {
  Body& mover = some_mover(scenario, dice);
  const Vec2 way = Rect::of(other_than(mover, scenario, dice).box).centre() - Rect::of(mover.box).centre();
  mover.velocity = way * (scenario.tick_hz * dice.scale(0.1, 64));
}

void wall_across_path(Scenario& scenario, Dice& dice) {
  const Body mover = some_mover(scenario, dice);
  const int axis = std::abs(mover.velocity.x) >= std::abs(mover.velocity.y) ? 0 : 1;
  Body wall{.id = unused_id(scenario), .kind = Kind::Static, .box = mover.box};
  wall.box.position = mover.box.position + mover.velocity * (dice.between(0, 3) / scenario.tick_hz);
  wall.box.position[axis] = std::round(wall.box.position[axis] + mover.box.size[axis]);
  wall.box.size[axis] = std::ldexp(1, dice.whole(-2, 4));
  const double overhang = std::ldexp(1, dice.whole(0, 9));
  wall.box.position[1 - axis] -= overhang;
  wall.box.size[1 - axis] += 2 * overhang;
  wall.sensor = dice.chance(0.15);
  scenario.bodies.push_back(wall);
}

// Copies a body to lie beside the first, as tiles do in a row or crates in a stack.
void copy_alongside(Scenario& scenario, Dice& dice) {
  Body body = dice.among(scenario.bodies);
  const int axis = dice.whole(0, 1);
  const double step = dice.sign() * (body.box.size[axis] + dice.one_of({0.0, 0.0, 0.0, 1.0, -1.0, 16.0}));
  for (int copies = dice.one_of({1, 1, 1, 2, 6}); copies > 0; --copies) {
    body.id = unused_id(scenario);
    body.box.position[axis] += step;
    scenario.bodies.push_back(body);
  }
}

// Stands a mover on another body, at rest or walking, under gravity.
void stand_on(Scenario& scenario, Dice& dice) {
  Body& mover = some_mover(scenario, dice);
  const Box under = other_than(mover, scenario, dice).box;
  mover.box.position = {std::round(under.position.x + dice.unit() * under.size.x - mover.box.size.x / 2),
                        under.position.y - mover.box.size.y};
  mover.velocity = {dice.chance(0.5) ? 0 : mover.velocity.x, 0};
  if (scenario.gravity.y <= 0) scenario.gravity = {0, 980};
}

// A judge can demand a bounce or a grip only where both bodies have the material.
void share_material(Scenario& scenario, Dice& dice) {
  const auto material = dice.one_of({&Body::restitution, &Body::friction});
  const double value = dice.one_of({0.0, 0.5, 1.0});
  for (Body& body : scenario.bodies) body.*material = value;
}

void drop_body(Scenario& scenario, Dice& dice) {
  const BodyId id = dice.among(scenario.bodies).id;
  if (scenario.bodies.size() > 1) remove_bodies(scenario, [&](const Body& body) { return body.id == id; });
}

void reorder_bodies(Scenario& scenario, Dice& dice) { dice.shuffle(scenario.bodies); }

void vary_body_number(Scenario& scenario, Dice& dice) {
  Body& body = dice.among(scenario.bodies);
  Vec2& vector = *dice.one_of({&body.box.position, &body.box.size, &body.velocity, &body.velocity});
  double& number = vector[dice.whole(0, 1)];
  number = varied(number, dice);
}

void vary_gravity(Scenario& scenario, Dice& dice) {
  double& gravity = scenario.gravity[dice.chance(0.8) ? 1 : 0];
  gravity = gravity == 0 ? 980 : varied(gravity, dice);
}

// Gives one field of a body another value, in the way that suits its type.
struct FieldMutator {
  void operator()(const BodyField<bool>& field) const { body.*field.member = !(body.*field.member); }
  void operator()(const BodyField<std::uint32_t>& field) const {
    body.*field.member ^= 1U << dice.one_of({0, 0, 1, 8, 31});
  }
  void operator()(const BodyField<double>& field) const {
    const auto& [small, middling, large] = field.typical;
    body.*field.member = dice.one_of({field.low, field.high, field.default_value(), small, middling, large});
  }
  // Hit points change nothing unless something does damage.
  void operator()(const BodyField<std::optional<double>>& field) const {
    body.*field.member = field.typical[dice.whole(0, 2)];
    if (field.feature == Feature::Damage) other.damage = dice.whole(1, 3);
  }
  void operator()(const BodyField<std::optional<Ai>>& field) const {
    body.*field.member = Ai{other.id, dice.scale(8, 4000), dice.scale(1, 64), dice.scale(8, 4000)};
  }

  Body& body;
  Body& other;
  Dice& dice;
};

void change_trait(Scenario& scenario, Dice& dice) {
  Body& body = dice.among(scenario.bodies);
  const FieldMutator mutate{body, other_than(body, scenario, dice), dice};
  int chosen = dice.whole(0, body_field_count);
  if (chosen == 0) body.kind = dice.one_of({Kind::Static, Kind::Dynamic, Kind::Kinematic});
  for_each_body_field([&](const auto& field) {
    if (--chosen == 0) mutate(field);
  });
}

// A fault may need several traits at once, on a body and on what it meets. One change at a time seldom gets there,
// since the steps on the way show nothing new. Sensors, layers and masks are left alone, as they would undo the
// meeting.
void give_many_traits(Scenario& scenario, Dice& dice) {
  const double share = dice.one_of({0.3, 0.6});
  for_each_body(scenario, [&](Body& body) {
    for_each_body_field([&]<typename Value>(const BodyField<Value>& field) {
      if (!dice.chance(share) || body.*field.member != field.default_value()) return;
      if constexpr (std::is_same_v<Value, double> || std::is_same_v<Value, std::optional<double>>) {
        body.*field.member = field.typical[dice.whole(0, 2)];
      } else if constexpr (std::is_same_v<Value, std::optional<Ai>>) {
        if (dice.chance(0.3)) FieldMutator{body, other_than(body, scenario, dice), dice}(field);
      }
    });
  });
}

// The body comes with the first tick, as a spawn.
void spawn_instead(Scenario& scenario, Dice& dice) {
  if (scenario.bodies.size() < 2) return;
  const auto body = scenario.bodies.begin() + dice.whole(0, static_cast<int>(scenario.bodies.size()) - 1);
  scenario.inputs.insert(scenario.inputs.begin(), {.tick = 1, .id = body->id, .action = Action::Spawn, .body = *body});
  scenario.bodies.erase(body);
}

// The same world, mirrored or with its axes swapped: for faults of one direction.
void turn_world(Scenario& scenario, Dice& dice) {
  const bool swap = dice.chance(0.5);
  const int axis = dice.whole(0, 1);
  const auto turn = [&](Vec2& vector) { swap ? std::swap(vector.x, vector.y) : void(vector[axis] = -vector[axis]); };
  for_each_body(scenario, [&](Body& body) {
    turn(body.box.position);
    turn(body.velocity);
    swap ? turn(body.box.size) : void(body.box.position[axis] -= body.box.size[axis]);
  });
  for (Input& input : scenario.inputs) turn(input.value);
  turn(scenario.gravity);
}

// Moves the world to where grid cells end, integers overflow or floats lose precision.
void move_world(Scenario& scenario, Dice& dice) {
  const int axis = dice.whole(0, 1);
  const double place = dice.chance(0.3) ? 0 : dice.sign() * std::ldexp(1, dice.whole(5, 19));
  Vec2 by;
  by[axis] = place - std::round(dice.among(scenario.bodies).box.position[axis]);
  translate(scenario, by);
}

constexpr Mutation body_mutation_list[] = {
    {"align two faces", align_faces},
    {"thin a wall", thin_wall},
    {"aim at a corner", aim_at_corner},
    {"aim at a centre", aim_at_centre},
    {"put a wall across a path", wall_across_path},
    {"copy a body alongside", copy_alongside},
    {"stand a body on another", stand_on},
    {"share a material", share_material},
    {"drop a body", drop_body},
    {"reorder the bodies", reorder_bodies},
    {"vary a number", vary_body_number},
    {"vary gravity", vary_gravity},
    {"change a trait", change_trait},
    {"spawn a body instead", spawn_instead},
    {"turn the world", turn_world},
    {"move the world", move_world},
};

void adopt_bodies(Scenario& scenario, const Scenario& other, Dice& dice) {
  const Vec2 offset = dice.among(scenario.bodies).box.position - dice.among(other.bodies).box.position +
                      Vec2{8.0 * dice.whole(-8, 8), 8.0 * dice.whole(-8, 8)};
  const BodyId first_id = unused_id(scenario);
  for (Body body : other.bodies) {
    if (dice.chance(0.3)) continue;
    for (Input input : other.inputs) {
      if (input.id != body.id || input.tick == 0) continue;
      input.id += first_id;
      scenario.inputs.push_back(input);
    }
    body.id += first_id;
    body.box.position = body.box.position + offset;
    if (body.ai) body.ai->target = dice.among(scenario.bodies).id;
    scenario.bodies.push_back(body);
  }
}

}  // namespace

std::span<const Mutation> body_mutations() { return body_mutation_list; }

double varied(double value, Dice& dice) {
  switch (dice.whole(0, 6)) {
    case 0: return 0;
    case 1: return -value;
    case 2: return std::round(value);
    case 3: return std::ldexp(value, dice.whole(-4, 4));
    case 4: return value * dice.between(0.8, 1.25);
    case 5: return value + dice.sign() * std::ldexp(1, dice.whole(-12, 5));
    default: return dice.sign() * std::ldexp(1, dice.whole(0, 16));
  }
}

void mutate_world(Scenario& scenario, Dice& dice) {
  if (scenario.bodies.empty()) scenario.bodies.push_back({.id = unused_id(scenario), .box = {{}, {8, 8}}});
  if (dice.chance(0.1)) give_many_traits(scenario, dice);
  const std::span<const Mutation> mutations = dice.chance(0.6) ? body_mutations() : time_mutations();
  dice.among(mutations).apply(scenario, dice);
}

void cross_worlds(Scenario& scenario, const Scenario& other, Dice& dice) {
  if (other.frames_ms && dice.chance(0.4)) {
    scenario.frames_ms = other.frames_ms;
    scenario.time_scales = other.time_scales;
    scenario.ticks = 0;
    scenario.rewinds.clear();
  } else if (!scenario.bodies.empty() && !other.bodies.empty()) {
    adopt_bodies(scenario, other, dice);
  }
}

}  // namespace tickcheck::fuzz
