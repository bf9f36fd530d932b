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

// These measure what the greeting should declare, and amend it.
void examine_limits(EngineUnderTest& engine, Remarks& remarks);
void examine_clock(EngineUnderTest& engine, Remarks& remarks);
void examine_floors(EngineUnderTest& engine, Remarks& remarks);
void examine_tolerance(EngineUnderTest& engine, Remarks& remarks);

// `key` is as in the greeting's JSON, with its value.
inline Remark suggestion(const char* kind, std::string_view seen, std::string_view key) {
  return {Severity::Suggestion, kind, std::string(seen).append(". If that is by design, declare ").append(key)};
}
void suggest_limit(EngineUnderTest& engine, Remarks& remarks, std::optional<double> Limits::* limit, const char* key,
                   double value, std::string_view seen);
void suggest_damping(EngineUnderTest& engine, Remarks& remarks, std::string_view seen);

// Whether a body that takes these steps, with nothing in its way, is being braked.
bool slows_down(const std::vector<double>& steps);
// Measures the engine's thrust, so that the later examinations work as on an engine that does not brake.
void offset_braking(EngineUnderTest& engine);

// Whether the first ticks of a fall from rest show the scenario's gravity. The later ones may rightly not, under
// damping or a terminal velocity.
bool begins_to_fall_rightly(const Scenario& scenario, const Trace& trace);

// The x of the first body's right side at its furthest, less that of the second body's left side.
double deepest_penetration(const Scenario& approach, const Trace& trace);

}  // namespace tickcheck::doctor
