// For each planted fault, a world in which it breaks its property, and a plain test for that which needs no judge.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "helpers/sketch.hpp"
#include "tickcheck/engine.hpp"

namespace tickcheck::sketch {

using Symptom = std::function<bool(Engine&, const Scenario&)>;

struct Witness {
  std::string_view fault;
  Scenario scenario;
  Symptom shows;
};

std::vector<Witness> collision_witnesses();
std::vector<Witness> contact_witnesses();
std::vector<Witness> gameplay_witnesses();
std::vector<Witness> time_witnesses();

Symptom trace_shows(const std::function<bool(const Trace&)>& test);
// The body's corner ends above or below the limit, on that axis.
Symptom ends_over(BodyId id, int axis, double limit);
Symptom ends_under(BodyId id, int axis, double limit);
Symptom ends_away_from(BodyId id, Vec2 position);
Symptom is_listed_at_the_end(BodyId id);
Symptom count_is_not(EventType type, int expected);
Symptom steps_over(int most);
Symptom steps_under(int least);
Symptom last_drawn_away_from(BodyId id, Vec2 position);

Symptom order_matters();
Symptom differs_with_frames(const Frames& frames_ms);
Symptom differs_when_run_again();
Symptom differs_alone(BodyId id);
// With the first two bodies, which are tiles, replaced by one.
Symptom differs_on_slab(Rect slab);
Symptom differs_after_rewind();

}  // namespace tickcheck::sketch
