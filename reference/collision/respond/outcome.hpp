// What a pair went through in a step. It outlasts the pair's contact graph.
#pragma once

#include "collision/respond/motions.hpp"

namespace tickcheck::reference::core {

struct Outcome {
  PairKey bodies = 0;
  Moment began = end_of_step;  // the first press, or the entry to a sensor
  Moment ended = 0;            // the last moment in a sensor
  Normal push;                 // as the pair has it
  bool pressed = false;
  bool touching = false;  // at the end
  bool sensed = false;
  Normal normal;    // of the press, if there was one
  Fixed speed = 0;  // at which they closed along it
};

void conclude(const ContactGraph& graph, const Motions& motions, const Pair& pair, Outcome& outcome);

// Joins the two outcomes of a pair that was both in a batch and in a push.
Outcome combine(const Outcome& earlier, const Outcome& later);

}  // namespace tickcheck::reference::core
