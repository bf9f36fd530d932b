// What a page is about: the runs, and the place of the fault among them.

import { Comparison, describePair } from "./compare.js";
import { clamp } from "./dom.js";
import { withImageTurnedBack } from "./image.js";
import { Run } from "./run.js";
import { rightfulStop } from "./stop.js";
/** @import { Body, PageData } from "./types.js" */

/** @typedef {{comparison: Comparison, names: string[]}} Choice `names` are those of the two runs */
/** @typedef {{step: number, frame: number}} Moment `frame` is an index, or -1 */

const CLOCK_PROPERTIES = ["bounded-steps", "time-accounting"];
// Their runs should always agree, even where the difference is in no body.
const COMPARING_PROPERTIES = ["order-independence", "frame-independence", "rollback"];
// They show that two runs differ, and not which of them is wrong.
const EVEN_HANDED_PROPERTIES = ["order-independence", "determinism", "symmetry"];

/**
 * The steps that ran the tick: after a rewind there are several.
 * @param {Run} run
 * @param {number} tick
 */
function stepsOfTick(run, tick) {
  const steps = [];
  for (let step = 0; step <= run.steps; ++step) if (run.tickOf(step) === tick) steps.push(step);
  return steps.length > 0 ? steps : [clamp(tick, 0, run.steps)];
}

export class Case {
  /** @param {PageData} data */
  constructor({ finding: saved, shown, beside, level }) {
    const hasImage = ["mirror-differs", "depends-on-place"].includes(saved.kind) && saved.traces.length > 1;
    const image = hasImage ? withImageTurnedBack(saved) : undefined;
    const finding = image?.finding ?? saved;
    this.finding = saved;
    const runs = finding.scenarios.map((each, index) => new Run(each, finding.traces[index], finding.engine));
    this.run = runs[shown];
    this.blamed = finding.at.ids.flatMap((id) => this.run.bodies.get(id) ?? []);
    /** @type {Choice[]} */
    this.choices = runs
      .filter((other) => other !== this.run && other.traced)
      .map((other) => ({
        comparison: new Comparison(this.run, other, finding.epsilon),
        names: image ? ["this world", image.name] : describePair(this.run.scenario, other.scenario),
      }));
    const steps = stepsOfTick(this.run, finding.at.tick);
    this.witness = this.#findWitness(steps);
    /** @type {Moment | undefined} */
    this.fault = finding.property && this.run.traced ? this.#findFault(steps) : undefined;
    this.ofTheClock = this.run.frames.length > 0 && (CLOCK_PROPERTIES.includes(finding.property) || this.#isOfSteps());
    this.ofTheDrawing = finding.property === "smooth-render" || finding.kind === "drawing-differs";
    this.neitherIsRight = EVEN_HANDED_PROPERTIES.includes(finding.property);
    this.level = level;
    const tunnels = finding.property === "no-tunneling" && this.fault;
    this.stop = tunnels ? rightfulStop(this.run, this.blamed, tunnels.step) : undefined;
    if (beside) {
      const world = new Run(finding.scenarios[shown], beside.trace, beside.engine);
      this.beside = new Comparison(this.run, world, finding.epsilon);
    }
  }

  #isOfSteps() {
    return this.finding.kind === "steps-differ" || this.run.bodies.size === 0;
  }

  /**
   * The run that disagrees with the faulty one where the finding says so.
   * @param {number[]} steps
   */
  #findWitness(steps) {
    const { property, kind } = this.finding;
    if (kind === "seam-snag") return this.choices.at(-1);
    if (property === "determinism") return this.#findRepeat(steps);
    const disagreeing = this.choices.filter((choice) => steps.some((step) => this.#differs(choice, step)));
    const agreedBefore = disagreeing.find((choice) => !this.#differs(choice, steps[0] - 1));
    if (disagreeing.length > 0 || !COMPARING_PROPERTIES.includes(property)) return agreedBefore ?? disagreeing[0];
    const inEvents = this.choices.find(({ comparison }) => steps.some((step) => comparison.eventsDiffer(step)));
    return inEvents ?? this.choices[0];
  }

  /** @param {number[]} steps */
  #findRepeat(steps) {
    const world = JSON.stringify(this.run.scenario);
    const repeats = this.choices.filter((choice) => JSON.stringify(choice.comparison.other.scenario) === world);
    const trace = JSON.stringify(this.run.trace);
    const differing = repeats.filter((choice) => JSON.stringify(choice.comparison.other.trace) !== trace);
    return differing.find((choice) => this.#differs(choice, steps[0])) ?? differing[0] ?? repeats[0];
  }

  /**
   * @param {Choice} choice
   * @param {number} step
   */
  #differs({ comparison }, step) {
    return step > 0 && this.blamed.slice(0, 1).some((body) => comparison.differenceIn(step, body));
  }

  /**
   * @param {number[]} steps
   * @returns {Moment}
   */
  #findFault(steps) {
    const { witness, run } = this;
    const differing = steps.find(
      (each) => witness && (this.#differs(witness, each) || witness.comparison.eventsDiffer(each)),
    );
    const step = differing ?? steps[steps.length - 1];
    // Several frames may follow one tick, and only the message tells which is meant.
    const named = Number(/^(?:in |after )?frame (\d+)/.exec(this.finding.message)?.[1]) - 1;
    return { step, frame: named >= 0 && named < run.frames.length ? named : run.frameOf(step) };
  }

  /** @param {Body} body */
  isBlamed(body) {
    return this.finding.at.ids.includes(body.id);
  }
}
