// Each examination adds its remarks, or throws Mistaken or NotTried.
#pragma once

#include "app/doctor/engine_under_test.hpp"

namespace tickcheck::doctor {

using Remarks = std::vector<Remark>;

// The basics. Each relies on those before it.
void examine_fresh_start(EngineUnderTest& engine, Remarks& remarks);
void examine_positions(EngineUnderTest& engine, Remarks& remarks);
void examine_velocities(EngineUnderTest& engine, Remarks& remarks);
void examine_walls(EngineUnderTest& engine, Remarks& remarks);

void examine_inputs(EngineUnderTest& engine, Remarks& remarks);
void examine_settings(EngineUnderTest& engine, Remarks& remarks);
void examine_features(EngineUnderTest& engine, Remarks& remarks);
void examine_creation_order(EngineUnderTest& engine, Remarks& remarks);
void examine_tolerance(EngineUnderTest& engine, Remarks& remarks);
void examine_limits(EngineUnderTest& engine, Remarks& remarks);

// The x of the first body's right side at its furthest, less that of the second body's left side.
double deepest_penetration(const Scenario& approach, const Trace& trace);

}  // namespace tickcheck::doctor
