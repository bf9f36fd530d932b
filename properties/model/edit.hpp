// Reading and changing a scenario as a whole, so that it stays valid.
#pragma once

#include <functional>
#include <vector>

#include "tickcheck/scenario.hpp"

namespace tickcheck {

inline bool is_mover(const Body& body) { return body.kind != Kind::Static; }

// Visits the bodies that are there from the start, and then those that are spawned.
template <typename AnyScenario, typename Visit>
void for_each_body(AnyScenario& scenario, Visit&& visit) {
  for (auto& body : scenario.bodies) visit(body);
  for (auto& input : scenario.inputs) {
    if (input.body) visit(*input.body);
  }
}

int count_bodies(const Scenario& scenario);
int count_movers(const Scenario& scenario);
BodyId unused_id(const Scenario& scenario);
// Null if no body, spawned or not, has the id.
Body* find_body(Scenario& scenario, BodyId id);

// The inputs to those bodies go with them, and so does the AI of any body that hunts them.
void remove_bodies(Scenario& scenario, const std::function<bool(const Body&)>& unwanted);

void translate(Scenario& scenario, Vec2 by);

// Turns each key press into an input of the tick in which an exact loop would act on it.
void turn_presses_into_ticks(Scenario& scenario);
// Replaces the frames by the ticks that an exact loop would run in them.
void turn_frames_into_ticks(Scenario& scenario);

// The number of frames, or of ticks if there are no frames.
int duration(const Scenario& scenario);
// Ends the run after that many frames or ticks, and drops what is then known to come too late.
void cut_duration(Scenario& scenario, int frames_or_ticks);

}  // namespace tickcheck
