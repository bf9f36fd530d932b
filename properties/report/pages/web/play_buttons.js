// The buttons of a play: those that are down now, and a row for each that shows when it is down.

import { byId, make } from "./dom.js";
import { Pen } from "./pen.js";
/** @import { PlayRun } from "./play_run.js" */

const BUTTON_ROW = 18;

export class ButtonStrip {
  /**
   * @param {PlayRun} run
   * @param {string[]} buttons all that the game has
   */
  constructor(run, buttons) {
    this.run = run;
    this.pen = new Pen(/** @type {HTMLCanvasElement} */ (byId("strip")));
    this.rows = buttons.filter((button) => run.holds.some((hold) => hold.buttons.includes(button)));
    this.keys = buttons.map((button) => make("kbd", "", button));
    this.left = 12 + Math.min(Math.max(0, ...this.rows.map((button) => this.pen.widthOf(button))), 140) + 8;
    byId("frame-note").replaceChildren(...this.keys);
    byId("timing").ariaLabel = "Buttons";
    this.pen.canvas.ariaLabel = "When each button is down";
    this.pen.canvas.parentElement?.style.setProperty("flex", `0 0 ${this.rows.length * BUTTON_ROW + 14}px`);
  }

  /**
   * Where a tick ends.
   * @param {number} tick
   */
  #xOf(tick) {
    return this.left + (Math.min(tick, this.run.steps) / Math.max(this.run.steps, 1)) * (this.pen.width - this.left - 12);
  }

  /** @param {number} x */
  tickAt(x) {
    return Math.ceil(((x - this.left) / (this.pen.width - this.left - 12)) * this.run.steps);
  }

  /** @param {number} tick */
  draw(tick) {
    const { pen, run } = this;
    const down = run.buttonsAt(tick);
    for (const key of this.keys) key.classList.toggle("down", down.includes(key.textContent ?? ""));
    pen.begin();
    for (const [row, button] of this.rows.entries()) {
      const top = 8 + row * BUTTON_ROW;
      pen.text(button, [12, top + 7], down.includes(button) ? "input" : "faint", "left", 600);
      pen.box([this.left, top, this.#xOf(run.steps) - this.left, 14], "grid", { fill: 1, stroke: 0 });
      for (const { first, last, buttons } of run.holds) {
        if (!buttons.includes(button) || first > run.steps) continue;
        const left = Math.round(this.#xOf(first - 1));
        pen.box([left, top, Math.max(Math.round(this.#xOf(last)) - left, 2), 14], "input", { fill: 1, stroke: 0 });
      }
    }
    pen.box([this.#xOf(Math.max(tick - 0.5, 0)) - 1, 4, 2, pen.height - 8], "ink", { fill: 1, stroke: 0 });
  }
}
