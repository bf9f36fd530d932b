// The engine that the doctor examines, and plain scenarios that fit its limits.
#pragma once

#include <optional>
#include <stdexcept>

#include "app/doctor/doctor.hpp"

namespace tickcheck::doctor {

// Ends an examination that the engine's greeting rules out.
class NotTried : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Ends an examination at a mistake.
class Mistaken : public std::runtime_error {
 public:
  Mistaken(const char* kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}
  Remark remark() const { return {Severity::Mistake, kind_, what()}; }

 private:
  const char* kind_;
};

// None is an index of a list, so that an adapter which reports those is caught.
inline constexpr BodyId mover_id = 7;
inline constexpr BodyId other_id = 12;

class EngineUnderTest {
 public:
  explicit EngineUnderTest(const std::function<std::unique_ptr<Engine>()>& make);

  // Its own, with all that has been measured so far.
  const Greeting& greeting() const { return greeting_; }
  void amend(const std::function<void(Greeting&)>& change);
  // Goes on with a fresh engine.
  void restart();

  // Throws NotTried if the engine cannot be sent the scenario, and EngineFault if it gives no trace.
  // It adds impulses that keep the bodies going in spite of braking, and that keep a fall under `max_speed`.
  Trace run(const Scenario& scenario);
  // The same, but the bodies may brake.
  Trace run_coasting(const Scenario& scenario);
  // Just as it is, and also past the engine's limits.
  Trace run_anyway(const Scenario& scenario);

  // The impulse in each tick that offsets the engine's braking of a body at `speed()`. None if no impulse can.
  void set_thrust(std::optional<Vec2> thrust) { thrust_ = thrust; }
  Vec2 thrust() const { return thrust_.value_or(Vec2{}); }
  // Gives the first body this velocity, and again in every tick if the engine takes such inputs.
  void hold_velocity(Scenario& scenario, Vec2 velocity) const;
  // After how many ticks `run` stops a fall under the engine's fixed gravity, if it must.
  std::optional<int> ticks_of_free_fall() const;

  // Scenarios are laid out in this many px, which is 1 unless the engine is coarse.
  double unit() const { return unit_; }
  // px/s. In the ticks of a scenario, it takes a body 60 units or more.
  double speed() const { return speed_; }
  // How far from its exact place a body may be, by the engine's tolerance and its choice of integrator.
  Vec2 slack(const Scenario& scenario, int tick) const;

  // One body at rest: 16 by 24 units, or as large as the engine takes.
  Scenario rest() const;
  // The same body, going right.
  Scenario flight() const;
  // The same, in steps that are no round number, so that an engine of whole pixels shows it.
  Scenario uneven_flight() const;
  // The body at rest on a long floor, if gravity can hold it there.
  std::optional<Scenario> on_floor() const;
  // A wall of 48 units in its way, 30 units ahead.
  Scenario approach() const;
  // A second body in place of the wall, coming the other way.
  Scenario meeting() const;
  // With steady frames in place of its ticks.
  Scenario framed(Scenario scenario) const;

 private:
  void require_fit(Scenario scenario) const;
  Trace run_held_up(Scenario scenario);

  const std::function<std::unique_ptr<Engine>()>& make_;
  std::unique_ptr<Engine> engine_;
  Greeting greeting_;
  double unit_;
  double speed_;
  std::optional<Vec2> thrust_ = Vec2{};
};

// Null if the body is not listed in that tick.
const BodyState* find_state(const Trace& trace, int tick, BodyId id = mover_id);
// Throws Mistaken if it is not listed.
Vec2 position_at(const Trace& trace, int tick, BodyId id = mover_id);
Vec2 last_position(const Trace& trace, BodyId id = mover_id);

// Where the first body would be by its velocity and gravity alone.
Vec2 free_position(const Scenario& scenario, int tick);

// The furthest that it gets from there along x.
double stray_along_x(const Scenario& scenario, const Trace& trace);
// How far it moves along the axis in each tick.
std::vector<double> steps_along(int axis, const Scenario& scenario, const Trace& trace);

// The greatest distance between a body's places in two traces; infinite if they list other bodies or ticks.
double distance_between(const Trace& a, const Trace& b);

// "[1.5, 2]"
std::string show(Vec2 value);

}  // namespace tickcheck::doctor
