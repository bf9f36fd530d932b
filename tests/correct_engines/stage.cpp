#include "correct_engines/stage.hpp"

#include <cmath>

namespace tickcheck::correct {
namespace {

bool overlap_by(const Actor& a, const Actor& b, double depth) {
  return overlap(a, b, 0) > depth && overlap(a, b, 1) > depth;
}

bool enters(const Box& mover, Vec2 move, const Box& other) {
  const auto inside = passage(mover, move, other, rounding);
  return inside && inside->enter < 1 && inside->leave > 0;
}

// The sensor's own move is shared out over the legs of the visitor's path, by their lengths.
bool enters_by_legs(const Actor& visitor, const Actor& sensor) {
  double whole = 0;
  for (const Vec2 leg : visitor.legs) whole += std::hypot(leg.x, leg.y);
  Box from{visitor.start, visitor.box.size};
  for (const Vec2 leg : visitor.legs) {
    const double share = whole > 0 ? std::hypot(leg.x, leg.y) / whole : 1 / static_cast<double>(visitor.legs.size());
    const Vec2 seen = leg - (sensor.box.position - sensor.start) * share;
    if (enters(from, seen, {sensor.start, sensor.box.size})) return true;
    from.position = from.position + seen;
  }
  return false;
}

}  // namespace

Stage::Stage(const Scenario& scenario, const Design& design)
    : design_(&design), gravity_(design.greeting.fixed.gravity.value_or(scenario.gravity)) {
  for (const Body& body : scenario.bodies) add(body);
}

void Stage::tick(const std::vector<Input>& inputs, double step_s) {
  events_.clear();
  for (Actor& actor : actors_) actor.appeared = false;
  for (const Input& input : inputs) act(input);
  for (Actor& actor : actors_) think(actor);
  for (Actor& actor : actors_) plan_move(actor, step_s * actor.time_rate);
  Outcome outcome = move(step_s);
  if (design_->integrator == Integrator::PositionFirst) {
    for (Actor& actor : actors_) accelerate(actor, step_s * actor.time_rate);
  }
  report_crushes(outcome.crushed);
  begin_contacts(std::move(outcome.pressed));
  for (const Actor& sensor : actors_) {
    if (!sensor.sensor) continue;
    for (const Actor& visitor : actors_) sense(visitor, sensor);
  }
  bury_dead();
}

Actor* Stage::find(BodyId id) {
  const auto place = std::ranges::lower_bound(actors_, id, {}, &Actor::id);
  return place != actors_.end() && place->id == id ? &*place : nullptr;
}

void Stage::add(const Body& body) {
  actors_.insert(std::ranges::lower_bound(actors_, body.id, {}, &Actor::id),
                 Actor{body, body.box.position, {}, {}, true, {}, created_++});
}

void Stage::remove(BodyId id) {
  std::erase_if(actors_, [id](const Actor& actor) { return actor.id == id; });
  for (IdPairs* pairs : {&contacts_, &visits_, &crushes_}) {
    std::erase_if(*pairs, [id](const auto& pair) { return pair.first == id || pair.second == id; });
  }
  events_.push_back({EventType::Died, id});
}

void Stage::act(const Input& input) {
  if (input.action == Action::Spawn) return add(*input.body);
  Actor* actor = find(input.id);
  if (actor == nullptr) return;
  if (input.action == Action::Kill) return remove(input.id);
  if (input.action == Action::Teleport) {
    actor->box.position = input.value;
    actor->remainder = {};
    actor->appeared = true;
  } else if (actor->kind != Kind::Static) {
    actor->velocity = input.action == Action::Velocity ? input.value : actor->velocity + input.value;
  }
}

void Stage::think(Actor& actor) {
  if (!actor.ai) return;
  actor.state = "idle";
  const Actor* target = find(actor.ai->target);
  if (target == nullptr) return;
  const Vec2 towards = target->centre() - actor.centre();
  const double distance = std::hypot(towards.x, towards.y);
  if (distance > actor.ai->sight) return;
  const bool in_reach = distance <= actor.ai->reach;
  actor.state = in_reach ? "attack" : "chase";
  if (actor.kind != Kind::Static) actor.velocity = in_reach ? Vec2{} : towards * (actor.ai->speed / distance);
}

void Stage::plan_move(Actor& actor, double step_s) {
  actor.start = actor.box.position;
  actor.legs.clear();
  if (actor.kind == Kind::Static) return;
  const Vec2 before = actor.velocity;
  if (design_->integrator != Integrator::PositionFirst) accelerate(actor, step_s);
  actor.move =
      (design_->integrator == Integrator::Trapezoid ? (before + actor.velocity) * 0.5 : actor.velocity) * step_s;
  if (design_->reports_updates) events_.push_back({EventType::Update, actor.id, 0, "physics"});
}

void Stage::accelerate(Actor& actor, double step_s) const {
  if (actor.kind != Kind::Dynamic) return;
  actor.velocity = actor.velocity + gravity_ * step_s;
  if (actor.drag > 0) actor.velocity = actor.velocity * std::exp(-actor.drag * step_s);
  actor.velocity = actor.velocity * (1 / (1 + design_->damping * step_s));
  // An engine with a terminal velocity has its gravity fixed, and pointing down.
  actor.velocity.y = std::min(actor.velocity.y, design_->greeting.limits.max_fall_speed.value_or(actor.velocity.y));
}

Outcome Stage::move(double step_s) {
  const bool pairs = design_->greeting.has(Feature::Pairs);
  if (const auto* style = std::get_if<AxisStyle>(&design_->motion)) return move_by_axes(actors_, *style, pairs);
  if (const auto* style = std::get_if<CharacterStyle>(&design_->motion)) return move_characters(actors_, *style);
  if (const auto* style = std::get_if<SlideStyle>(&design_->motion)) return move_and_slide(actors_, *style, pairs);
  const double resting_speed =
      gravity_ == Vec2{} ? 0 : std::max(120.0, 2.5 * std::hypot(gravity_.x, gravity_.y) * step_s);
  return move_straight(actors_, std::get<Response>(design_->motion), pairs, resting_speed);
}

void Stage::report_crushes(const IdPairs& crushed) {
  for (const auto& crush : crushed) {
    if (crushes_.insert(crush).second) events_.push_back({EventType::Crushed, crush.first});
  }
}

void Stage::begin_contacts(IdPairs pressed) {
  for (const auto& pair : pressed) {
    if (contacts_.contains(pair)) continue;
    Actor& a = *find(pair.first);
    Actor& b = *find(pair.second);
    events_.push_back({EventType::Contact, a.id, b.id});
    hurt(a, b);
    hurt(b, a);
  }
  if (design_->contact_lasts_while_touching) {
    for (const auto& pair : contacts_) {
      if (overlap_by(*find(pair.first), *find(pair.second), -design_->greeting.tolerance)) pressed.insert(pair);
    }
  }
  contacts_ = std::move(pressed);
}

void Stage::hurt(const Actor& attacker, Actor& victim) {
  if (!victim.hp || attacker.damage == 0) return;
  *victim.hp -= attacker.damage;
  events_.push_back({EventType::Damage, attacker.id, victim.id});
}

void Stage::sense(const Actor& visitor, const Actor& sensor) {
  if (visitor.sensor || visitor.kind == Kind::Static || !layers_meet(visitor, sensor)) return;
  const std::pair visit(visitor.id, sensor.id);
  const bool inside = overlap_by(visitor, sensor, rounding);
  if ((inside || passed_through(visitor, sensor)) && visits_.insert(visit).second) {
    events_.push_back({EventType::Enter, visitor.id, sensor.id});
  }
  if (!inside && visits_.erase(visit) > 0) events_.push_back({EventType::Exit, visitor.id, sensor.id});
}

// Follows the engine's own kind of path, as the sensor sees it.
bool Stage::passed_through(const Actor& visitor, const Actor& sensor) const {
  const Box from{visitor.start, visitor.box.size};
  const Box area{sensor.start, sensor.box.size};
  const Vec2 whole = (visitor.box.position - visitor.start) - (sensor.box.position - sensor.start);
  if (visitor.legs.size() > 1) return enters_by_legs(visitor, sensor);
  const auto* style = std::get_if<AxisStyle>(&design_->motion);
  if (style == nullptr) return enters(from, whole, area);
  Vec2 first_leg;
  first_leg[style->first_axis] = whole[style->first_axis];
  return enters(from, first_leg, area) || enters({from.position + first_leg, from.size}, whole - first_leg, area);
}

void Stage::bury_dead() {
  std::vector<BodyId> dead;
  for (const Actor& actor : actors_) {
    if (actor.hp && *actor.hp <= 0) dead.push_back(actor.id);
  }
  for (const BodyId id : dead) remove(id);
}

}  // namespace tickcheck::correct
