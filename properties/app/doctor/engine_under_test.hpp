// The engine under examination, and scenes cut to its limits.
#pragma once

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

  const Greeting& greeting() const { return greeting_; }
  // Goes on with a fresh engine.
  void restart();

  // Throws NotTried if the engine cannot be sent the scenario, and EngineFault if it gives no trace.
  Trace run(const Scenario& scenario);
  // Also past the engine's limits.
  Trace run_anyway(const Scenario& scenario);

  // Scenes are laid out in this many px, which is 1 unless the engine is coarse.
  double unit() const { return unit_; }
  // px/s. In the ticks of a scene, it takes a body 60 units or more.
  double speed() const { return speed_; }
  // How far from its exact place a body may be, by the engine's tolerance and its choice of integrator.
  Vec2 slack(const Scenario& scenario, int tick) const;

  // One body of 16 by 24 units, at rest.
  Scenario rest() const;
  // The same body, going right.
  Scenario flight() const;
  // A wall of 48 units in its way, 30 units ahead.
  Scenario approach() const;
  // A second body in place of the wall, coming the other way.
  Scenario meeting() const;
  // With steady frames in place of its ticks.
  Scenario framed(Scenario scenario) const;

 private:
  const std::function<std::unique_ptr<Engine>()>& make_;
  std::unique_ptr<Engine> engine_;
  Greeting greeting_;
  double unit_;
  double speed_;
};

// Null if the body is not listed in that tick.
const BodyState* find_state(const Trace& trace, int tick, BodyId id = mover_id);
// Throws Mistaken if it is not listed.
Vec2 position_at(const Trace& trace, int tick, BodyId id = mover_id);
Vec2 last_position(const Trace& trace, BodyId id = mover_id);

// Where the first body would be by its velocity and gravity alone.
Vec2 free_position(const Scenario& scenario, int tick);

// The greatest distance between a body's places in two traces; infinite if they list other bodies or ticks.
double distance_between(const Trace& a, const Trace& b);

// "[1.5, 2]"
std::string show(Vec2 value);

}  // namespace tickcheck::doctor
