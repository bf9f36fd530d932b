// The mouse, and fingers, on the pictures.

import { byId, clamp } from "./dom.js";
import { connectDragging, connectStrip, connectWheel } from "./gestures.js";
import { numbersOf } from "./numbers.js";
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

/** @param {View} view */
export function connectPointer(view) {
  const hideTooltip = () => (byId("tooltip").hidden = true);
  for (const [pane, canvas] of view.canvases.entries()) {
    const click = (/** @type {MouseEvent} */ event) => {
      const stage = view.stages[pane];
      view.picked = stage.bodyAt([event.offsetX, event.offsetY], view.stepOn(stage));
      view.pickedIn = pane;
      view.refresh();
    };
    connectDragging(view, canvas, { hover: (event) => showTooltip(view, pane, event), click });
    connectWheel(view, canvas);
    for (const type of ["pointerdown", "pointerleave"]) canvas.addEventListener(type, hideTooltip);
  }
  connectStrip(view.strip.pen.canvas, (x) => view.player.goToFrame(view.strip.frameAt(x)));
  // The camera may move.
  for (const type of ["keydown", "wheel"]) document.addEventListener(type, hideTooltip);
}
