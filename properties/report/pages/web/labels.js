// The words on a picture of the world. The most telling come first, since they get the nearest places.

import { middleOf } from "./pen.js";
import { targetOf } from "./run.js";
import { Tags } from "./tags.js";
import { actionOf, describeEvent, figure, nameOf } from "./words.js";
/** @import { Shot, Stage } from "./stage.js" */
/** @import { Body, Box, TraceEvent } from "./types.js" */

/** @type {(a: Box, b: Box) => number} */
const gapBetween = (a, b) => Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]));

export class Labeller {
  /**
   * @param {Stage} stage
   * @param {Shot} shot
   * @param {Box[]} drawn the boxes in the picture
   */
  constructor(stage, shot, drawn) {
    this.stage = stage;
    this.shot = shot;
    this.pen = stage.pen;
    const { width, height } = stage.pen;
    // The caption is at the top, and the scale at the bottom.
    this.tags = new Tags(stage.pen, drawn, [
      [0, 0, width, 30],
      [0, height - 24, 170, 24],
    ]);
    this.run = stage.run;
    const { fault, run } = stage.subject;
    this.atFault = stage.run === run && fault?.step === shot.step;
  }

  /** @param {Body[]} leads */
  labelAll(leads) {
    const bodies = [...leads].reverse();
    for (const body of bodies) this.#labelBody(body);
    for (const body of bodies) this.#labelTwin(body);
    this.#labelDrawing();
    const stop = this.stage.stopAt(this.shot.step);
    if (stop) this.tags.add("should have stopped here", stop, "good");
    for (const body of bodies) if (this.#isChief(body)) this.#labelDeeds(body);
    for (const body of bodies) this.#labelStart(body);
    this.tags.draw();
  }

  /** @param {Body} body */
  #placeOf(body) {
    return this.stage.project(this.run.lastBoxOf(this.shot.step, body));
  }

  /** @param {Body} body */
  #labelBody(body) {
    const { step } = this.shot;
    const state = this.run.stateOf(step, body);
    const blamed = this.stage.subject.isBlamed(body);
    const dead = this.run.isDead(step, body.id);
    if (!state && !dead && !(blamed && this.atFault)) return;
    const notes = [nameOf(body)];
    if (dead) notes.push(state ? "should be dead" : "dead");
    else if (!state) notes.push("not in the world");
    if (state?.hp !== undefined) notes.push(`hp ${figure(state.hp, 4)}`);
    if (state?.state) notes.push(state.state);
    if (state?.animation && state.animation !== state.state) notes.push(`animation ${state.animation}`);
    if (blamed && body.kind === "static") notes.push(`${figure(Math.min(body.box[2], body.box[3]), 4)} px thick`);
    const tone = this.stage.toneOf(body);
    this.tags.add(notes.join(" · "), this.#placeOf(body), tone, tone === "fault" || tone === "other");
  }

  /** @param {Body} body */
  #labelTwin(body) {
    const { overlay, step } = this.shot;
    const what = overlay?.differenceIn(step, body);
    if (!overlay || !what || !this.#isChief(body)) return;
    const [ours, theirs] = [this.run.boxOf(step, body), overlay.other.boxOf(overlay.stepFor(step) ?? 0, body)];
    const gap = ours && theirs ? gapBetween(ours, theirs) : 0;
    const survival = theirs ? "is still there" : "is gone";
    const words =
      what === "survival" ? survival : gap > overlay.epsilon ? `${figure(gap, 4)} px away` : `another ${what}`;
    const place = theirs ? this.stage.project(theirs) : this.#placeOf(body);
    this.tags.add(`in the other run: ${words}`, place, "other", this.atFault);
  }

  /** @param {Body} body */
  #isChief(body) {
    const { subject } = this.stage;
    return subject.isBlamed(body) || subject.blamed.length === 0 || body === this.shot.picked;
  }

  #labelDrawing() {
    for (const { body, box, alpha } of this.stage.rendered(this.shot)) {
      if (!this.#isChief(body)) continue;
      const atFault = this.shot.frame === this.stage.subject.fault?.frame;
      this.tags.add(`drawn here in frame ${this.shot.frame + 1}`, this.stage.project(box), "drawn", atFault);
      if (typeof alpha === "number") this.#markAlpha(body, alpha);
    }
  }

  /**
   * @param {Body} body
   * @param {number} alpha
   */
  #markAlpha(body, alpha) {
    const to = this.run.boxOf(this.shot.step, body);
    const from = this.run.startOf(this.shot.step, body) ?? to;
    if (!from || !to) return;
    const share = alpha + (this.run.engine.render === "extrapolate" ? 1 : 0);
    const due = this.stage.project([
      from[0] + (to[0] - from[0]) * share,
      from[1] + (to[1] - from[1]) * share,
      to[2],
      to[3],
    ]);
    this.pen.box(due, "other", { width: 2, dash: [2, 3] });
    this.pen.circle(middleOf(due), 3, "other");
    this.tags.add(`alpha ${figure(alpha, 3)} puts it here`, due, "other");
  }

  /**
   * Contacts and updates are many, and are left to the list, unless they come from the dead.
   * @param {TraceEvent} event
   * @param {Body} body
   */
  #isNews({ type }, body) {
    const { step } = this.shot;
    const killed = this.run.inputsIn(step).some((input) => input.kill && input.id === body.id);
    return (type !== "contact" && type !== "update") || killed || this.run.isDead(this.run.stepBefore(step), body.id);
  }

  /**
   * Its inputs and its events in this step.
   * @param {Body} body
   */
  #labelDeeds(body) {
    const { step } = this.shot;
    const inputs = this.run.inputsIn(step).filter((input) => targetOf(input) === body.id);
    const events = this.run.eventsIn(step).filter((event) => event.id === body.id && this.#isNews(event, body));
    if (inputs.length + events.length === 0) return;
    const place = this.#placeOf(body);
    for (const input of inputs.slice(0, 3)) this.tags.add(`input: ${actionOf(input)}`, place, "input");
    for (const event of events.slice(0, 3)) this.tags.add(describeEvent(event, this.run.name), place, "ink");
  }

  /** @param {Body} body */
  #labelStart(body) {
    const { step } = this.shot;
    const [start, end] = [this.run.startOf(step, body), this.run.boxOf(step, body)];
    if (!start || !end || !this.stage.subject.isBlamed(body) || this.shot.overlay) return;
    if (gapBetween(start, end) * this.stage.camera.scale < 40) return;
    this.tags.add(`start of tick ${this.run.tickOf(step)}`, this.stage.project(start), "faint");
  }
}
