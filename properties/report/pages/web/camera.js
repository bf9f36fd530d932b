// The part of the world that is shown, and how it is chosen.

import { clamp } from "./dom.js";
import { boxAt } from "./run.js";
/** @import { Case } from "./case.js" */
/** @import { Run } from "./run.js" */
/** @import { Body, Box, Pair } from "./types.js" */

/** @typedef {{width: number, height: number}} Size in the page's pixels */

export class Camera {
  /** @type {Pair} */
  centre = [0, 0];
  /** Pixels of the page for each pixel of the world. */
  scale = 1;

  /**
   * @param {Box} area
   * @param {Size} size
   * @param {Size} [margin] by default, room for the labels that stand around bodies
   */
  frame([x, y, width, height], size, margin = { width: 220, height: 170 }) {
    const across = Math.max(size.width - margin.width, size.width * 0.74) / width;
    const down = Math.max(size.height - margin.height, size.height * 0.5) / height;
    this.centre = [x + width / 2, y + height / 2];
    this.scale = clamp(Math.min(across, down), 1e-9, 1e5);
  }

  /** @param {Pair} shift in the page's pixels */
  pan(shift) {
    this.centre = [this.centre[0] - shift[0] / this.scale, this.centre[1] - shift[1] / this.scale];
  }

  /**
   * @param {number} factor
   * @param {Pair} [fixed] the point that stays put, from the middle of the picture
   */
  zoom(factor, fixed = [0, 0]) {
    this.pan([-fixed[0], -fixed[1]]);
    this.scale = clamp(this.scale * factor, 1e-9, 1e9);
    this.pan(fixed);
  }

  /**
   * A box on the screen, where it is never too thin to see.
   * @param {Box} box
   * @param {Size} size
   * @param {number} [least]
   * @returns {Box}
   */
  project(box, size, least = 3) {
    const [width, height] = [Math.max(box[2] * this.scale, least), Math.max(box[3] * this.scale, least)];
    const x = (box[0] + box[2] / 2 - this.centre[0]) * this.scale + size.width / 2;
    const y = (box[1] + box[3] / 2 - this.centre[1]) * this.scale + size.height / 2;
    return [x - width / 2, y - height / 2, width, height];
  }
}

/**
 * @param {(Box | undefined)[]} boxes
 * @returns {Box | undefined}
 */
export function boundsOf(boxes) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const box of boxes) {
    if (!box) continue;
    [left, top] = [Math.min(left, box[0]), Math.min(top, box[1])];
    [right, bottom] = [Math.max(right, box[0] + box[2]), Math.max(bottom, box[1] + box[3])];
  }
  return left <= right ? [left, top, right - left, bottom - top] : undefined;
}

/**
 * The part of a box that is within `reach` of an area, or else its nearest edge.
 * @param {Box} box
 * @param {Box} area
 * @param {number} reach
 * @returns {Box}
 */
function partNear(box, area, reach) {
  const [[left, right], [top, bottom]] = [0, 1].map((axis) =>
    [area[axis] - reach, area[axis] + area[axis + 2] + reach].map((at) =>
      clamp(at, box[axis], box[axis] + box[axis + 2]),
    ),
  );
  return [left, top, right - left, bottom - top];
}

/**
 * Everywhere that a body stands or goes.
 * @param {Run} run
 */
export function wholeWorld(run) {
  const start = boundsOf([...run.bodies.values()].map((body) => body.box)) ?? [0, 0, 100, 100];
  const ticks = run.trace.ticks.map((tick) =>
    boundsOf(
      tick.bodies.map((state) => boxAt(run.bodies.get(state.id) ?? { id: 0, box: [0, 0, 0, 0] }, state.position)),
    ),
  );
  return boundsOf([start, ...ticks]) ?? start;
}

/**
 * Where a body is in the step of the fault: in the faulty run, in its drawing, and in the runs that it is held against.
 * @param {Case} subject
 * @param {Body} body
 * @param {number} step
 */
function placesOf({ run, fault, witness, beside }, body, step) {
  const drawn = run.frames[fault?.frame ?? -1]?.traced?.render?.find((each) => each.id === body.id);
  const elsewhere = [witness?.comparison, beside].map((comparison) => {
    const theirStep = comparison?.stepFor(step);
    return theirStep === undefined ? undefined : comparison?.other.boxOf(theirStep, body);
  });
  const before = step > 0 ? run.boxOf(run.stepBefore(step), body) : undefined;
  return [run.lastBoxOf(step, body), run.startOf(step, body), before, boxAt(body, drawn?.position), ...elsewhere];
}

/**
 * The bodies at fault, with as much of the walls at fault as is near them.
 * @param {Case} subject
 * @returns {Box}
 */
export function sceneOfFault(subject) {
  const { run, fault, blamed } = subject;
  const movers = blamed.filter((body) => body.kind !== "static");
  const core = boundsOf(
    (movers.length > 0 ? movers : blamed).flatMap((body) => placesOf(subject, body, fault?.step ?? 0)),
  );
  if (!core || !fault) return wholeWorld(run);
  const reach = Math.max(core[2], core[3]);
  // In a world this small every body has a part in the fault, or shrinking would have removed it.
  const others = run.bodies.size <= 6 ? [...run.bodies.values()] : blamed;
  const parts = others.map((body) => partNear(run.lastBoxOf(fault.step, body), core, reach / 2));
  const near = parts.filter((part) => Math.hypot(part[0] - core[0], part[1] - core[1]) < 8 * reach);
  // In a level, enough of it to tell where this is.
  const margin = subject.level ? 6 * Math.max(...blamed.map((body) => Math.min(body.box[2], body.box[3]))) : 0;
  /** @type {Box} */
  const around = [core[0] - margin, core[1] - margin, core[2] + 2 * margin, core[3] + 2 * margin];
  return boundsOf([around, subject.stop, ...near]) ?? core;
}
