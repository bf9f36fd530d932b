#include "engines/box2d/box2d.hpp"

#include "engines/rigid_body.hpp"

#ifdef TICKCHECK_BOX2D_VERSION
#include <box2d/box2d.h>

#include <deque>
#include <unordered_map>

namespace tickcheck {
namespace {

using namespace rigid_body;

// The manual's suggestions.
constexpr int velocity_iterations = 8;
constexpr int position_iterations = 3;
constexpr double advised_tick_hz = 60;
constexpr double smallest_advised_size_m = 0.1;

b2Vec2 to_b2(Vec2 value) { return {static_cast<float>(value.x), static_cast<float>(value.y)}; }
Vec2 from_b2(b2Vec2 value) { return {value.x, value.y}; }

class Box2dWorld final : public Simulation, b2ContactListener, b2ContactFilter {
 public:
  Box2dWorld(const Scenario& scenario, const Options& options)
      : dt_s_(static_cast<float>(1 / scenario.tick_hz)),
        bullets_(is_continuous(options)),
        world_(to_b2(to_metres(scenario.gravity))) {
    world_.SetAllowSleeping(false);
    world_.SetContactListener(this);
    world_.SetContactFilter(this);
    for (const Body& body : scenario.bodies) add(body);
  }

  void apply(const Input& input) override {
    forget_old_events();
    if (input.action == Action::Spawn) return add(*input.body);
    const auto found = living_.find(input.id);
    if (found == living_.end()) return;
    Member& member = *found->second;
    b2Body& body = *member.body;
    const b2Vec2 velocity = to_b2(to_metres(input.value));
    if (input.action == Action::Velocity) body.SetLinearVelocity(velocity);
    if (input.action == Action::Impulse) body.SetLinearVelocity(body.GetLinearVelocity() + velocity);
    if (input.action == Action::Teleport) body.SetTransform(to_b2(centre_m({input.value, member.spec.box.size})), 0);
    if (input.action == Action::Kill) destroy(member);
  }

  void step() override {
    forget_old_events();
    world_.Step(dt_s_, velocity_iterations, position_iterations);
    // Box2D looks for overlaps as a step begins. A step of no length reports them in the tick that made them.
    if (has_sensors_) world_.Step(0, 0, 0);
    stepped_ = true;
  }

  void read(Tick& tick) override {
    for (const auto& [spec, body] : members_) {
      if (body == nullptr || spec.kind == Kind::Static) continue;
      tick.bodies.push_back({spec.id, corner_px(from_b2(body->GetPosition()), spec.box.size),
                             to_pixels(from_b2(body->GetLinearVelocity()))});
    }
    tick.events = events_;
  }

 private:
  struct Member {
    Body spec;
    b2Body* body = nullptr;  // null once it is dead
  };

  void add(const Body& spec) {
    b2BodyDef definition;
    definition.type = spec.kind == Kind::Static ? b2_staticBody : b2_dynamicBody;
    definition.position = to_b2(centre_m(spec.box));
    if (spec.kind != Kind::Static) definition.linearVelocity = to_b2(to_metres(spec.velocity));
    definition.linearDamping = static_cast<float>(spec.drag);
    definition.fixedRotation = true;
    definition.bullet = bullets_;
    definition.userData.pointer = members_.size();
    Member& member = members_.emplace_back(Member{spec, world_.CreateBody(&definition)});
    add_fixture(spec, *member.body);
    living_[spec.id] = &member;
    has_sensors_ = has_sensors_ || spec.sensor;
  }

  static void add_fixture(const Body& spec, b2Body& body) {
    const b2Vec2 half = to_b2(half_size_m(spec.box));
    b2PolygonShape shape;
    shape.SetAsBox(half.x, half.y);
    b2FixtureDef fixture;
    fixture.shape = &shape;
    fixture.density = static_cast<float>(spec.mass) / (4 * half.x * half.y);
    fixture.friction = static_cast<float>(spec.friction);
    fixture.restitution = static_cast<float>(spec.restitution);
    fixture.isSensor = spec.sensor;
    body.CreateFixture(&fixture);
  }

  void destroy(Member& member) {
    // Destroying a body ends its contacts, and a death is no `exit`.
    world_.SetContactListener(nullptr);
    world_.DestroyBody(std::exchange(member.body, nullptr));
    world_.SetContactListener(this);
    living_.erase(member.spec.id);
    events_.push_back({EventType::Died, member.spec.id});
  }

  void forget_old_events() {
    if (std::exchange(stepped_, false)) events_.clear();
  }

  const Body& spec_of(b2Fixture* fixture) const { return members_[fixture->GetBody()->GetUserData().pointer].spec; }

  // Box2D's own filter has 16 layers, and a scenario has 32.
  bool ShouldCollide(b2Fixture* a, b2Fixture* b) override { return layers_meet(spec_of(a), spec_of(b)); }

  void BeginContact(b2Contact* contact) override {
    const Body& a = spec_of(contact->GetFixtureA());
    const Body& b = spec_of(contact->GetFixtureB());
    if (!a.sensor && !b.sensor) events_.push_back({EventType::Contact, a.id, b.id});
    report_sensing(EventType::Enter, *contact);
  }

  void EndContact(b2Contact* contact) override { report_sensing(EventType::Exit, *contact); }

  void report_sensing(EventType type, b2Contact& contact) {
    const Body* visitor = &spec_of(contact.GetFixtureA());
    const Body* sensor = &spec_of(contact.GetFixtureB());
    if (visitor->sensor) std::swap(visitor, sensor);
    if (sensor->sensor && !visitor->sensor && visitor->kind != Kind::Static) {
      events_.push_back({type, visitor->id, sensor->id});
    }
  }

  float dt_s_;
  bool bullets_;
  bool has_sensors_ = false;
  bool stepped_ = false;
  std::deque<Member> members_;  // in creation order
  std::unordered_map<BodyId, Member*> living_;
  std::vector<Event> events_;
  b2World world_;
};

// Box2D has no loop, damage or snapshots, and its kinematic bodies know nothing of crushing.
Greeting box2d_greeting() {
  using enum Feature;
  return {.name = "box2d",
          .version = TICKCHECK_BOX2D_VERSION,
          .features = {Pairs, Gravity, Kill, Mass, Events, Materials, Layers, Sensors, Teleport, Spawn},
          .tolerance = 1,  // two polygon skins are 0.64 px, and floats drift
          .limits = {.max_speed = b2_maxTranslation * pixels_per_metre * advised_tick_hz,
                     .min_size = smallest_advised_size_m * pixels_per_metre,
                     .max_coordinate = 10'000},
          .fixed = {.tick_hz = advised_tick_hz}};
}

}  // namespace
}  // namespace tickcheck
#endif

namespace tickcheck {

EngineEntry box2d_entry() {
  EngineEntry entry{
      "box2d",
      "Box2D 2.4 (libbox2d-dev)",
      {rigid_body::continuous_option("sweep dynamic bodies against each other, as well as against walls")}};
#ifdef TICKCHECK_BOX2D_VERSION
  entry.make = [](const Options& options) { return std::make_unique<Adapter<Box2dWorld>>(box2d_greeting(), options); };
#endif
  return entry;
}

}  // namespace tickcheck
