#include "tickcheck/recording.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "engines/host/catalog.hpp"
#include "engines/reference/convert.hpp"
#include "engines/reference/reference_engine.hpp"
#include "formats/scenario_json.hpp"
#include "model/validate.hpp"
#include "support/files.hpp"
#include "tickcheck/reference/loop.hpp"

namespace tickcheck {
namespace {

using reference::Key;
using reference::Milliseconds;
using reference::Recording;

// A game may use a key again once its body is dead. A scenario gives each body an id of its own.
class IdsByKey {
 public:
  BodyId of(Key key) {
    const auto known = ids_.find(key);
    return known != ids_.end() ? known->second : ids_[key] = key > 0 && key < first_spare ? key : next_spare_++;
  }

  BodyId of_new(Key key) { return born_.insert(key).second ? of(key) : ids_[key] = next_spare_++; }

 private:
  static constexpr BodyId first_spare = 1'000'000'000'000'000;

  std::map<Key, BodyId> ids_;
  std::set<Key> born_;
  BodyId next_spare_ = first_spare;
};

Body with_ids(Body body, IdsByKey& ids) {
  body.id = ids.of_new(body.id);
  if (body.ai && body.ai->target != 0) body.ai->target = ids.of(body.ai->target);
  return body;
}

Input with_ids(const reference::RecordedInput& recorded, IdsByKey& ids) {
  Input input = from_reference(recorded.input);
  input.tick = static_cast<int>(recorded.tick);
  if (input.body) input.body = with_ids(*input.body, ids);
  input.id = ids.of(input.id);
  return input;
}

// One frame for each step gives a variable step the same lengths, without the pauses and the rewinds.
void use_step_lengths(const Recording& recording, RecordedScenario& result) {
  std::vector<double>& frames_ms = result.scenario.frames_ms.emplace();
  for (const auto& length : recording.ticks) {
    frames_ms.push_back(length ? Milliseconds(*length).count() : 1000 / recording.world.tick_hz);
  }
  result.scenario.max_frame_ms = std::max(recording.max_frame_ms, std::ranges::max(frames_ms));
  result.options["loop"] = "variable-step";
}

bool frames_give_the_ticks(const Recording& recording) {
  const auto policies = reference::loop_policies();
  const auto policy = std::ranges::find(policies, recording.policy, &reference::LoopPolicy::name);
  if (policy == policies.end() || recording.frames.empty()) return false;
  reference::Loop loop(recording.world.tick_hz, {.policy = *policy, .max_frame_ms = recording.max_frame_ms});
  std::int64_t steps = 0;
  for (const reference::RecordedFrame& frame : recording.frames) {
    loop.set_time_scale(frame.scale);
    steps += loop.advance(Milliseconds(frame.elapsed_ms)).steps;
  }
  return steps == std::ssize(recording.ticks);
}

// JSON has no word for the others, so they become what a loop counts them as.
double finite_frame_ms(double elapsed_ms, double max_frame_ms) {
  if (std::isfinite(elapsed_ms)) return elapsed_ms;
  return elapsed_ms > 0 ? max_frame_ms : 0;
}

void use_frames(const Recording& recording, RecordedScenario& result) {
  std::vector<double>& frames_ms = result.scenario.frames_ms.emplace();
  double scale = 1;
  for (const reference::RecordedFrame& frame : recording.frames) {
    frames_ms.push_back(finite_frame_ms(frame.elapsed_ms, recording.max_frame_ms));
    if (frame.scale != scale) result.scenario.time_scales.push_back({static_cast<int>(frames_ms.size()), frame.scale});
    scale = frame.scale;
  }
  if (recording.policy != "accumulator") result.options["loop"] = recording.policy;
}

void set_time(const Recording& recording, RecordedScenario& result) {
  if (std::ranges::any_of(recording.ticks, [](const auto& length) { return length.has_value(); })) {
    use_step_lengths(recording, result);
  } else if (frames_give_the_ticks(recording)) {
    use_frames(recording, result);
  } else {
    result.scenario.ticks = static_cast<int>(recording.ticks.size());
  }
}

bool ends_as_recorded(const RecordedScenario& result, const Recording& recording, IdsByKey& ids) {
  Options options = result.options;
  options["updates"] = "off";
  Trace trace = Catalog{.engines = {reference_engine()}}.make("reference", options)->run(result.scenario);
  if (trace.ticks.size() != recording.ticks.size()) return false;
  if (trace.ticks.empty()) return true;
  std::vector<BodyState> recorded;
  for (const reference::BodyState& body : recording.end) {
    recorded.push_back(from_reference(body));
    recorded.back().id = ids.of(body.key);
  }
  std::ranges::sort(recorded, {}, &BodyState::id);
  std::ranges::sort(trace.ticks.back().bodies, {}, &BodyState::id);
  return recorded == trace.ticks.back().bodies;
}

}  // namespace

RecordedScenario to_scenario(const Recording& recording) {
  RecordedScenario result{.scenario = {.tick_hz = recording.world.tick_hz,
                                       .max_frame_ms = recording.max_frame_ms,
                                       .gravity = from_reference(recording.world.gravity)}};
  IdsByKey ids;
  for (const auto& def : recording.start) result.scenario.bodies.push_back(with_ids(from_reference(def), ids));
  for (const auto& input : recording.inputs) {
    // A scenario has no word for it, and so is not faithful if it mattered.
    if (input.input.action != reference::Action::DropThrough) result.scenario.inputs.push_back(with_ids(input, ids));
  }
  set_time(recording, result);
  if (recording.world.collision == reference::Collision::Substep) result.options["collision"] = "substep";
  if (recording.world.collision == reference::Collision::SpeedCap) result.options["collision"] = "speed-cap";
  if (const auto problem = first_problem(result.scenario)) {
    throw InputError("the recording makes no valid scenario: " + problem->place + ": " + problem->cause);
  }
  result.faithful = ends_as_recorded(result, recording, ids);
  return result;
}

RecordedScenario save_scenario(const Recording& recording, const std::string& path) {
  RecordedScenario result = to_scenario(recording);
  write_file(path, format_scenario(result.scenario));
  return result;
}

}  // namespace tickcheck
