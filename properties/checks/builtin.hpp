// The built-in properties. Each is in a file of its own: what it generates, what it runs, and how it judges.
#pragma once

#include <initializer_list>

#include "tickcheck/property.hpp"

namespace tickcheck {

const Property& no_tunneling();
const Property& order_independence();
const Property& no_dead_updates();
const Property& frame_independence();
const Property& bounded_steps();
const Property& determinism();
const Property& time_accounting();
const Property& no_phantom_hits();
const Property& input_latency();
const Property& smooth_render();
const Property& sensors_fire();
const Property& rollback();
const Property& contact_response();
const Property& contact_events();
const Property& symmetry();

// The reason to skip a property that needs all of these features, if the engine lacks one.
std::optional<std::string> lacks_feature(const Greeting& engine, std::initializer_list<Feature> needed);
// The same, for a property that also needs ticks of a fixed length.
std::optional<std::string> lacks_fixed_step(const Greeting& engine, std::initializer_list<Feature> needed);

// Judges that follow a body from tick to tick leave rewinds to `rollback`.
Scenario without_rewinds(Scenario scenario);

// For a judge of the step alone, which leaves the loop to others too.
Scenario in_plain_ticks(Scenario scenario);

}  // namespace tickcheck
