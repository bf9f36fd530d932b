// Where in a run the page is, and how that moves on.

import { clamp } from "./dom.js";
/** @import { Moment } from "./case.js" */

/** @typedef {{steps: number, frames: {end: number}[], clock: {tickMs: number}, frameOf(step: number): number}} Timeline */

export class Player {
  step = 0;
  /** The index of a frame, or -1. */
  frame = -1;
  playing = false;
  /** How many times slower than the game it plays. */
  slowness = 1;
  #animation = 0;

  /**
   * @param {Timeline} run
   * @param {() => void} changed
   */
  constructor(run, changed) {
    this.run = run;
    this.changed = changed;
  }

  /** @param {Moment} moment */
  goTo({ step, frame }) {
    this.pause();
    [this.step, this.frame] = [step, frame];
  }

  /** @param {number} wanted */
  goToStep(wanted) {
    const step = clamp(wanted, 0, this.run.steps);
    this.goTo({ step, frame: this.run.frameOf(step) });
  }

  /** @param {number} wanted */
  goToFrame(wanted) {
    if (this.run.frames.length === 0) return;
    const frame = clamp(wanted, -1, this.run.frames.length - 1);
    this.goTo({ step: this.run.frames[frame]?.end ?? 0, frame });
  }

  pause() {
    cancelAnimationFrame(this.#animation);
    this.playing = false;
    this.changed();
  }

  toggle() {
    if (this.playing || this.run.steps === 0) return this.pause();
    if (this.step === this.run.steps) this.goToStep(0);
    this.playing = true;
    this.#playOn(performance.now(), 0);
  }

  /**
   * @param {number} sinceMs
   * @param {number} owed the part of a step that has passed
   */
  #playOn(sinceMs, owed) {
    this.changed();
    this.#animation = requestAnimationFrame((nowMs) => {
      const due = owed + clamp(nowMs - sinceMs, 0, 250) / (this.run.clock.tickMs * this.slowness);
      this.step = Math.min(this.step + Math.floor(due), this.run.steps);
      this.frame = this.run.frameOf(this.step);
      if (this.step === this.run.steps) this.pause();
      else this.#playOn(nowMs, due % 1);
    });
  }
}
