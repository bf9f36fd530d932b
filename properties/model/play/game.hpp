// A game that owns its levels and its player. The harness only presses its buttons.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "model/play/trace.hpp"
#include "tickcheck/errors.hpp"
#include "tickcheck/greeting.hpp"

namespace tickcheck::play {

struct GameGreeting {
  Greeting engine;  // the keys that it shares with an engine's greeting
  std::vector<std::string> buttons;
  std::vector<std::string> levels;

  double tick_hz() const { return engine.fixed.tick_hz.value_or(60); }
  double tick_ms() const { return 1000 / tick_hz(); }
  int ticks_in(double seconds) const { return std::max(1, static_cast<int>(std::ceil(seconds * tick_hz()))); }
  bool has_variable_clock() const { return engine.has(Feature::Loop) && engine.clock == ClockKind::Variable; }
  bool operator==(const GameGreeting&) const = default;
};

// A hang or a stuck player takes long to prove. A search makes do with a quick look, and proves what it reports.
enum class Effort { Quick, Proof };

// A quick run was given up before the timeout, so the game may only have been slow.
class SuspectedHang : public EngineFault {
 public:
  explicit SuspectedHang(const std::string& message) : EngineFault(Cause::Hang, message) {}
};

// Any call may throw EngineUnusable.
class Game {
 public:
  virtual ~Game() = default;

  virtual const GameGreeting& greeting() = 0;
  // Throws EngineFault for a crash, a hang or an error. A quick run waits only far longer than answers have taken.
  virtual PlayTrace run(const Play& play, Effort effort) = 0;
  // The next play is the first of a new process.
  virtual void restart() = 0;
};

}  // namespace tickcheck::play
