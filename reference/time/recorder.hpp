// Keeps a Game's recording.
#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "tickcheck/reference/loop.hpp"
#include "tickcheck/reference/recording.hpp"

namespace tickcheck::reference {

// The start is read at the first tick, so that a game may build its level after making the Game.
class Recorder {
 public:
  explicit Recorder(const LoopDef& loop);

  // Returns the input to submit: a spawn without a key is given one, so that later inputs can name the body.
  Input add_input(const World& world, Input input);
  void add_frame(RecordedFrame frame) { recording_.frames.push_back(frame); }
  void begin_tick(const World& world, std::optional<std::chrono::nanoseconds> length);
  // The world is being kept in the history, with the inputs that it has queued.
  void mark(const World& world);
  // The world has gone back to a marked tick.
  void rewind(const World& world);
  Recording finish(const World& world) const;

 private:
  void read_start(const World& world);
  Key key_of(const World& world, BodyId id);
  bool will_be_taken(const World& world, Key key) const;
  std::int64_t next_tick() const { return static_cast<std::int64_t>(recording_.ticks.size()) + 1; }

  Recording recording_;
  std::int64_t first_tick_ = 0;  // the world's count at the start
  std::map<BodyId, Key> lent_keys_;
  Key next_key_ = first_automatic_key;
  std::map<std::int64_t, std::size_t> inputs_at_mark_;  // only where some were queued
};

}  // namespace tickcheck::reference
