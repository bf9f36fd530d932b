// Each examination adds its remarks, or throws Mistaken or NotTried.
#pragma once

#include "app/doctor/patient.hpp"

namespace tickcheck::doctor {

using Remarks = std::vector<Remark>;

// The basics. Each relies on those before it.
void examine_fresh_start(Patient& patient, Remarks& remarks);
void examine_positions(Patient& patient, Remarks& remarks);
void examine_velocities(Patient& patient, Remarks& remarks);
void examine_walls(Patient& patient, Remarks& remarks);

void examine_inputs(Patient& patient, Remarks& remarks);
void examine_settings(Patient& patient, Remarks& remarks);
void examine_features(Patient& patient, Remarks& remarks);
void examine_creation_order(Patient& patient, Remarks& remarks);
void examine_tolerance(Patient& patient, Remarks& remarks);
void examine_limits(Patient& patient, Remarks& remarks);

// The x of the first body's right side at its furthest, less that of the second body's left side.
double deepest_reach(const Scenario& approach, const Trace& trace);

}  // namespace tickcheck::doctor
