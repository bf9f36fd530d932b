// Making a case from a seed.
#pragma once

#include "tickcheck/property.hpp"

namespace tickcheck {

// What most of the world is about.
enum class Theme {
  Mixed,
  Impacts,
  Ties,
  Deaths,
  NearMisses,
  Inputs,
  Drawing,
  Sensors,
  Quiet,
  Contacts,
  Presses,
  Mirrors
};

// These have scenes of their own, of bodies in contact.
inline bool is_about_contact(Theme theme) { return theme >= Theme::Contacts; }

enum class Pacing {
  Rough,   // about as long as the world's action, with stutter of every kind
  Stalls,  // frames far over the cap
  Long,    // hundreds of frames, for slow drift
  Steady,  // all equal
};

struct Recipe {
  Theme theme = Theme::Mixed;
  double frames_share = 0.2;  // of cases that have frame times, for an engine with a loop
  Pacing pacing = Pacing::Rough;
  double rewinds_share = 0;
  int least_ticks = 1;
};

// The result keeps to the engine's greeting, unless its limits leave no room for any run.
Scenario generate_case(const CaseSource& source, const Greeting& engine, const Recipe& recipe);

}  // namespace tickcheck
