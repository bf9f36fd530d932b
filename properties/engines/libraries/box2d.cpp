#include "engines/libraries/box2d.hpp"

#include "engines/libraries/adapter.hpp"
#include "engines/libraries/settings.hpp"

#ifdef TICKCHECK_HAS_LIBRARY
#include <box2d/box2d.h>

namespace tickcheck {
namespace {

using namespace rigid_body;

// The manual's suggestions.
constexpr int velocity_iterations = 8;
constexpr int position_iterations = 3;
constexpr double advised_tick_hz = 60;

b2Vec2 to_b2(Vec2 pixels) {
  const Vec2 metres = to_metres(pixels);
  return {static_cast<float>(metres.x), static_cast<float>(metres.y)};
}
Vec2 from_b2(b2Vec2 metres) { return to_pixels({metres.x, metres.y}); }

class Box2dMember final : public Member {
 public:
  Box2dMember(const Body& spec, b2World& world, bool continuous) : Member(spec), continuous_(continuous) {
    b2BodyDef definition;
    definition.type = is_static() ? b2_staticBody : b2_dynamicBody;
    definition.position = to_b2(centre_of(spec.box));
    definition.linearDamping = static_cast<float>(spec.drag);
    definition.fixedRotation = true;
    definition.userData.pointer = reinterpret_cast<std::uintptr_t>(this);
    body_ = world.CreateBody(&definition);
    add_fixture();
  }
  ~Box2dMember() override { body_->GetWorld()->DestroyBody(body_); }

  static const Body& spec_of(b2Fixture* fixture) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): Box2D keeps a user's pointer as an integer
    return reinterpret_cast<const Box2dMember*>(fixture->GetBody()->GetUserData().pointer)->spec();
  }

  void set_centre(Vec2 centre) override { body_->SetTransform(to_b2(centre), 0); }
  Vec2 centre() const override { return from_b2(body_->GetPosition()); }
  Vec2 velocity() const override { return from_b2(body_->GetLinearVelocity()); }
  void set_velocity(Vec2 velocity) override {
    body_->SetLinearVelocity(to_b2(velocity));
    if (continuous_) body_->SetBullet(is_fast(spec(), velocity, 1 / advised_tick_hz));
  }

 private:
  void add_fixture() {
    const b2Vec2 half = to_b2(spec().box.size * 0.5);
    b2PolygonShape shape;
    shape.SetAsBox(half.x, half.y);
    b2FixtureDef fixture;
    fixture.shape = &shape;
    fixture.density = static_cast<float>(spec().mass) / (4 * half.x * half.y);
    fixture.friction = static_cast<float>(spec().friction);
    fixture.restitution = static_cast<float>(spec().restitution);
    fixture.isSensor = spec().sensor;
    body_->CreateFixture(&fixture);
  }

  bool continuous_;
  b2Body* body_;
};

class Box2dWorld final : public World, b2ContactListener, b2ContactFilter {
 public:
  Box2dWorld(const Scenario& scenario, const Options& options, Touches& touches)
      : dt_s_(static_cast<float>(1 / scenario.tick_hz)),
        bullets_(is_continuous(options)),
        touches_(touches),
        world_(to_b2(scenario.gravity)) {
    world_.SetAllowSleeping(false);
    world_.SetContactListener(this);
    world_.SetContactFilter(this);
  }

  std::unique_ptr<Member> add(const Body& spec) override {
    has_sensors_ = has_sensors_ || spec.sensor;
    return std::make_unique<Box2dMember>(spec, world_, bullets_);
  }

  void step() override {
    world_.Step(dt_s_, velocity_iterations, position_iterations);
    // Box2D looks for overlaps as a step begins. A step of no length reports them in the tick that made them.
    if (has_sensors_) world_.Step(0, 0, 0);
  }

 private:
  // Box2D's own filter has 16 layers, and a scenario has 32.
  bool ShouldCollide(b2Fixture* a, b2Fixture* b) override {
    return layers_meet(Box2dMember::spec_of(a), Box2dMember::spec_of(b));
  }

  void BeginContact(b2Contact* contact) override {
    touches_.begin(Box2dMember::spec_of(contact->GetFixtureA()), Box2dMember::spec_of(contact->GetFixtureB()));
  }

  void EndContact(b2Contact* contact) override {
    touches_.end(Box2dMember::spec_of(contact->GetFixtureA()), Box2dMember::spec_of(contact->GetFixtureB()));
  }

  float dt_s_;
  bool bullets_;
  bool has_sensors_ = false;
  Touches& touches_;
  b2World world_;
};

Greeting box2d_greeting() {
  return {.name = "box2d",
          .version = TICKCHECK_BOX2D_VERSION,
          .features = usual_features(),
          .tolerance = 1,  // two polygon skins are 0.64 px, and floats drift
          .limits = {.max_speed = b2_maxTranslation * pixels_per_metre * advised_tick_hz,
                     .min_size = smallest_advised_size_px,
                     .max_coordinate = float_range_px},
          .fixed = {.tick_hz = advised_tick_hz}};
}

}  // namespace
}  // namespace tickcheck
#endif

namespace tickcheck {

EngineEntry box2d_entry() {
  EngineEntry entry{"box2d",
                    "Box2D 2.4 (libbox2d-dev)",
                    {rigid_body::continuous_option("sweep a fast body against slow ones, as well as against walls")}};
#ifdef TICKCHECK_HAS_LIBRARY
  entry.make = [](const Options& options) { return make_engine<Box2dWorld>(box2d_greeting(), options); };
#endif
  return entry;
}

}  // namespace tickcheck
