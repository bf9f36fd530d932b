// The lines behind a picture, and the bar that says how far apart they are.

import { figure } from "./words.js";
/** @import { Camera } from "./camera.js" */
/** @import { Pen } from "./pen.js" */

/**
 * The world's pixels between two lines.
 * @param {Camera} camera
 */
function gridSpacing({ scale }) {
  const decade = 10 ** Math.floor(Math.log10(50 / scale));
  return decade * ([1, 2, 5].find((factor) => decade * factor * scale >= 50) ?? 10);
}

/** @type {(pen: Pen, camera: Camera) => void} */
export function drawGrid(pen, camera) {
  const gap = gridSpacing(camera) * camera.scale;
  const [left, top] = camera.project([0, 0, 0, 0], pen, 0).map((at) => at % gap);
  const look = { fill: 1, stroke: 0 };
  for (let x = left; x < pen.width; x += gap) pen.box([Math.round(x), 0, 1, pen.height], "grid", look);
  for (let y = top; y < pen.height; y += gap) pen.box([0, Math.round(y), pen.width, 1], "grid", look);
}

/** @type {(pen: Pen, camera: Camera) => void} */
export function drawScale(pen, camera) {
  const spacing = gridSpacing(camera);
  const [y, right] = [pen.height - 12, 12 + spacing * camera.scale];
  pen.line(
    [
      [12, y - 4],
      [12, y],
      [right, y],
      [right, y - 4],
    ],
    "ink",
    { width: 1 },
  );
  pen.text(`${figure(spacing, 1)} px`, [right + 6, y - 2], "ink");
}
