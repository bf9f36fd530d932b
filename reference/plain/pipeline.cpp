// The order of a tick. Each stage deals with every body before the next stage begins.
#include <algorithm>
#include <tuple>

#include "plain/plain.hpp"

namespace tickcheck::reference::plain {

// Prevents `order-independence` faults: ties are broken by place in this list, so the list is sorted by the bodies'
// own state, and the order in which the game made them is forgotten.
World::World(std::vector<Body> bodies, Vec gravity, double tick_hz)
    : bodies_(std::move(bodies)), gravity_(gravity), tick_(Seconds::of_tick(tick_hz)) {
  std::ranges::sort(bodies_, {}, [](const Body& b) {
    return std::tuple(b.is_wall, b.box.min[1], b.box.min[0], b.box.max, b.velocity, b.hp, b.mass, b.damage, b.id);
  });
}

// Prevents `frame-independence` faults: a tick is told nothing of frames, and always has the same length.
void World::step() {
  events_.clear();
  apply_inputs();
  plan_moves();
  const Presses presses = resolve(bodies_, find_pairs(bodies_), tick_);
  const std::vector<Pair> new_contacts = begin_contacts(presses);
  report_range();
  deal_damage(new_contacts);
  // The dead go only now. Erasing one while a stage walks the list would make that stage skip the next body.
  std::erase_if(bodies_, [](const Body& body) { return body.dead; });
}

// Prevents `input-latency` faults: inputs come first, so each acts in this very tick, and just once.
void World::apply_inputs() {
  for (const Input& input : inputs_) {
    const auto body = std::ranges::find(bodies_, input.id, &Body::id);
    if (body == bodies_.end() || body->dead) continue;
    if (input.action == Input::Action::Kill) {
      kill(*body);
    } else if (!body->is_wall) {
      if (input.action == Input::Action::Velocity) body->velocity = {};
      for (const int axis : {0, 1})
        body->velocity[axis] = core::saturate(body->velocity[axis] + input.value[axis], core::fastest);
    }
  }
  inputs_.clear();
}

// Prevents `order-independence` faults: nothing moves yet, so no body sees another half way through the tick.
void World::plan_moves() {
  for (Body& body : bodies_) {
    if (body.is_wall || body.dead) continue;
    for (const int axis : {0, 1}) {
      body.velocity[axis] = core::saturate(body.velocity[axis] + tick_.times(gravity_[axis]), core::fastest);
      body.move[axis] = body.box.confine(axis, tick_.distance_at(body.velocity[axis]));
    }
    events_.push_back({Event::Type::Moved, body.id});
  }
}

// Prevents `contact-events` faults: a contact begins with a press, and is not reported again while the two touch.
std::vector<Pair> World::begin_contacts(const Presses& presses) {
  const auto ids = [&](Pair pair) { return std::pair(bodies_[pair.first].id, bodies_[pair.second].id); };
  const auto before = std::exchange(in_contact_, {});
  for (const auto& [pair, normal] : find_touches(bodies_, find_pairs(bodies_))) {
    if (before.contains(ids(pair))) in_contact_.insert(ids(pair));
  }
  std::set<std::pair<std::int64_t, Pair>> in_order;
  for (const auto& [pair, pressed] : presses) {
    in_contact_.insert(ids(pair));
    if (before.contains(ids(pair))) continue;
    // The event names first the one that came on faster.
    const int axis = pressed.sign[0] != 0 ? 0 : 1;
    const Fixed both_moves = bodies_[pair.first].move[axis] + bodies_[pair.second].move[axis];
    const bool by_first = bodies_[pair.second].is_wall || both_moves * pressed.sign[axis] >= 0;
    in_order.insert({pressed.began, by_first ? pair : Pair(pair.second, pair.first)});
  }
  std::vector<Pair> begun;
  for (const auto& [when, pair] : in_order) {
    events_.push_back({Event::Type::Contact, ids(pair).first, ids(pair).second});
    begun.push_back(pair);
  }
  return begun;
}

// A body that has fallen off the map is reported, so that the game can remove it.
void World::report_range() {
  for (Body& body : bodies_) {
    if (body.is_wall || body.dead) continue;
    const bool outside = std::max(std::abs(body.box.min[0]), std::abs(body.box.min[1])) > core::to_fixed(limits::range);
    if (outside && !body.out_of_range) events_.push_back({Event::Type::OutOfRange, body.id});
    body.out_of_range = outside;
  }
}

// Prevents `order-independence` faults: every blow lands before anyone dies, so two bodies can kill each other.
void World::deal_damage(const std::vector<Pair>& contacts) {
  const auto hurt = [&](const Body& attacker, Body& victim) {
    if (attacker.damage == 0 || !victim.hp) return;
    victim.hp = core::saturate(Wide{*victim.hp} - attacker.damage, core::most_health);
    events_.push_back({Event::Type::Damage, attacker.id, victim.id});
  };
  for (const auto& [a, b] : contacts) {
    hurt(bodies_[a], bodies_[b]);
    hurt(bodies_[b], bodies_[a]);
  }
  for (Body& body : bodies_) {
    if (!body.dead && body.hp && *body.hp <= 0) kill(body);
  }
}

// Prevents `no-dead-updates` faults: death is a mark that is set at once, and that every later stage looks at.
void World::kill(Body& body) {
  body.dead = true;
  body.move = {};
  events_.push_back({Event::Type::Died, body.id});
}

}  // namespace tickcheck::reference::plain
