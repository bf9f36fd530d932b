// Panning and zooming a picture with the mouse, or with fingers.

import { clamp } from "./dom.js";
/** @import { Pair } from "./types.js" */
/** @import { Viewport } from "./viewport.js" */

export const ZOOM_STEP = 1.5;

/**
 * One pointer pans. With a second held down, it zooms as well.
 * @param {Viewport} view
 * @param {Pair} from
 * @param {Pair} to
 * @param {Pair} [held]
 */
function drag(view, from, to, held) {
  const share = held ? 0.5 : 1;
  const reach = (/** @type {Pair} */ point) => (held ? Math.hypot(point[0] - held[0], point[1] - held[1]) + 1 : 1);
  view.moveCamera((camera) => {
    camera.pan([(to[0] - from[0]) * share, (to[1] - from[1]) * share]);
    camera.zoom(reach(to) / reach(from));
  });
}

/**
 * @param {Viewport} view
 * @param {HTMLCanvasElement} canvas
 * @param {{hover?: (event: PointerEvent) => void, click?: (event: MouseEvent) => void}} [otherwise] when it is no drag
 */
export function connectDragging(view, canvas, { hover, click } = {}) {
  /** @type {Map<number, Pair>} */
  const down = new Map();
  let travel = 0;
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    down.set(event.pointerId, [event.clientX, event.clientY]);
    travel = 0;
  });
  canvas.addEventListener("pointermove", (event) => {
    const from = down.get(event.pointerId);
    if (!from) return hover?.(event);
    travel += Math.hypot(event.clientX - from[0], event.clientY - from[1]);
    const held = [...down.values()].find((point) => point !== from);
    // Where the page scrolls, one finger is for that, and it takes two to move the picture.
    const scrolls = event.pointerType === "touch" && !held && getComputedStyle(canvas).touchAction !== "none";
    if (!scrolls) drag(view, from, [event.clientX, event.clientY], held);
    down.set(event.pointerId, [event.clientX, event.clientY]);
  });
  canvas.addEventListener("lostpointercapture", (event) => down.delete(event.pointerId));
  canvas.addEventListener("click", (event) => travel <= 4 && click?.(event));
}

/**
 * @param {Viewport} view
 * @param {HTMLCanvasElement} canvas
 * @param {{needsControl?: boolean}} [options] on a page that scrolls, the wheel alone is left to do that
 */
export function connectWheel(view, canvas, { needsControl = false } = {}) {
  const zoom = (/** @type {WheelEvent} */ event) => {
    if (needsControl && !event.ctrlKey) return;
    event.preventDefault();
    const turn = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    /** @type {Pair} */
    const fixed = [event.offsetX - canvas.clientWidth / 2, event.offsetY - canvas.clientHeight / 2];
    view.moveCamera((camera) => camera.zoom(Math.exp(clamp(-turn / 400, -2, 2)), fixed));
  };
  canvas.addEventListener("wheel", zoom, { passive: false });
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {(x: number) => void} choose gets the place of a press, or of a drag
 */
export function connectStrip(canvas, choose) {
  const follow = (/** @type {PointerEvent} */ event) => event.buttons === 1 && choose(event.offsetX);
  canvas.addEventListener("pointerdown", follow);
  canvas.addEventListener("pointermove", follow);
}
