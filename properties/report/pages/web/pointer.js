// The mouse, and fingers, on the pictures.

import { byId, clamp } from "./dom.js";
import { numbersOf } from "./numbers.js";
/** @import { Pair } from "./types.js" */
/** @import { View } from "./view.js" */

/**
 * @param {View} view
 * @param {number} pane
 * @param {PointerEvent} event
 */
function showTooltip(view, pane, event) {
  const tooltip = byId("tooltip");
  const stage = view.stages[pane];
  const step = view.stepOn(stage);
  const body = stage.bodyAt([event.offsetX, event.offsetY], step);
  tooltip.hidden = !body;
  if (!body) return;
  tooltip.replaceChildren(...numbersOf(stage.run, body, step, pane === 0 ? view.overlay : undefined));
  tooltip.style.left = tooltip.style.top = "0";
  tooltip.style.left = `${clamp(event.clientX + 16, 0, innerWidth - tooltip.offsetWidth - 8)}px`;
  tooltip.style.top = `${clamp(event.clientY + 16, 0, innerHeight - tooltip.offsetHeight - 8)}px`;
}

/**
 * One pointer pans. With a second held down, it zooms as well.
 * @param {View} view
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
 * @param {View} view
 * @param {number} pane
 */
function connectDragging(view, pane) {
  const canvas = view.canvases[pane];
  /** @type {Map<number, Pair>} */
  const down = new Map();
  let travel = 0;
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    down.set(event.pointerId, [event.clientX, event.clientY]);
    byId("tooltip").hidden = true;
    travel = 0;
  });
  canvas.addEventListener("pointermove", (event) => {
    const from = down.get(event.pointerId);
    if (!from) return showTooltip(view, pane, event);
    travel += Math.hypot(event.clientX - from[0], event.clientY - from[1]);
    drag(
      view,
      from,
      [event.clientX, event.clientY],
      [...down.values()].find((point) => point !== from),
    );
    down.set(event.pointerId, [event.clientX, event.clientY]);
  });
  canvas.addEventListener("lostpointercapture", (event) => down.delete(event.pointerId));
  canvas.addEventListener("click", (event) => {
    if (travel > 4) return;
    const stage = view.stages[pane];
    view.picked = stage.bodyAt([event.offsetX, event.offsetY], view.stepOn(stage));
    view.refresh();
  });
}

/**
 * @param {View} view
 * @param {HTMLCanvasElement} canvas
 */
function connectWheel(view, canvas) {
  const zoom = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    const turn = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    /** @type {Pair} */
    const fixed = [event.offsetX - canvas.clientWidth / 2, event.offsetY - canvas.clientHeight / 2];
    view.moveCamera((camera) => camera.zoom(Math.exp(clamp(-turn / 400, -2, 2)), fixed));
  };
  canvas.addEventListener("wheel", zoom, { passive: false });
}

/** @param {View} view */
function connectStrip({ strip, player }) {
  const choose = (/** @type {PointerEvent} */ event) => {
    if (event.buttons === 1) player.goToFrame(strip.frameAt(event.offsetX));
  };
  strip.pen.canvas.addEventListener("pointerdown", choose);
  strip.pen.canvas.addEventListener("pointermove", choose);
}

/** @param {View} view */
export function connectPointer(view) {
  const hideTooltip = () => (byId("tooltip").hidden = true);
  for (const [pane, canvas] of view.canvases.entries()) {
    connectDragging(view, pane);
    connectWheel(view, canvas);
    canvas.addEventListener("pointerleave", hideTooltip);
  }
  connectStrip(view);
  // Its numbers would be those of another tick, or of a body that is no longer under it.
  for (const type of ["keydown", "wheel"]) document.addEventListener(type, hideTooltip);
}
