// An engine under test.
#pragma once

#include <any>
#include <map>
#include <memory>
#include <string>

#include "tickcheck/errors.hpp"
#include "tickcheck/greeting.hpp"
#include "tickcheck/scenario.hpp"
#include "tickcheck/trace.hpp"

namespace tickcheck {

using Options = std::map<std::string, std::string>;

class Engine {
 public:
  virtual ~Engine() = default;

  virtual Greeting greeting() const = 0;
  // The options that it was made with. A finding keeps them, to make the same engine again.
  virtual Options options() const { return {}; }
  // Throws EngineUnusable if nothing can be concluded. Any other exception fails the property under test.
  virtual Trace run(const Scenario& scenario) = 0;
};

// The harness's side of a frame. A loop calls both once for each step that it takes.
class Ticker {
 public:
  virtual ~Ticker() = default;

  // Where the loop reads input: hands the next tick's inputs to Simulation::apply.
  virtual void begin_tick() = 0;
  // Where a step is over: records the world through Simulation::read.
  virtual void end_tick() = 0;
};

struct FrameTime {
  double elapsed_ms = 0;  // as measured: not yet clamped or scaled
  double scale = 1;
};

// One world of an engine that is linked into the program.
class Simulation {
 public:
  virtual ~Simulation() = default;

  // The input acts at the start of the next step.
  virtual void apply(const Input& input) = 0;
  virtual void step() = 0;
  // Fills an empty `tick` with the bodies as they are now, and the events of the last step.
  virtual void read(Tick& tick) = 0;

  // Feature `loop`: runs the steps that are due. The harness counts them, so Frame::steps may be left at 0.
  virtual Frame frame(FrameTime time, Ticker& ticker);
  // Feature `frame-inputs`: a key press, seen just before the next frame. It acts in the first step from then on.
  virtual void press(const Input& input);
  // Feature `rollback`: the state of the world, without the time that the loop has yet to spend.
  virtual std::any save();
  virtual void restore(const std::any& snapshot);
};

// An engine that the harness drives step by step.
class LinkedEngine : public Engine {
 public:
  // Builds the scenario's bodies, in list order. The scenario outlives the simulation.
  virtual std::unique_ptr<Simulation> create(const Scenario& scenario) = 0;

  Trace run(const Scenario& scenario) final;
};

}  // namespace tickcheck
