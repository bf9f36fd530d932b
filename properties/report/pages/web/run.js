// One scenario with its trace, indexed for drawing. Step 0 is the start. Steps and ticks differ only after a rewind.

import { clockOf, firstPassing, framesOf } from "./frames.js";
import { nameOf } from "./words.js";
/** @import { Body, Box, Greeting, Input, Pair, Scenario, State, Trace } from "./types.js" */

/**
 * @typedef {object} Life
 * @property {number} born a tick
 * @property {number} killed a tick
 * @property {number[]} deaths the steps in which it is reported dead
 * @property {[number, Pair][]} moves the tick and the place of each teleport, the last first
 */

/** @param {Input} input */
export function targetOf(input) {
  return input.spawn?.id ?? input.id ?? 0;
}

/**
 * @param {Body} body
 * @param {Pair | undefined} position
 * @returns {Box | undefined} nothing for a position that is not finite
 */
export function boxAt(body, position) {
  return position?.every(Number.isFinite) ? [position[0], position[1], body.box[2], body.box[3]] : undefined;
}

export class Run {
  /** @type {Map<number, Input[]>} by tick */
  #inputs = new Map();
  /** @type {Map<number, Map<number, State>>} by step, then id */
  #states = new Map();
  /** @type {Map<number, Life>} of the bodies to which something happens */
  #lives = new Map();

  /**
   * @param {Scenario} scenario
   * @param {Trace | undefined} trace
   * @param {Greeting} engine
   */
  constructor(scenario, trace, engine) {
    this.scenario = scenario;
    this.engine = engine;
    this.traced = trace !== undefined;
    this.trace = trace ?? { ticks: [], frames: [] };
    this.steps = this.trace.ticks.length;
    this.clock = clockOf(scenario);
    this.frames = framesOf(scenario, this.trace, engine.clock !== "catch-up");
    const spawned = (scenario.inputs ?? []).flatMap((input) => input.spawn ?? []);
    this.bodies = new Map([...scenario.bodies, ...spawned].map((body) => [body.id, body]));
    this.#indexInputs();
    this.#indexDeaths();
  }

  #indexInputs() {
    for (const input of this.scenario.inputs ?? []) {
      const tick = input.tick ?? (input.frame === 1 ? 0 : (this.frames[(input.frame ?? 0) - 2]?.end ?? Infinity)) + 1;
      if (!this.#inputs.get(tick)?.push(input)) this.#inputs.set(tick, [input]);
      const life = this.#lifeOf(targetOf(input));
      if (input.spawn) life.born = tick;
      if (input.kill) life.killed = Math.min(life.killed, tick);
      if (input.teleport) life.moves.push([tick, input.teleport]);
    }
    for (const life of this.#lives.values()) life.moves.reverse().sort((a, b) => b[0] - a[0]);
  }

  #indexDeaths() {
    for (let step = 1; step <= this.steps; ++step) {
      for (const event of this.eventsIn(step)) {
        if (event.type === "died") this.#lifeOf(event.id).deaths.push(step);
      }
    }
  }

  /** @param {number} id */
  #lifeOf(id) {
    const life = this.#lives.get(id) ?? { born: 0, killed: Infinity, deaths: [], moves: [] };
    this.#lives.set(id, life);
    return life;
  }

  /** @param {number} id */
  name = (id) => nameOf(this.bodies.get(id) ?? { id, box: [0, 0, 0, 0] });

  /** @param {number} step */
  tickOf(step) {
    return this.trace.ticks[step - 1]?.tick ?? step;
  }

  /**
   * The step that this one went on from, which after a rewind is not the one before it.
   * @param {number} step
   */
  stepBefore(step) {
    let before = step - 1;
    while (before > 0 && this.tickOf(before) >= this.tickOf(step)) --before;
    return before;
  }

  /**
   * The index of the frame that ran the step; -1 if there is none.
   * @param {number} step
   */
  frameOf(step) {
    if (step === 0) return -1;
    const index = firstPassing(this.frames.length, (each) => this.frames[each].end >= step);
    return Math.min(index, this.frames.length - 1);
  }

  /** @param {number} step */
  inputsIn(step) {
    return this.#inputs.get(this.tickOf(step)) ?? [];
  }

  /** @param {number} step */
  eventsIn(step) {
    return this.trace.ticks[step - 1]?.events ?? [];
  }

  /**
   * Whether a body is a wall that stays as it is throughout.
   * @param {Body} body
   */
  isScenery(body) {
    return body.kind === "static" && !body.sensor && !this.#lives.has(body.id);
  }

  /**
   * Whether a body has been killed, or reported dead, with no rewind to undo that since.
   * @param {number} step
   * @param {number} id
   */
  isDead(step, id) {
    const life = this.#lives.get(id);
    return !!life && (this.tickOf(step) >= life.killed || life.deaths.some((death) => this.#leadsTo(death, step)));
  }

  /**
   * @param {number} earlier
   * @param {number} step
   */
  #leadsTo(earlier, step) {
    if (!this.scenario.rewinds) return earlier <= step;
    while (step > earlier) step = this.stepBefore(step);
    return step === earlier;
  }

  /**
   * Nothing if the body is not in the world after that step.
   * @param {number} step
   * @param {Body} body
   * @returns {State | undefined}
   */
  stateOf(step, body) {
    if (step > 0 && body.kind !== "static") return this.#listedAfter(step).get(body.id);
    const [life, tick] = [this.#lives.get(body.id), this.tickOf(step)];
    if (life && (tick < life.born || this.isDead(step, body.id))) return undefined;
    const position = life?.moves.find((move) => move[0] <= tick)?.[1] ?? [body.box[0], body.box[1]];
    if (body.kind === "static") return { id: body.id, position };
    return { id: body.id, position, velocity: body.velocity ?? [0, 0], hp: body.hp };
  }

  /** @param {number} step */
  #listedAfter(step) {
    let listed = this.#states.get(step);
    if (!listed) {
      if (this.#states.size > 1000) this.#states.clear();
      listed = new Map(this.trace.ticks[step - 1]?.bodies.map((state) => [state.id, state]));
      this.#states.set(step, listed);
    }
    return listed;
  }

  /**
   * @param {number} step
   * @param {Body} body
   */
  boxOf(step, body) {
    return boxAt(body, this.stateOf(step, body)?.position);
  }

  /**
   * Where a body begins a step, once a spawn or a teleport has acted.
   * @param {number} step
   * @param {Body} body
   */
  startOf(step, body) {
    if (step === 0) return undefined;
    const [life, tick] = [this.#lives.get(body.id), this.tickOf(step)];
    const teleport = life?.moves.find((move) => move[0] === tick);
    if (teleport) return boxAt(body, teleport[1]);
    return life?.born === tick ? body.box : this.boxOf(this.stepBefore(step), body);
  }

  /**
   * Where a body is, or was last seen, or will first be.
   * @param {number} step
   * @param {Body} body
   */
  lastBoxOf(step, body) {
    for (let earlier = step; earlier >= Math.max(0, step - 200); --earlier) {
      const box = this.boxOf(earlier, body);
      if (box) return box;
    }
    return body.box;
  }
}
