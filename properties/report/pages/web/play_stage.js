// One picture of a play: its level, its bodies, and the way that the player has come.

import { boundsOf } from "./camera.js";
import { drawGrid, drawScale } from "./grid.js";
import { Level, boxAround, drawShape, drawSolid, onScreen } from "./level.js";
import { Pen, middleOf } from "./pen.js";
import { PLAYER_ID } from "./play_run.js";
/** @import { Camera } from "./camera.js" */
/** @import { Tone } from "./pen.js" */
/** @import { PlayRun } from "./play_run.js" */
/** @import { PlayFinding } from "./play_types.js" */
/** @import { Box, Pair } from "./types.js" */

// How many of the last ticks are marked on a body's way.
const DOTTED_TICKS = 30;

export class PlayStage {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Camera} camera
   * @param {PlayRun} run
   * @param {PlayFinding} finding
   */
  constructor(canvas, camera, run, finding) {
    this.pen = new Pen(canvas);
    this.camera = camera;
    this.run = run;
    this.at = finding.at;
    this.level = new Level(run.fixed, run.bounds);
    /** @type {Tone} */
    this.tone = finding.property === "goal" ? "good" : "fault";
    // Bodies and solids are numbered apart. A fault names its body first.
    const [lead = PLAYER_ID, ...solidIds] = finding.at.ids ?? [];
    this.lead = lead;
    const solids = [...run.fixed, ...run.changingAt(this.at.tick - 1), ...run.changingAt(this.at.tick)];
    this.blamedSolids = finding.property === "no-tunneling" ? solids.filter(({ id }) => solidIds.includes(id)) : [];
  }

  /** @type {(run: PlayRun, tick: number) => Box | undefined} */
  leadBox(run, tick) {
    return boxAround(run.bodyAt(tick, this.lead) ?? { polygon: [] });
  }

  /** The place of the fault, with enough of the level around it to tell where that is. */
  sceneOfFault() {
    const { run, at } = this;
    const place = at.position.every(Number.isFinite) ? at.position : [0, 0];
    const boxes = [this.leadBox(run, at.tick - 1), this.leadBox(run, at.tick)];
    const [x, y, width, height] = boundsOf(boxes) ?? [place[0], place[1], 16, 16];
    const reach = 4 * Math.max(width, height, 16);
    return /** @type {Box} */ ([x - reach, y - reach / 2, width + 2 * reach, height + reach]);
  }

  wholeLevel() {
    const way = this.run.ticks.map((_, index) => this.leadBox(this.run, index + 1));
    return boundsOf([this.level.extent, ...way]) ?? this.sceneOfFault();
  }

  /**
   * @param {number} tick
   * @param {PlayRun} [rival]
   */
  draw(tick, rival) {
    const { pen, camera, run } = this;
    pen.begin();
    drawGrid(pen, camera);
    this.level.draw(pen, camera);
    for (const solid of run.changingAt(tick)) drawSolid(pen, camera, solid);
    for (const solid of this.blamedSolids) drawShape(pen, camera, solid, "ink", { width: 2 });
    if (this.at.position.every(Number.isFinite)) {
      pen.circle(onScreen(pen, camera, this.at.position), 9, this.tone, { dash: [3, 3] });
    }
    this.#drawWay(run, tick, this.tone);
    for (const body of run.tickAt(tick).bodies ?? []) {
      drawShape(pen, camera, body, body.id === this.lead ? this.tone : "mover", { fill: 0.5 });
    }
    if (rival) {
      const theirTick = Math.round((tick * run.clock.tickMs) / rival.clock.tickMs);
      const twin = rival.bodyAt(theirTick, this.lead);
      this.#drawWay(rival, theirTick, "other");
      if (twin) drawShape(pen, camera, twin, "other", { width: 2.5, dash: [6, 4] });
    }
    drawScale(pen, camera);
  }

  /**
   * It is broken where the game put the body somewhere.
   * @param {PlayRun} run
   * @param {number} until
   * @param {Tone} tone
   */
  #drawWay(run, until, tone) {
    const { pen, camera } = this;
    /** @type {Pair[][]} */
    const parts = [[]];
    for (let tick = 1; tick <= Math.min(until, run.ticks.length); ++tick) {
      const box = this.leadBox(run, tick);
      if (!box || run.bodyAt(tick, this.lead)?.placed) parts.push([]);
      if (box) parts[parts.length - 1].push(onScreen(pen, camera, middleOf(box)));
    }
    for (const part of parts) pen.line(part, tone, { stroke: 0.45 });
    const recent = parts[parts.length - 1].slice(-DOTTED_TICKS);
    for (const point of recent) pen.circle(point, 2, tone);
    const before = run.bodyAt(until - 1, this.lead);
    if (recent.length < 2 || !before || run !== this.run) return;
    drawShape(pen, camera, before, tone, { stroke: 0.55, width: 1 });
    pen.arrow(recent[recent.length - 2], recent[recent.length - 1], tone);
  }
}
