// Where a body that went through something should have stopped.
/** @import { Run } from "./run.js" */
/** @import { Body, Box } from "./types.js" */

// A body may have been sinking for a while.
const MOST_STEPS_BACK = 200;

/**
 * The share of a step after which two boxes first overlap, by the slab test. Nothing unless they began apart and met.
 * @param {[Box, Box]} body at the start and at the end
 * @param {[Box, Box]} other
 * @param {number} slack px by which they may have overlapped at the start
 */
function timeOfImpact([from, to], [otherFrom, otherTo], slack) {
  let [entry, exit, wasApart] = [0, 1, false];
  for (const axis of [0, 1]) {
    const move = to[axis] - from[axis] - (otherTo[axis] - otherFrom[axis]);
    const [low, high] = [otherFrom[axis] - from[axis] - from[axis + 2], otherFrom[axis] + otherFrom[axis + 2] - from[axis]];
    wasApart ||= low >= -slack || high <= slack;
    if (move === 0 && (low >= 0 || high <= 0)) return undefined;
    if (move === 0) continue;
    entry = Math.max(entry, Math.min(low / move, high / move));
    exit = Math.min(exit, Math.max(low / move, high / move));
  }
  return wasApart && entry < exit ? entry : undefined;
}

/**
 * @param {Run} run
 * @param {Body[]} blamed the body, and then what it went through
 * @param {number} faultStep
 * @returns {Box | undefined}
 */
export function rightfulStop(run, blamed, faultStep) {
  if (blamed.length < 2) return undefined;
  for (let step = faultStep; step > Math.max(0, faultStep - MOST_STEPS_BACK); --step) {
    const [from, to, otherFrom, otherTo] = blamed.flatMap((body) => [run.startOf(step, body), run.boxOf(step, body)]);
    if (!from || !to || !otherFrom || !otherTo) return undefined;
    const share = timeOfImpact([from, to], [otherFrom, otherTo], run.engine.tolerance ?? 0);
    if (share === undefined) continue;
    return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share, from[2], from[3]];
  }
  return undefined;
}
