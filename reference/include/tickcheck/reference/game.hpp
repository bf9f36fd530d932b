// A world, and the loop that runs it. Include this one header to write a game.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>

#include "tickcheck/reference/button.hpp"
#include "tickcheck/reference/drawing.hpp"
#include "tickcheck/reference/loop.hpp"
#include "tickcheck/reference/recording.hpp"
#include "tickcheck/reference/world.hpp"

namespace tickcheck::reference {

struct GameDef {
  WorldDef world = {};
  LoopDef loop = {};
  Drawing drawing = Drawing::Interpolate;
  std::size_t history_ticks = 0;  // how far rewind() reaches; each costs a copy of the movers
  bool record = false;            // keep the inputs and frame times for recording()
};

class Game {
 public:
  explicit Game(const GameDef& def = {});
  Game(Game&&) noexcept;
  Game& operator=(Game&&) noexcept;
  ~Game();

  World& world();
  const World& world() const;
  // Pause, single step and time scale. A change takes effect with the next frame.
  Loop& loop();
  const Loop& loop() const;

  // The input acts exactly once, at the start of the next tick, however many frames away that is.
  void submit(const Input& input);
  // Each sets the one function that is called around every tick: before, to turn buttons into inputs, and after, to
  // read the tick's events. Neither function may call frame() or step().
  void before_tick(std::function<void(Game&)> call);
  void after_tick(std::function<void(Game&)> call);

  // Runs the ticks that are due after a frame of this length.
  FramePlan frame(Milliseconds elapsed);
  // The same, after sleeping as the policy asks and measuring the frame.
  FramePlan frame(Clock& clock) { return frame(loop().wait(clock)); }
  // Runs one tick, whatever the time.
  void step();

  // Where to draw the body now. Throws std::out_of_range for a stale id.
  Box drawn(BodyId id) const;

  // Goes back by up to this many ticks, and returns how many. The loop keeps its time.
  std::int64_t rewind(std::int64_t ticks);

  // The world, the loop's leftover time, the pause and the time scale, as versioned bytes.
  Bytes snapshot() const;
  // Throws BadSnapshot, or what a GameState throws, and then changes nothing. On success the history is forgotten,
  // and the recording starts again. The policy and its settings stay this game's own.
  void restore(std::span<const std::byte> snapshot);

  // What was played since the first tick, less what was rewound. It holds the inputs given to submit(), and no change
  // made through world(). Throws std::logic_error without GameDef::record.
  Recording recording() const;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace tickcheck::reference
