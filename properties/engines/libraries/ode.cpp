#include "engines/libraries/ode.hpp"

#ifdef TICKCHECK_HAS_LIBRARY
#include <ode/ode.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "engines/libraries/adapter.hpp"
#include "engines/libraries/settings.hpp"

namespace tickcheck {
namespace {

using namespace rigid_body;

constexpr int most_contacts = 4;          // the corners of one face on another
constexpr double surface_layer_m = 1e-3;  // the manual's figure against jitter
constexpr double least_bounce_speed_m_s = 0.1;

Vec2 from_ode(const dReal* metres) { return to_pixels({metres[0], metres[1]}); }

const Body& spec_of(dGeomID geom) { return static_cast<const Member*>(dGeomGetData(geom))->spec(); }

class OdeMember final : public Member {
 public:
  OdeMember(const Body& spec, dWorldID world, dSpaceID space, double dt_s) : Member(spec) {
    const Vec2 size = to_metres(spec.box.size);
    geom_ = dCreateBox(space, size.x, size.y, depth_m(spec.box));
    dGeomSetData(geom_, static_cast<Member*>(this));
    // ODE lets a pair through if either one asks for the other, so these bits only keep static pairs apart.
    dGeomSetCollideBits(geom_, is_static() ? 0 : 1);
    if (!is_static()) add_body(world, dt_s);
    set_centre(centre_of(spec.box));
  }

  ~OdeMember() override {
    dGeomDestroy(geom_);
    if (body_ != nullptr) dBodyDestroy(body_);
  }

  void set_centre(Vec2 centre) override { dGeomSetPosition(geom_, to_metres(centre).x, to_metres(centre).y, 0); }
  Vec2 centre() const override { return from_ode(dBodyGetPosition(body_)); }
  Vec2 velocity() const override { return from_ode(dBodyGetLinearVel(body_)); }
  void set_velocity(Vec2 velocity) override {
    dBodySetLinearVel(body_, to_metres(velocity).x, to_metres(velocity).y, 0);
  }

 private:
  // ODE takes no infinite inertia. A vast one keeps the solver from turning the body, and the cap takes what is left.
  void add_body(dWorldID world, double dt_s) {
    const double inertia = spec().mass * 1e20;
    dMass mass;
    dMassSetParameters(&mass, spec().mass, 0, 0, 0, inertia, inertia, inertia, 0, 0, 0);
    body_ = dBodyCreate(world);
    dBodySetMass(body_, &mass);
    dBodySetMaxAngularSpeed(body_, 0);
    dBodySetGyroscopicMode(body_, 0);
    dBodySetLinearDamping(body_, 1 - std::exp(-spec().drag * dt_s));  // the share that is lost in a step
    dGeomSetBody(geom_, body_);
  }

  dGeomID geom_;
  dBodyID body_ = nullptr;
};

// ODE leaves it to the game to mix two materials. This is Box2D's rule.
dSurfaceParameters surface_between(const Body& a, const Body& b) {
  dSurfaceParameters surface{};
  surface.mode = dContactApprox1 | dContactBounce;
  surface.mu = std::sqrt(a.friction * b.friction);
  surface.bounce = std::max(a.restitution, b.restitution);
  surface.bounce_vel = least_bounce_speed_m_s;
  return surface;
}

class OdeWorld final : public World {
 public:
  OdeWorld(const Scenario& scenario, const Options& options, Touches& touches)
      : dt_s_(1 / scenario.tick_hz),
        touches_(touches),
        space_(options.at("space") == "hash" ? dHashSpaceCreate(nullptr)
                                             : dSweepAndPruneSpaceCreate(nullptr, dSAP_AXES_XYZ)) {
    dAllocateODEDataForThread(dAllocateMaskAll);
    dWorldSetGravity(world_, to_metres(scenario.gravity).x, to_metres(scenario.gravity).y, 0);
    dWorldSetContactSurfaceLayer(world_, surface_layer_m);
  }

  ~OdeWorld() override {
    dJointGroupDestroy(contacts_);
    dSpaceDestroy(space_);
    dWorldDestroy(world_);
  }

  std::unique_ptr<Member> add(const Body& spec) override {
    return std::make_unique<OdeMember>(spec, world_, space_, dt_s_);
  }

  // The solver shuffles with one generator for the whole process, so each world keeps its own place in it.
  void step() override {
    dSpaceCollide(space_, this, [](void* self, dGeomID a, dGeomID b) { static_cast<OdeWorld*>(self)->collide(a, b); });
    dRandSetSeed(seed_);
    dWorldQuickStep(world_, dt_s_);
    seed_ = dRandGetSeed();
    dJointGroupEmpty(contacts_);
  }

 private:
  void collide(dGeomID first, dGeomID second) {
    const Body& a = spec_of(first);
    const Body& b = spec_of(second);
    if (!layers_meet(a, b)) return;
    std::array<dContactGeom, most_contacts> points{};
    const int count = dCollide(first, second, most_contacts, points.data(), sizeof(dContactGeom));
    if (count > 0) touches_.list(a, b);
    if (a.sensor || b.sensor) return;
    for (int i = 0; i < count; ++i) {
      const dContact contact{.surface = surface_between(a, b), .geom = points[i]};
      dJointAttach(dJointCreateContact(world_, contacts_, &contact), dGeomGetBody(first), dGeomGetBody(second));
    }
  }

  double dt_s_;
  Touches& touches_;
  unsigned long seed_ = 0;
  dWorldID world_ = dWorldCreate();
  dSpaceID space_;
  dJointGroupID contacts_ = dJointGroupCreate(0);
};

Greeting ode_greeting() {
  const bool is_debug_build = dCheckConfiguration("ODE_EXT_no_debug") == 0;
  return {.name = "ode",
          .version = std::string(dODE_VERSION) + (is_debug_build ? " (debug build)" : ""),
          .features = usual_features(),
          .tolerance = 0.5,  // the surface layer is 0.03 px, and a load sinks further
          .limits = {.min_size = smallest_advised_size_px, .max_coordinate = double_range_px}};
}

std::unique_ptr<Engine> make_ode(const Options& options) {
  static const bool started = dInitODE2(0) != 0;
  if (!started) throw EngineUnusable("ODE could not be started");
  return make_engine<OdeWorld>(ode_greeting(), options);
}

}  // namespace
}  // namespace tickcheck
#endif

namespace tickcheck {

EngineEntry ode_entry() {
  EngineEntry entry{"ode",
                    "The Open Dynamics Engine (libode-dev), held to a plane",
                    {{"space", "hash", {"hash", "sweep-and-prune"}, "how near pairs are found"}}};
#ifdef TICKCHECK_HAS_LIBRARY
  entry.make = make_ode;
#endif
  return entry;
}

}  // namespace tickcheck
