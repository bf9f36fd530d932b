#include "engines/libraries/chipmunk.hpp"

#ifdef TICKCHECK_HAS_LIBRARY
#include <chipmunk/chipmunk.h>
#include <unistd.h>

#include <array>
#include <cmath>
#include <cstdio>

#include "engines/libraries/adapter.hpp"
#include "engines/libraries/settings.hpp"

namespace tickcheck {
namespace {

using namespace rigid_body;

// Chipmunk has no unit of its own, and its defaults are tuned for pixels.
cpVect to_cp(Vec2 value) { return {value.x, value.y}; }
Vec2 from_cp(cpVect value) { return {value.x, value.y}; }

const Body& spec_of(const cpBody* body) { return static_cast<const Member*>(cpBodyGetUserData(body))->spec(); }

void update_velocity_with_drag(cpBody* body, cpVect gravity, cpFloat damping, cpFloat dt_s) {
  cpBodyUpdateVelocity(body, gravity, damping * std::exp(-spec_of(body).drag * dt_s), dt_s);
}

// Chipmunk's step moves first and solves last, so a velocity that is set between steps moves a body before any contact
// can stop it. The manual's remedy is to set it in mid-step, after the move. We let the tick end there: the step's own
// move is put off until the solver has run. The order of all operations is the same, and an input is not a tick late.
void put_off_move(cpBody* /*body*/, cpFloat /*dt_s*/) {}
void make_move(cpBody* body, void* dt_s) {
  if (cpBodyGetType(body) == CP_BODY_TYPE_DYNAMIC) cpBodyUpdatePosition(body, *static_cast<cpFloat*>(dt_s));
}

class ChipmunkMember final : public Member {
 public:
  ChipmunkMember(const Body& spec, cpSpace* space)
      : Member(spec),
        space_(space),
        body_(is_static() ? cpBodyNewStatic() : cpBodyNew(spec.mass, INFINITY)),
        shape_(cpBoxShapeNew(body_, spec.box.size.x, spec.box.size.y, 0)) {
    cpBodySetUserData(body_, static_cast<Member*>(this));
    cpBodySetPosition(body_, to_cp(centre_of(spec.box)));
    cpBodySetPositionUpdateFunc(body_, put_off_move);
    if (spec.drag > 0) cpBodySetVelocityUpdateFunc(body_, update_velocity_with_drag);
    cpShapeSetFriction(shape_, spec.friction);
    cpShapeSetElasticity(shape_, spec.restitution);
    cpShapeSetSensor(shape_, spec.sensor ? cpTrue : cpFalse);
    cpShapeSetFilter(shape_, cpShapeFilterNew(CP_NO_GROUP, spec.layer, spec.mask));
    cpSpaceAddBody(space, body_);
    cpSpaceAddShape(space, shape_);
  }

  ~ChipmunkMember() override {
    cpSpaceRemoveShape(space_, shape_);
    cpSpaceRemoveBody(space_, body_);
    cpShapeFree(shape_);
    cpBodyFree(body_);
  }

  void set_centre(Vec2 centre) override {
    cpBodySetPosition(body_, to_cp(centre));
    cpSpaceReindexShapesForBody(space_, body_);
  }
  Vec2 centre() const override { return from_cp(cpBodyGetPosition(body_)); }
  Vec2 velocity() const override { return from_cp(cpBodyGetVelocity(body_)); }
  void set_velocity(Vec2 velocity) override { cpBodySetVelocity(body_, to_cp(velocity)); }

 private:
  cpSpace* space_;
  cpBody* body_;
  cpShape* shape_;
};

// The order of the calls for pairs that part depends on their addresses, so those are not used.
cpBool list_touch(cpArbiter* arbiter, cpSpace* /*space*/, void* touches) {
  CP_ARBITER_GET_BODIES(arbiter, a, b);
  static_cast<Touches*>(touches)->list(spec_of(a), spec_of(b));
  return cpTrue;
}

class ChipmunkWorld final : public World {
 public:
  ChipmunkWorld(const Scenario& scenario, const Options& /*options*/, Touches& touches)
      : dt_s_(1 / scenario.tick_hz), space_(cpSpaceNew()) {
    cpSpaceSetGravity(space_, to_cp(scenario.gravity));
    cpCollisionHandler* handler = cpSpaceAddCollisionHandler(space_, 0, 0);
    handler->preSolveFunc = list_touch;
    handler->userData = &touches;
  }
  ~ChipmunkWorld() override { cpSpaceFree(space_); }

  std::unique_ptr<Member> add(const Body& spec) override { return std::make_unique<ChipmunkMember>(spec, space_); }

  void step() override {
    cpSpaceStep(space_, dt_s_);
    cpSpaceEachBody(space_, make_move, &dt_s_);
  }

 private:
  cpFloat dt_s_;
  cpSpace* space_;
};

// A debug build prints two lines on standard output when it makes its first space. They go into a pipe.
bool prints_debug_banner() {
  std::array<int, 2> pipe_ends{};
  if (::pipe(pipe_ends.data()) != 0) throw EngineUnusable("chipmunk: no pipe can be opened");
  static_cast<void>(std::fflush(stdout));
  const int our_output = ::dup(STDOUT_FILENO);
  ::dup2(pipe_ends[1], STDOUT_FILENO);
  ::close(pipe_ends[1]);
  cpSpaceFree(cpSpaceNew());
  static_cast<void>(std::fflush(stdout));
  if (::dup2(our_output, STDOUT_FILENO) < 0) ::close(STDOUT_FILENO);
  ::close(our_output);
  char first = 0;
  const bool printed = ::read(pipe_ends[0], &first, 1) == 1;
  ::close(pipe_ends[0]);
  return printed;
}

Greeting chipmunk_greeting() {
  static const bool is_debug_build = prints_debug_banner();
  return {.name = "chipmunk",
          .version = std::string(cpVersionString) + (is_debug_build ? " (debug build)" : ""),
          .features = usual_features(),
          .tolerance = 0.5,  // it leaves 0.1 px of every overlap, and more under a load
          .limits = {.min_size = 2, .max_coordinate = double_range_px}};
}

}  // namespace
}  // namespace tickcheck
#endif

namespace tickcheck {

EngineEntry chipmunk_entry() {
  EngineEntry entry{"chipmunk", "Chipmunk2D 7 (libchipmunk-dev)"};
#ifdef TICKCHECK_HAS_LIBRARY
  entry.make = [](const Options& options) { return make_engine<ChipmunkWorld>(chipmunk_greeting(), options); };
#endif
  return entry;
}

}  // namespace tickcheck
