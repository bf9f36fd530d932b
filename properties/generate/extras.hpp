// What is added to a world once it is staged: the case's features, and inputs.
#pragma once

#include "generate/case_config.hpp"
#include "generate/cases.hpp"

namespace tickcheck {

// Gives some of the bodies the features that the case uses.
void add_body_features(Scenario& world, const CaseConfig& config, Theme theme);

// Adds inputs within the world's `ticks`. Some bodies may become spawns.
void add_inputs(Scenario& world, const CaseConfig& config, Theme theme);

// The judges allow every body what a character may do, so only a few cases should have any.
void make_characters(Scenario& world, Dice& dice);

// Puts off the action, by up to some seconds in which nothing moves: time for an engine to put bodies to sleep.
void rest_first(Scenario& world, const CaseConfig& config);

}  // namespace tickcheck
