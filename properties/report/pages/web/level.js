// A game's shapes, and the solids of one of its levels.

import { boundsOf } from "./camera.js";
import { Scenery } from "./scenery.js";
/** @import { Camera } from "./camera.js" */
/** @import { Look, Pen, Tone } from "./pen.js" */
/** @import { Shape, Solid } from "./play_types.js" */
/** @import { Box, Pair } from "./types.js" */

const ARC_STEPS = 16;

/**
 * The corners of a shape, or enough points of a round one.
 * @param {Shape} shape
 * @returns {Pair[]}
 */
function outlineOf({ box, circle, capsule, polygon }) {
  if (polygon) return polygon;
  if (box) return [0, 1, 3, 2].map((corner) => [box[0] + box[2] * (corner & 1), box[1] + box[3] * (corner >> 1)]);
  const [x1, y1, x2, y2, radius] = capsule ?? [...(circle ?? []).slice(0, 2), ...(circle ?? [])];
  const across = Math.atan2(y2 - y1, x2 - x1) + Math.PI / 2;
  /** @type {(x: number, y: number, from: number) => Pair[]} */
  const cap = (x, y, from) =>
    Array.from({ length: ARC_STEPS + 1 }, (_, step) => from + (Math.PI * step) / ARC_STEPS).map((angle) => [
      x + radius * Math.cos(angle),
      y + radius * Math.sin(angle),
    ]);
  return [...cap(x1, y1, across), ...cap(x2, y2, across + Math.PI)];
}

/**
 * None if the shape is not finite.
 * @param {Shape} shape
 */
export function boxAround(shape) {
  const box = shape.box ?? boundsOf(outlineOf(shape).map(([x, y]) => [x, y, 0, 0]));
  return box?.every(Number.isFinite) ? box : undefined;
}

/** @type {(pen: Pen, camera: Camera, point: Pair) => Pair} */
export function onScreen(pen, camera, point) {
  const [x, y] = camera.project([...point, 0, 0], pen, 0);
  return [x, y];
}

/** @type {(pen: Pen, camera: Camera, shape: Shape, tone: Tone, look: Look) => void} */
export function drawShape(pen, camera, shape, tone, look) {
  const box = boxAround(shape);
  if (!box) return;
  const shown = camera.project(box, pen);
  if (shape.box || Math.max(shown[2], shown[3]) <= 3) return pen.box(shown, tone, look);
  if (!pen.shows(shown)) return;
  const points = outlineOf(shape).map((point) => onScreen(pen, camera, point));
  pen.line([...points, ...points.slice(0, 2)], tone, look);
}

/** @type {(pen: Pen, camera: Camera, solid: Solid) => void} */
export function drawSolid(pen, camera, solid) {
  drawShape(pen, camera, solid, "wall", { fill: solid.one_way ? 0.35 : 1, stroke: 0 });
  drawShape(pen, camera, solid, "edge", { width: 1, dash: solid.one_way ? [3, 3] : [] });
}

export class Level {
  /**
   * @param {Solid[]} solids those that stay as they are
   * @param {Box} [bounds]
   */
  constructor(solids, bounds) {
    this.bounds = bounds;
    this.scenery = new Scenery(solids.flatMap((solid) => (solid.box ? [{ ...solid, box: solid.box }] : [])));
    this.others = solids.filter((solid) => !solid.box);
    /** What is worth showing: bounds are often far larger than what is built in them. */
    this.extent = boundsOf(solids.map(boxAround)) ?? bounds;
  }

  /** @type {(pen: Pen, camera: Camera) => void} */
  draw(pen, camera) {
    this.scenery.draw(pen, camera);
    for (const solid of this.others) drawSolid(pen, camera, solid);
    if (this.bounds) pen.box(camera.project(this.bounds, pen), "faint", { width: 1, dash: [8, 5] });
  }
}
