// Plays a scene as often as is worth it, and sums the plays up.
#pragma once

#include <stdexcept>
#include <string>

#include "measure/play.hpp"
#include "program/contender.hpp"
#include "results/results.hpp"

namespace tickcheck::bench {

struct MeasureSettings {
  PlayLimits limits;
  bool profile = false;  // one play, in this process, with nothing verified
};

// Two runs of the reference that must agree do not, or one of them crashed.
class BrokenReference : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The measurement has no names yet. It has no ticks, and a note that says why, if the engine cannot play the scene.
Measurement measure_scene(const BenchScene& scene, const Contender& contender, const MeasureSettings& settings);

}  // namespace tickcheck::bench
