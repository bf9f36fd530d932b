// Draws each level of a search: where plays went, and a marker for each finding and goal.

import { boundsOf } from "./camera.js";
import { byId, clamp, make } from "./dom.js";
import { ZOOM_STEP, connectDragging, connectWheel } from "./gestures.js";
import { drawScale } from "./grid.js";
import { fillLegend } from "./legend.js";
import { Level, onScreen } from "./level.js";
import { Pen, boxesMeet } from "./pen.js";
import { Viewport } from "./viewport.js";
/** @import { LevelMap } from "./play_types.js" */
/** @import { Box, Pair } from "./types.js" */

const MAP_MARGIN = { width: 40, height: 64 };
// px beyond the solids: a jump above them belongs in the picture, but not the whole of a fall.
const MAP_REACH = 96;
const MARKER_WIDTH = 22;

class MapView extends Viewport {
  /**
   * @param {HTMLElement} panel it holds the markers already
   * @param {LevelMap} map
   */
  constructor(panel, map) {
    super();
    this.map = map;
    this.level = new Level(map.solids, map.bounds);
    this.pen = new Pen(/** @type {HTMLCanvasElement} */ (panel.querySelector("canvas")));
    this.markers = [.../** @type {NodeListOf<HTMLElement>} */ (panel.querySelectorAll(".marker"))]
      .map((link) => ({ link, place: /** @type {Pair} */ ([Number(link.dataset.x), Number(link.dataset.y)]) }))
      .filter(({ link, place }) => !(link.hidden = !place.every(Number.isFinite)));
    this.mostVisits = map.cells.reduce((most, cell) => Math.max(most, cell[2]), 1);
    const places = this.markers.map(({ place }) => /** @type {Box} */ ([...place, 0, 0]));
    const [x, y, width, depth] = this.level.extent ?? map.bounds;
    /** @type {Box} */
    const near = [x - MAP_REACH, y - MAP_REACH, width + 2 * MAP_REACH, depth + 2 * MAP_REACH];
    const size = map.cell_px;
    const cells = map.cells.map(([column, row]) => /** @type {Box} */ ([column * size, row * size, size, size]));
    this.whole = boundsOf([this.level.extent, ...places, ...cells.filter((cell) => boxesMeet(cell, near))]) ?? near;
    const height = ((panel.clientWidth - MAP_MARGIN.width) * this.whole[3]) / this.whole[2] + MAP_MARGIN.height;
    this.pen.canvas.parentElement?.style.setProperty("height", `${Math.round(clamp(height, 200, 600))}px`);
    this.show(this.whole);
  }

  paint() {
    const { pen, camera } = this;
    this.aimAt(pen.canvas, MAP_MARGIN);
    pen.begin();
    pen.box(camera.project(this.whole, pen), "input", { fill: 0.12, stroke: 0 });
    this.#drawVisits();
    this.level.draw(pen, camera);
    drawScale(pen, camera);
    this.#placeMarkers();
  }

  /** Visits differ by thousands of times, so the shade follows their logarithm. */
  #drawVisits() {
    const { pen, camera } = this;
    const size = this.map.cell_px;
    pen.context.fillStyle = pen.colour("mover");
    for (const [column, row, visits] of this.map.cells) {
      const [left, top] = onScreen(pen, camera, [column * size, row * size]).map(Math.round);
      const [right, bottom] = onScreen(pen, camera, [(column + 1) * size, (row + 1) * size]).map(Math.round);
      /** @type {Box} */
      const cell = [left, top, Math.max(right - left, 1), Math.max(bottom - top, 1)];
      if (!pen.shows(cell)) continue;
      pen.box(cell, "panel", { fill: 1, stroke: 0 });
      pen.box(cell, "mover", { fill: 0.18 + (0.5 * Math.log1p(visits)) / Math.log1p(this.mostVisits), stroke: 0 });
    }
  }

  /** One that would hide another stands beside it, with a line to its place. */
  #placeMarkers() {
    /** @type {Pair[]} */
    const taken = [];
    for (const { link, place } of this.markers) {
      const [x, y] = onScreen(this.pen, this.camera, place);
      const way = x > this.pen.width / 2 ? -1 : 1;
      let left = x;
      while (taken.some((other) => Math.hypot(other[0] - left, other[1] - y) < MARKER_WIDTH - 1)) left += way * MARKER_WIDTH;
      taken.push([left, y]);
      this.pen.line([[x, y], [left, y]], "ink");
      [link.style.left, link.style.top] = [`${left}px`, `${y}px`];
    }
  }
}

/**
 * @param {HTMLElement} panel
 * @param {LevelMap} map
 */
function startMap(panel, map) {
  const view = new MapView(panel, map);
  const legend = make("div", "legend");
  fillLegend(legend, [
    [true, "mover", "", "plays went here; stronger is more often"],
    [true, "input", "pale", "none did"],
    [true, "edge", "", "solid"],
    [panel.querySelector(".marker.fail") !== null, "fault", "", "finding"],
    [panel.querySelector(".marker.pass") !== null, "good", "", "goal"],
  ]);
  /** @type {[string, string, () => void][]} */
  const actions = [
    ["−", "Zoom out", () => view.moveCamera((camera) => camera.zoom(1 / ZOOM_STEP))],
    ["+", "Zoom in (or Ctrl and the wheel)", () => view.moveCamera((camera) => camera.zoom(ZOOM_STEP))],
    ["Fit", "Show the whole level", () => view.show(view.whole)],
  ];
  const buttons = actions.map(([label, title, onclick]) => Object.assign(make("button", "", label), { title, onclick }));
  panel.append(make("div", "key", legend, ...buttons));
  connectDragging(view, view.pen.canvas);
  connectWheel(view, view.pen.canvas, { needsControl: true });
  view.repaintWhenChanged([view.pen.canvas]);
}

for (const panel of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".map"))) {
  startMap(panel, JSON.parse(byId(`${panel.id}-data`).textContent ?? ""));
}
