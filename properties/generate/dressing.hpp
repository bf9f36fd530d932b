// What is added to a world once it is staged: the case's features, and inputs.
#pragma once

#include "generate/cases.hpp"
#include "generate/palette.hpp"

namespace tickcheck {

// Gives some of the bodies the features that the palette uses.
void dress_bodies(Scenario& world, const Palette& palette, Theme theme);

// Adds inputs within the world's `ticks`. Some bodies may become spawns.
void add_inputs(Scenario& world, const Palette& palette, Theme theme);

// Puts off the action, by up to some seconds in which nothing moves: time for an engine to put bodies to sleep.
void rest_first(Scenario& world, const Palette& palette);

}  // namespace tickcheck
