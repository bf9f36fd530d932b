#include "engines/libraries/bullet.hpp"

#include "engines/libraries/adapter.hpp"
#include "engines/libraries/settings.hpp"

#ifdef TICKCHECK_HAS_LIBRARY
#include <btBulletDynamicsCommon.h>

#include <algorithm>
#include <cmath>

namespace tickcheck {
namespace {

using namespace rigid_body;

btVector3 to_bt(Vec2 pixels, double z_m = 0) {
  const Vec2 metres = to_metres(pixels);
  return {static_cast<btScalar>(metres.x), static_cast<btScalar>(metres.y), static_cast<btScalar>(z_m)};
}
Vec2 from_bt(const btVector3& metres) { return to_pixels({metres.x(), metres.y()}); }

btTransform placed_at(Vec2 centre) { return btTransform(btQuaternion::getIdentity(), to_bt(centre)); }

const Body& spec_of(const void* object) {
  return static_cast<const Member*>(static_cast<const btCollisionObject*>(object)->getUserPointer())->spec();
}

class BulletMember final : public Member {
 public:
  // An inertia of zero locks rotation.
  BulletMember(const Body& spec, btDiscreteDynamicsWorld& world, bool continuous)
      : Member(spec),
        world_(world),
        shape_(to_bt(spec.box.size, depth_m(spec.box)) / 2),
        body_(is_static() ? 0 : static_cast<btScalar>(spec.mass), nullptr, &shape_) {
    body_.setUserPointer(static_cast<Member*>(this));
    body_.setCenterOfMassTransform(placed_at(centre_of(spec.box)));
    body_.setFriction(static_cast<btScalar>(spec.friction));
    body_.setRestitution(static_cast<btScalar>(spec.restitution));
    if (spec.sensor) body_.setCollisionFlags(body_.getCollisionFlags() | btCollisionObject::CF_NO_CONTACT_RESPONSE);
    if (!is_static()) set_up_motion(continuous && !spec.sensor);
    world.addRigidBody(&body_, static_cast<int>(spec.layer), static_cast<int>(spec.mask));
  }
  ~BulletMember() override { world_.removeRigidBody(&body_); }

  void set_centre(Vec2 centre) override {
    body_.setCenterOfMassTransform(placed_at(centre));
    world_.updateSingleAabb(&body_);
  }
  Vec2 centre() const override { return from_bt(body_.getCenterOfMassPosition()); }
  Vec2 velocity() const override { return from_bt(body_.getLinearVelocity()); }
  void set_velocity(Vec2 velocity) override { body_.setLinearVelocity(to_bt(velocity)); }

 private:
  void set_up_motion(bool swept) {
    body_.setLinearFactor({1, 1, 0});
    body_.setAngularFactor(0);
    body_.setActivationState(DISABLE_DEACTIVATION);
    body_.setDamping(static_cast<btScalar>(1 - std::exp(-spec().drag)), 0);  // the share that is lost in a second
    if (!swept) return;
    // Bullet sweeps a sphere, which has to lie within the shape.
    const btVector3 half = shape_.getHalfExtentsWithMargin();
    body_.setCcdSweptSphereRadius(std::min(half.x(), half.y()));
    body_.setCcdMotionThreshold(1e-7F);
  }

  btDiscreteDynamicsWorld& world_;
  btBoxShape shape_;
  btRigidBody body_;
};

// The default pools take megabytes, and longer to set up than a small world takes to run. Bullet allocates past them.
btDefaultCollisionConstructionInfo small_pools() {
  btDefaultCollisionConstructionInfo info;
  info.m_defaultMaxPersistentManifoldPoolSize = 256;
  info.m_defaultMaxCollisionAlgorithmPoolSize = 256;
  return info;
}

class BulletWorld final : public World, btOverlapFilterCallback {
 public:
  BulletWorld(const Scenario& scenario, const Options& options, Touches& touches)
      : dt_s_(static_cast<btScalar>(1 / scenario.tick_hz)), continuous_(is_continuous(options)), touches_(touches) {
    world_.setGravity(to_bt(scenario.gravity));
    world_.setForceUpdateAllAabbs(false);
    world_.getDispatchInfo().m_allowedCcdPenetration = 0;
    world_.getPairCache()->setOverlapFilterCallback(this);
  }

  std::unique_ptr<Member> add(const Body& spec) override {
    return std::make_unique<BulletMember>(spec, world_, continuous_);
  }

  void step() override {
    world_.stepSimulation(dt_s_, 0);  // with no substeps, Bullet's own accumulator stays out of it
    for (int i = 0; i < dispatcher_.getNumManifolds(); ++i) {
      btPersistentManifold& manifold = *dispatcher_.getManifoldByIndexInternal(i);
      list_if_touching(manifold);
      // A point stays for as long as it is deep, even once the body has gone out on the far side.
      if (spec_of(manifold.getBody0()).sensor || spec_of(manifold.getBody1()).sensor) manifold.clearManifold();
    }
  }

 private:
  // The bodies' groups are the scenario's layers, so Bullet's own group for static bodies is not in use.
  bool needBroadphaseCollision(btBroadphaseProxy* first, btBroadphaseProxy* second) const override {
    const Body& a = spec_of(first->m_clientObject);
    const Body& b = spec_of(second->m_clientObject);
    return (a.kind != Kind::Static || b.kind != Kind::Static) && layers_meet(a, b);
  }

  // A manifold keeps its points for a little way after the bodies have parted.
  void list_if_touching(const btPersistentManifold& manifold) {
    constexpr btScalar touching_m = 0.001F;
    for (int i = 0; i < manifold.getNumContacts(); ++i) {
      if (manifold.getContactPoint(i).getDistance() > touching_m) continue;
      return touches_.list(spec_of(manifold.getBody0()), spec_of(manifold.getBody1()));
    }
  }

  btScalar dt_s_;
  bool continuous_;
  Touches& touches_;
  btDefaultCollisionConfiguration configuration_{small_pools()};
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broadphase_;
  btSequentialImpulseConstraintSolver solver_;
  btDiscreteDynamicsWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
};

Greeting bullet_greeting() {
  return {.name = "bullet",
          .version = std::to_string(btGetVersion()).insert(1, "."),
          .features = usual_features(),
          .tolerance = 1.28,  // its collision margin, 0.04 m
          .limits = {.min_size = smallest_advised_size_px, .max_coordinate = float_range_px}};
}

}  // namespace
}  // namespace tickcheck
#endif

namespace tickcheck {

EngineEntry bullet_entry() {
  EngineEntry entry{"bullet",
                    "Bullet 3 (libbullet-dev), held to a plane",
                    {rigid_body::continuous_option("sweep a sphere that lies within each dynamic body")}};
#ifdef TICKCHECK_HAS_LIBRARY
  entry.make = [](const Options& options) { return make_engine<BulletWorld>(bullet_greeting(), options); };
#endif
  return entry;
}

}  // namespace tickcheck
