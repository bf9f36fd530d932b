// What each frame of a run was given, and what it did.

/** @import { Scenario, Trace, TraceFrame } from "./types.js" */

/**
 * @typedef {object} FrameFacts
 * @property {number} ms as measured
 * @property {number} scale
 * @property {number} gameMs clamped, then scaled
 * @property {number} due steps
 * @property {number} steps
 * @property {number} end the steps taken by the end of the frame
 * @property {number} ahead steps taken less steps due, counted as time-accounting does
 * @property {TraceFrame} [traced]
 */

/** @param {Scenario} scenario */
export function clockOf(scenario) {
  const hz = scenario.tick_hz ?? 60;
  const capMs = scenario.max_frame_ms ?? 250;
  return { hz, tickMs: 1000 / hz, capMs, mostSteps: Math.floor((capMs * hz) / 1000 + 1e-9) + 1 };
}

/**
 * @param {Scenario} scenario
 * @param {Trace} trace
 * @param {boolean} forgivesLongFrames the count starts anew after a frame near the cap
 * @returns {FrameFacts[]}
 */
export function framesOf(scenario, trace, forgivesLongFrames) {
  const { tickMs, capMs } = clockOf(scenario);
  const scales = new Map((scenario.time_scales ?? []).map((change) => [change.frame - 1, change.scale]));
  let [scale, end, carried] = [1, 0, 0];
  return (scenario.frames_ms ?? []).map((ms, index) => {
    scale = scales.get(index) ?? scale;
    const traced = trace.frames.at(index);
    const steps = Math.max(traced?.steps ?? 0, 0);
    const gameMs = Math.min(Math.max(ms, 0), capMs) * scale;
    const ahead = carried + steps - gameMs / tickMs;
    carried = forgivesLongFrames && Math.max(ms, gameMs) >= capMs - tickMs - 1e-9 ? 0 : ahead;
    end = Math.min(end + steps, trace.ticks.length);
    return { ms, scale, gameMs, due: gameMs / tickMs, steps, end, ahead, traced };
  });
}

/**
 * The first index below `length` that passes, or `length`. All later ones must pass too.
 * @param {number} length
 * @param {(index: number) => boolean} passes
 */
export function firstPassing(length, passes) {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
