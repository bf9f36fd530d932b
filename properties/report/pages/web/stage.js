// One picture of the world: the walls, the bodies, and where they came from.

import { boundsOf } from "./camera.js";
import { drawGrid, drawScale } from "./grid.js";
import { Labeller } from "./labels.js";
import { Pen, middleOf } from "./pen.js";
import { boxAt } from "./run.js";
import { Scenery } from "./scenery.js";
/** @import { Camera } from "./camera.js" */
/** @import { Case } from "./case.js" */
/** @import { Comparison } from "./compare.js" */
/** @import { Tone } from "./pen.js" */
/** @import { Run } from "./run.js" */
/** @import { Body, Box, Pair } from "./types.js" */

/** @typedef {{step: number, frame: number, overlay?: Comparison, picked?: Body}} Shot what a stage is to show */

const TRAIL_STEPS = 90;
// With more bodies than this, only those at fault get a trail and a label.
const FEW_BODIES = 12;

/**
 * The outline of all that a box covers on a straight way from one place to another.
 * @param {Box} from
 * @param {Box} to
 * @returns {Pair[]}
 */
function sweptOutline(from, to) {
  const [backX, frontX] = to[0] >= from[0] ? [0, from[2]] : [from[2], 0];
  const [backY, frontY] = to[1] >= from[1] ? [0, from[3]] : [from[3], 0];
  /** @type {(box: Box, x: number, y: number) => Pair} */
  const corner = (box, x, y) => [box[0] + x, box[1] + y];
  const back = [corner(from, backX, frontY), corner(from, backX, backY), corner(from, frontX, backY)];
  return [...back, corner(to, frontX, backY), corner(to, frontX, frontY), corner(to, backX, frontY)];
}

export class Stage {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Camera} camera
   * @param {Case} subject
   * @param {Run} run the faulty one, or one that stands beside it
   */
  constructor(canvas, camera, subject, run) {
    this.pen = new Pen(canvas);
    this.camera = camera;
    this.subject = subject;
    this.run = run;
    const bodies = [...run.bodies.values()];
    const isPlain = (/** @type {Body} */ body) =>
      bodies.length > FEW_BODIES && run.isScenery(body) && !subject.isBlamed(body);
    this.scenery = new Scenery(bodies.filter(isPlain));
    this.backdrop = new Scenery((subject.level?.walls ?? []).map((box) => ({ id: 0, box })));
    const rank = (/** @type {Body} */ body) => (body.kind === "static" ? 0 : 1 + Number(subject.isBlamed(body)));
    this.actors = bodies.filter((body) => !isPlain(body)).sort((a, b) => rank(a) - rank(b));
    this.leads = this.actors.length <= FEW_BODIES ? this.actors : this.actors.filter((body) => subject.isBlamed(body));
  }

  /** @param {Box} box */
  project(box) {
    return this.camera.project(box, this.pen);
  }

  /**
   * @param {Body} body
   * @returns {Tone}
   */
  toneOf(body) {
    if (body.kind === "static") return body.sensor ? "input" : "faint";
    if (!this.subject.isBlamed(body)) return "mover";
    return this.run === this.subject.run ? "fault" : "other";
  }

  /** @param {Shot} shot */
  draw(shot) {
    const leads = shot.picked && !this.leads.includes(shot.picked) ? [...this.leads, shot.picked] : this.leads;
    const movers = leads.filter((body) => body.kind !== "static");
    this.pen.begin();
    drawGrid(this.pen, this.camera);
    this.#drawLevel();
    this.scenery.draw(this.pen, this.camera);
    for (const body of movers) this.#drawPath(this.run, body, shot.step, this.toneOf(body));
    for (const body of this.actors) this.#drawBody(body, shot.step);
    for (const body of leads) this.#drawRemains(body, shot.step);
    if (shot.overlay) this.#drawOverlay(shot.overlay, shot.step);
    this.#drawRendered(shot);
    const stop = this.stopAt(shot.step);
    if (stop) this.pen.box(stop, "good", { width: 2, dash: [4, 3] });
    new Labeller(this, shot, this.#boxesOf(leads, shot)).labelAll(leads);
    drawScale(this.pen, this.camera);
  }

  /** It is pale, since the run had none of it but the walls that are drawn over it. A ring marks the spot. */
  #drawLevel() {
    const { level, blamed, fault } = this.subject;
    if (!level) return;
    this.pen.context.globalAlpha = 0.4;
    this.backdrop.draw(this.pen, this.camera);
    this.pen.context.globalAlpha = 1;
    const spot = boundsOf(blamed.map((body) => this.subject.run.lastBoxOf(fault?.step ?? 0, body)));
    const shown = spot && this.project(spot);
    if (shown) this.pen.circle(middleOf(shown), Math.hypot(shown[2], shown[3]) / 2 + 14, "fault", { width: 2 });
  }

  /**
   * Where on the canvas the body at fault should have stopped, if that is to be shown.
   * @param {number} step
   */
  stopAt(step) {
    const { stop, fault, run } = this.subject;
    return stop && run === this.run && step === fault?.step ? this.project(stop) : undefined;
  }

  /**
   * @param {Body[]} bodies
   * @param {Shot} shot
   */
  #boxesOf(bodies, shot) {
    const { step, overlay } = shot;
    const twinOf = (/** @type {Body} */ body) => overlay?.other.boxOf(overlay.stepFor(step) ?? 0, body);
    const boxes = bodies.flatMap((body) => [
      boundsOf([this.run.lastBoxOf(step, body), this.run.startOf(step, body)]),
      twinOf(body),
    ]);
    return [...boxes, ...this.rendered(shot).map(({ box }) => box)].flatMap((box) => (box ? [this.project(box)] : []));
  }

  /**
   * @param {Body} body
   * @param {number} step
   */
  #drawBody(body, step) {
    const box = this.run.boxOf(step, body);
    if (!box) return;
    const [shown, tone] = [this.project(box), this.toneOf(body)];
    if (body.sensor) return this.pen.box(shown, tone, { fill: 0.13, dash: [2, 3] });
    if (body.one_way) {
      this.pen.box(shown, tone, { fill: 0.15, stroke: 0 });
      return this.pen.box([shown[0], shown[1], shown[2], 2], tone, { fill: 1 });
    }
    this.pen.box(shown, tone, { fill: body.kind === "static" ? 0.4 : 0.5, width: body.kind === "kinematic" ? 3 : 1.5 });
  }

  /**
   * @param {Body} body
   * @param {number} step
   */
  #drawRemains(body, step) {
    if (this.run.stateOf(step, body) || !this.run.isDead(step, body.id)) return;
    const [x, y, width, height] = this.project(this.run.lastBoxOf(step, body));
    const tone = this.toneOf(body);
    this.pen.box([x, y, width, height], tone, { stroke: 0.6 });
    this.pen.line(
      [
        [x, y],
        [x + width, y + height],
      ],
      tone,
      { stroke: 0.6 },
    );
    this.pen.line(
      [
        [x + width, y],
        [x, y + height],
      ],
      tone,
      { stroke: 0.6 },
    );
  }

  /**
   * The trail of earlier steps, and what the body swept in this one.
   * @param {Run} run
   * @param {Body} body
   * @param {number} step
   * @param {Tone} tone
   */
  #drawPath(run, body, step, tone) {
    for (let each = step, age = 0; each > 0 && age < TRAIL_STEPS; each = run.stepBefore(each), ++age) {
      const [start, end] = [run.startOf(each, body), run.boxOf(each, body)];
      if (!start || !end) continue;
      const [from, to] = [this.project(start), this.project(end)];
      if (age === 0) {
        this.pen.line(sweptOutline(from, to), tone, { fill: run === this.run ? 0.12 : 0, stroke: 0 });
        if (run === this.run) this.pen.box(from, tone, { stroke: 0.55, width: 1 });
        this.pen.arrow(middleOf(from), middleOf(to), tone);
      } else {
        this.pen.line([middleOf(from), middleOf(to)], tone, { stroke: 0.45 });
      }
      this.pen.circle(middleOf(from), 2, tone);
    }
  }

  /**
   * @param {Comparison} overlay
   * @param {number} step
   */
  #drawOverlay(overlay, step) {
    const { other } = overlay;
    const theirStep = overlay.stepFor(step);
    if (theirStep === undefined) return;
    for (const body of this.actors) {
      const twin = body.kind === "static" ? undefined : other.bodies.get(body.id);
      const box = twin && other.boxOf(theirStep, twin);
      if (!box) continue;
      const differs = overlay.differenceIn(step, body) !== "";
      const blamed = this.subject.isBlamed(body);
      if (differs && blamed) this.#drawPath(other, twin, theirStep, "other");
      if (differs || blamed) this.pen.box(this.project(box), "other", { width: blamed ? 2.5 : 1, dash: [6, 4] });
    }
  }

  /** @param {Shot} shot */
  #drawRendered(shot) {
    for (const { box } of this.rendered(shot))
      this.pen.box(this.project(box), "drawn", { fill: 0.18, width: 2, dash: [6, 4] });
  }

  /**
   * What the engine drew in the frame, where the finding is about that.
   * @param {Shot} shot
   */
  rendered({ step, frame }) {
    const facts = this.run.frames[frame];
    if (!this.subject.ofTheDrawing || facts?.end !== step) return [];
    return (facts.traced?.render ?? []).flatMap(({ id, position }) => {
      const body = this.run.bodies.get(id);
      const box = body && boxAt(body, position);
      return box ? [{ body, box, alpha: facts.traced?.alpha }] : [];
    });
  }

  /**
   * The body under a point of the canvas: of several, the smallest.
   * @param {Pair} point
   * @param {number} step
   */
  bodyAt([x, y], step) {
    let [found, smallest] = [/** @type {Body | undefined} */ (undefined), Infinity];
    for (const body of this.run.bodies.values()) {
      const box = this.run.isScenery(body) ? body.box : this.run.boxOf(step, body);
      if (!box) continue;
      const [left, top, width, height] = this.camera.project(box, this.pen, 10);
      const rank = box[2] * box[3] * (body.kind === "static" ? 1e6 : 1);
      if (x < left || y < top || x > left + width || y > top + height || rank >= smallest) continue;
      [found, smallest] = [body, rank];
    }
    return found;
  }
}
