// frame-independence, bounded-steps, determinism, time-accounting and smooth-render, at 60 Hz.
#include "properties/engines/mutant/witness.hpp"

namespace tickcheck::sketch {
namespace {

std::vector<Witness> frame_witnesses() {
  const Body runner = mover(1, {0, 0, 4, 4}, {600, 0});
  const Body hunter = with(mover(2, {0, 40, 4, 4}), &Body::ai, Ai{.target = 1, .speed = 600});
  const Body spikes = harmful(wall(2, {-50, 4, 200, 4}), 1);
  const Frames steady{17, 17, 17};
  const Symptom one_frame_differs = differs_with_frames({51});
  return {
      {"inputs-at-frame-start",
       {.bodies = {runner}, .inputs = {impulse(3, 1, {600, 0})}, .frames_ms = steady},
       one_frame_differs},
      {"gravity-once-a-frame", {.gravity = {0, 980}, .bodies = {runner}, .frames_ms = steady}, one_frame_differs},
      {"drag-by-frame-time",
       {.bodies = {with(runner, &Body::drag, 10)}, .frames_ms = steady},
       differs_with_frames({15, 2, 17, 17})},
      {"ai-once-a-frame", {.bodies = {runner, hunter}, .frames_ms = steady}, one_frame_differs},
      {"empty-frame-ends-contacts",
       {.gravity = {0, 980}, .bodies = {mortal(runner, 5), spikes}, .frames_ms = steady},
       differs_with_frames({17, 1, 17})},
      {"drawing-writes-back", {.bodies = {runner}, .frames_ms = steady}, one_frame_differs},
  };
}

std::vector<Witness> clock_witnesses() {
  return {
      {"no-frame-cap", {.frames_ms = Frames{1000}}, steps_over(16)},
      {"cap-hard-coded", {.max_frame_ms = 100, .frames_ms = Frames{1000}}, steps_over(7)},
      {"cap-a-step-over", {.max_frame_ms = 110, .frames_ms = Frames{10, 1000}}, steps_over(7)},
      {"slow-motion-uncapped", {.frames_ms = Frames{1000}, .time_scales = {{1, 0.5}}}, steps_over(16)},
      {"remainder-dropped", {.frames_ms = Frames(10, 25)}, steps_under(14)},
      {"whole-ms-frames", {.frames_ms = Frames(60, 1000.0 / 60)}, steps_under(59)},
      {"whole-ms-tick", {.frames_ms = Frames(50, 20)}, steps_over(61)},
      {"negative-frames-count", {.frames_ms = Frames{-100, 100}}, steps_under(5)},
      {"scale-before-clamp", {.frames_ms = Frames{100}, .time_scales = {{1, 4}}}, steps_under(23)},
      {"five-steps-at-most", {.frames_ms = Frames{150}}, steps_under(8)},
      {"pause-banks-time", {.frames_ms = Frames{100, 20}, .time_scales = {{1, 0}, {2, 1}}}, steps_over(2)},
  };
}

std::vector<Witness> determinism_witnesses() {
  const Body runner = mortal(mover(1, {0, 0, 4, 4}, {600, 0}), 5);
  const Body spikes = harmful(wall(2, {6, 0, 4, 4}), 1);
  return {
      {"contacts-outlive-world", {.bodies = {runner, spikes}, .ticks = 1}, differs_when_run_again()},
      {"accumulator-outlives-world", {.frames_ms = Frames{10}}, differs_when_run_again()},
      {"unseeded-ties",
       {.bodies = {runner, mover(2, {10, 0, 4, 4}, {-600, 0}), wall(3, {16, 0, 4, 4})}, .ticks = 1},
       differs_when_run_again()},
  };
}

std::vector<Witness> drawing_witnesses() {
  const Body runner = mover(1, {0, 0, 4, 4}, {600, 0});
  const Body statue = mover(1, {400, 0, 4, 4});
  return {
      {"alpha-backwards", {.bodies = {runner}, .frames_ms = Frames{20}}, last_drawn_away_from(1, {2, 0})},
      {"alpha-reaches-one", {.frames_ms = Frames{50}}, trace_shows([](const Trace& trace) {
         return trace.frames.at(0).alpha >= 1;
       })},
      {"alpha-in-halves", {.bodies = {runner}, .frames_ms = Frames{20}}, last_drawn_away_from(1, {2, 0})},
      {"resting-body-not-drawn", {.bodies = {statue}, .frames_ms = Frames{20}}, trace_shows([](const Trace& trace) {
         return trace.frames.at(0).render.empty();
       })},
      {"teleport-smeared",
       {.bodies = {statue}, .inputs = {teleport(1, 1, {0, 0})}, .frames_ms = Frames{25}},
       last_drawn_away_from(1, {0, 0})},
      {"spawn-smeared", {.inputs = {spawn(1, statue)}, .frames_ms = Frames{25}}, last_drawn_away_from(1, {400, 0})},
      {"previous-once-a-frame", {.bodies = {runner}, .frames_ms = Frames{40}}, last_drawn_away_from(1, {14, 0})},
      {"empty-frame-unblended", {.bodies = {runner}, .frames_ms = Frames{20, 5}}, last_drawn_away_from(1, {5, 0})},
  };
}

}  // namespace

std::vector<Witness> time_witnesses() {
  std::vector<Witness> all;
  for (const auto& group : {frame_witnesses(), clock_witnesses(), determinism_witnesses(), drawing_witnesses()}) {
    all.insert(all.end(), group.begin(), group.end());
  }
  return all;
}

}  // namespace tickcheck::sketch
