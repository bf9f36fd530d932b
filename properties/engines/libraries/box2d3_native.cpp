#include "engines/libraries/box2d3_native.hpp"

#include "engines/libraries/adapter.hpp"
#include "engines/libraries/settings.hpp"

#ifdef TICKCHECK_HAS_LIBRARY
#include <box2d/box2d.h>

#include <span>
#endif

namespace tickcheck {

#ifdef TICKCHECK_HAS_LIBRARY
namespace {

using namespace rigid_body;

constexpr int substeps = 4;

b2Vec2 to_b2(Vec2 pixels) {
  const Vec2 metres = to_metres(pixels);
  return {static_cast<float>(metres.x), static_cast<float>(metres.y)};
}

// From 3.2 on, a position may have a type of its own.
using Position = decltype(b2BodyDef::position);

Position to_position(Vec2 pixels) { return {to_b2(pixels).x, to_b2(pixels).y}; }
Vec2 from_b2(auto metres) { return to_pixels({metres.x, metres.y}); }

void lock_rotation(auto& definition) {
  if constexpr (requires { definition.motionLocks; }) {
    definition.motionLocks.angularZ = true;
  } else {
    definition.fixedRotation = true;
  }
}

class Box2d3Member final : public Member {
 public:
  // `bullet_step_s` is the length of a step in the continuous mode, and else 0.
  Box2d3Member(const Body& spec, b2WorldId world, double bullet_step_s, bool has_begun)
      : Member(spec), bullet_step_s_(bullet_step_s) {
    b2BodyDef definition = b2DefaultBodyDef();
    definition.type = is_static() ? b2_staticBody : b2_dynamicBody;
    definition.position = to_position(centre_of(spec.box));
    definition.linearDamping = static_cast<float>(spec.drag);
    lock_rotation(definition);
    body_ = b2CreateBody(world, &definition);
    add_shape(has_begun);
  }
  ~Box2d3Member() override { b2DestroyBody(body_); }

  static const Body& spec_of(b2ShapeId shape) { return static_cast<const Member*>(b2Shape_GetUserData(shape))->spec(); }

  void set_centre(Vec2 centre) override { b2Body_SetTransform(body_, to_position(centre), b2Rot_identity); }
  Vec2 centre() const override { return from_b2(b2Body_GetPosition(body_)); }
  Vec2 velocity() const override { return from_b2(b2Body_GetLinearVelocity(body_)); }
  void set_velocity(Vec2 velocity) override {
    b2Body_SetLinearVelocity(body_, to_b2(velocity));
    if (bullet_step_s_ > 0) b2Body_SetBullet(body_, is_fast(spec(), velocity, bullet_step_s_));
  }

 private:
  void add_shape(bool has_begun) {
    const b2Vec2 half = to_b2(spec().box.size * 0.5);
    b2ShapeDef shape = b2DefaultShapeDef();
    shape.userData = static_cast<Member*>(this);
    shape.density = static_cast<float>(spec().mass) / (4 * half.x * half.y);
    shape.material.friction = static_cast<float>(spec().friction);
    shape.material.restitution = static_cast<float>(spec().restitution);
    shape.filter.categoryBits = spec().layer;
    shape.filter.maskBits = spec().mask;
    shape.isSensor = spec().sensor;
    shape.enableSensorEvents = true;
    shape.enableContactEvents = true;
    // At the start every mover looks for its neighbours, so the walls need not. That loads a level much faster.
    shape.invokeContactCreation = has_begun;
    const b2Polygon box = b2MakeBox(half.x, half.y);
    b2CreatePolygonShape(body_, &shape, &box);
  }

  double bullet_step_s_;
  b2BodyId body_{};
};

class Box2d3World final : public World {
 public:
  Box2d3World(const Scenario& scenario, const Options& options, Touches& touches)
      : step_s_(1 / scenario.tick_hz), continuous_(is_continuous(options)), touches_(touches) {
    b2WorldDef definition = b2DefaultWorldDef();
    definition.gravity = to_b2(scenario.gravity);
    definition.enableSleep = false;
    world_ = b2CreateWorld(&definition);
  }
  ~Box2d3World() override { b2DestroyWorld(world_); }

  std::unique_ptr<Member> add(const Body& spec) override {
    return std::make_unique<Box2d3Member>(spec, world_, continuous_ ? step_s_ : 0, has_begun_);
  }

  void step() override {
    has_begun_ = true;
    b2World_Step(world_, static_cast<float>(step_s_), substeps);
    const b2ContactEvents contacts = b2World_GetContactEvents(world_);
    for (const auto& event : std::span(contacts.beginEvents, contacts.beginCount))
      touches_.begin(Box2d3Member::spec_of(event.shapeIdA), Box2d3Member::spec_of(event.shapeIdB));
    const b2SensorEvents sensing = b2World_GetSensorEvents(world_);
    for (const auto& event : std::span(sensing.beginEvents, sensing.beginCount))
      touches_.begin(Box2d3Member::spec_of(event.sensorShapeId), Box2d3Member::spec_of(event.visitorShapeId));
    for (const auto& event : std::span(sensing.endEvents, sensing.endCount)) {
      // A death is no `exit`.
      if (b2Shape_IsValid(event.sensorShapeId) && b2Shape_IsValid(event.visitorShapeId))
        touches_.end(Box2d3Member::spec_of(event.sensorShapeId), Box2d3Member::spec_of(event.visitorShapeId));
    }
  }

 private:
  double step_s_;
  bool continuous_;
  bool has_begun_ = false;
  Touches& touches_;
  b2WorldId world_{};
};

Greeting box2d3_greeting() {
  return {.name = "box2d3-native",
          .version = TICKCHECK_BOX2D3_VERSION,
          .features = usual_features(),
          .tolerance = 1.5,  // its contacts are soft
          .limits = {.max_speed = b2DefaultWorldDef().maximumLinearSpeed * pixels_per_metre,
                     .min_size = smallest_advised_size_px,
                     .max_coordinate = float_range_px}};
}

}  // namespace
#endif

EngineEntry box2d3_native_entry() {
  EngineEntry entry{"box2d3-native",
                    "Box2D 3.1 or later, where CMake finds it: name its folder in CMAKE_PREFIX_PATH",
                    {rigid_body::continuous_option("sweep a fast body against slow ones, as well as against walls")}};
#ifdef TICKCHECK_HAS_LIBRARY
  entry.make = [](const Options& options) { return make_engine<Box2d3World>(box2d3_greeting(), options); };
#endif
  return entry;
}

}  // namespace tickcheck
