// Two runs that should agree: which of them, how they line up, and where they first differ.

import { firstPassing } from "./frames.js";
import { counted, figure, figures } from "./words.js";
/** @import { Run } from "./run.js" */
/** @import { Body, Scenario, TraceEvent } from "./types.js" */

/** @typedef {{step: number, id?: number, what: string}} Difference */

/** @type {(a: unknown, b: unknown) => boolean} */
const alike = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/**
 * A contact has no direction.
 * @param {TraceEvent} event
 */
function eventKey({ type, id, other = 0, system }) {
  return JSON.stringify([type, system, type === "contact" && other < id ? [other, id] : [id, other]]);
}

/**
 * The game time at the end of each frame.
 * @param {Run} run
 */
function frameEndsMs(run) {
  let total = 0;
  return run.frames.map((frame) => (total += frame.gameMs));
}

export class Comparison {
  /**
   * @param {Run} run
   * @param {Run} other
   * @param {number} epsilon px
   */
  constructor(run, other, epsilon) {
    this.run = run;
    this.other = other;
    this.epsilon = epsilon;
    const byTime = [run, other].some((each) => each.engine.clock === "variable" && each.frames.length > 0);
    this.endsMs = byTime ? [frameEndsMs(run), frameEndsMs(other)] : undefined;
  }

  /**
   * The other run's step for the same moment. Nothing if it has none.
   * @param {number} step
   */
  stepFor(step) {
    if (step === 0) return 0;
    if (this.endsMs) {
      const [ours, theirs] = this.endsMs;
      const moment = ours[this.run.frameOf(step)];
      return this.other.frames[firstPassing(theirs.length, (index) => theirs[index] >= moment - 1e-9)]?.end;
    }
    const same = this.other.scenario.rewinds ? step : this.run.tickOf(step);
    return same <= this.other.steps ? same : undefined;
  }

  /**
   * What differs about a body after a step; empty if nothing does.
   * @param {number} step
   * @param {Body} body
   */
  differenceIn(step, body) {
    const [twin, theirStep] = [this.other.bodies.get(body.id), this.stepFor(step)];
    if (!twin || theirStep === undefined || body.kind === "static") return "";
    const [ours, theirs] = [this.run.stateOf(step, body), this.other.stateOf(theirStep, twin)];
    if (!ours || !theirs) return ours === theirs ? "" : "survival";
    const gap = Math.max(...ours.position.map((value, axis) => Math.abs(value - theirs.position[axis])));
    if (gap > this.epsilon) return `position, by ${figure(gap, 4)} px`;
    const fields = /** @type {const} */ (["hp", "velocity", "state", "animation"]);
    return fields.slice(0, this.epsilon > 0 ? 1 : 4).find((field) => !alike(ours[field], theirs[field])) ?? "";
  }

  /**
   * @param {number} step
   * @param {boolean} [inOrder]
   */
  eventsDiffer(step, inOrder = false) {
    const theirStep = this.stepFor(step);
    if (theirStep === undefined) return false;
    const lists = [this.run.eventsIn(step), this.other.eventsIn(theirStep)];
    const [ours, theirs] = lists.map((events) => events.map(eventKey));
    return inOrder ? !alike(ours, theirs) : !alike(ours.sort(), theirs.sort());
  }

  /**
   * @param {Body[]} bodies
   * @param {boolean} withEvents
   * @returns {Difference | undefined}
   */
  firstDifference(bodies, withEvents) {
    for (let step = 1; step <= this.run.steps; ++step) {
      for (const body of bodies) {
        const what = this.differenceIn(step, body);
        if (what) return { step, id: body.id, what };
      }
      if (withEvents && this.eventsDiffer(step)) return { step, what: "the events" };
    }
    return undefined;
  }
}

/** @param {Body[]} bodies */
function describeOrder(bodies) {
  const ids = bodies.slice(0, 8).map((body) => body.id);
  return `created in the order ${ids.join(", ")}${bodies.length > ids.length ? ", …" : ""}`;
}

/**
 * @param {Body[]} bodies
 * @param {Body[]} others
 */
function describeBodies(bodies, others) {
  const movers = bodies.filter((body) => body.kind !== "static");
  if (others.length === 1 && bodies.length > 1) return ["the whole world", `body ${others[0].id} alone`];
  if (movers.length < bodies.length && alike(movers, others)) return ["the whole world", "with no walls"];
  const boxes = new Map(bodies.map((body) => [body.id, body.box]));
  if (others.some((body) => boxes.has(body.id) && !alike(body.box, boxes.get(body.id)))) return ["tiles", "one slab"];
  if (others.length !== bodies.length) return [bodies, others].map((list) => counted(list.length, "body", "bodies"));
  return [bodies, others].map(describeOrder);
}

/** @param {Scenario} scenario */
function describeFrames({ frames_ms: frames }) {
  if (!frames?.length) return "plain ticks";
  if (frames.every((ms) => ms === frames[0])) return `${counted(frames.length, "frame")} of ${figure(frames[0], 4)} ms`;
  return frames.length <= 4 ? `frames of ${figures(frames, 4)} ms` : `${frames.length} uneven frames`;
}

/**
 * A name for each of two scenarios, by what sets them apart.
 * @param {Scenario} world
 * @param {Scenario} other
 */
export function describePair(world, other) {
  if (alike(world, other)) return ["the first run", "the same world, run again"];
  if (world.rewinds && !other.rewinds) return ["with a rewind", "with no rewind"];
  const retimed = !alike(world.frames_ms, other.frames_ms) || world.ticks !== other.ticks;
  if (alike(world.bodies, other.bodies)) {
    const inputs = [world, other].map((each) => counted(each.inputs?.length ?? 0, "input"));
    if (retimed) return [world, other].map(describeFrames);
    if (inputs[0] !== inputs[1]) return inputs;
  } else if (!retimed) {
    return describeBodies(world.bodies, other.bodies);
  }
  return ["this world", "another world"];
}
