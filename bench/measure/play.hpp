// One run of one scene by one engine.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "measure/audit.hpp"
#include "scenes/scene.hpp"
#include "tickcheck/engine.hpp"

namespace tickcheck::bench {

struct Sample {
  double ns = 0;
  std::int64_t allocations = 0;
};

struct Play {
  std::vector<Sample> samples;  // from the first tick on, timed or not
  std::vector<Audit> audits;
  std::string stopped;   // why it did not reach the end; empty if it did
  bool failed = false;   // the cause was the engine's, not a limit of ours
  double cpu_share = 1;  // processor time over wall time, where that is known
};

// Hears of each result as it comes, so that a play that is stopped keeps what it had.
class Recorder {
 public:
  virtual ~Recorder() = default;

  virtual void add(const Sample& sample) = 0;
  virtual void add(const Audit& audit) = 0;
  // The world is yet to be destroyed, which can take longer than its steps did.
  virtual void finish() {}
};

// Times each tick's inputs and step together: one engine acts on an input at once, and another inside its step.
void play_scene(const BenchScene& scene, LinkedEngine& engine, Recorder& recorder);

// In this process and without limits, which suits a profiler.
Play play_in_this_process(const BenchScene& scene, LinkedEngine& engine);

struct PlayLimits {
  double seconds = 20;
  std::int64_t resident_bytes = std::int64_t{4} << 30;
};

// In a child process: every play starts with the same heap, one long step can be stopped, and a crash is a result.
Play play_in_child(const BenchScene& scene, LinkedEngine& engine, const PlayLimits& limits);

}  // namespace tickcheck::bench
