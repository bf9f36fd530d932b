// The engine protocol. An adapter supplies a World and its Members, and the rest is here.
import { createInterface } from "node:readline";

/**
 * @typedef {[number, number]} Vec2
 *
 * @typedef {object} Body As the scenario gives it, with the defaults of the engine's features filled in.
 * @property {number} id
 * @property {"static" | "dynamic"} kind
 * @property {[number, number, number, number]} box
 * @property {Vec2} velocity
 * @property {number} mass
 * @property {number} restitution
 * @property {number} friction
 * @property {number} drag
 * @property {number} layer
 * @property {number} mask
 * @property {boolean} sensor
 *
 * @typedef {{velocity?: Vec2, impulse?: Vec2, teleport?: Vec2, kill?: true, spawn?: Body}} Action One of these.
 * @typedef {{tick: number, id: number} & Action} Input
 *
 * @typedef {object} Scenario
 * @property {number} tick_hz
 * @property {Vec2} gravity
 * @property {Body[]} bodies
 * @property {Input[]} inputs
 * @property {number} ticks
 * @property {number[]} [frames_ms]
 * @property {{after_tick: number, to_tick: number}[]} [rewinds]
 *
 * @typedef {object} Member One body, in pixels. A static one is only ever moved and removed.
 * @property {() => Vec2} centre
 * @property {(centre: Vec2) => void} setCentre
 * @property {() => Vec2} velocity
 * @property {(velocity: Vec2) => void} setVelocity
 * @property {() => void} remove
 *
 * @typedef {object} World
 * @property {(body: Body) => Member} add The body is at rest: its velocity is set next.
 * @property {() => void} step
 * @property {() => void} [free]
 * @property {(frameMs: number, endTick: () => void) => void} [frame] Feature `loop`: calls endTick after each step.
 * @property {() => () => void} [save] Feature `rollback`: gives a function that restores the world as it is now.
 *
 * @typedef {(a: number, b: number, began: boolean) => void} OnTouch Takes the ids of two bodies that met or parted.
 * @typedef {(scenario: Scenario, onTouch: OnTouch) => World} MakeWorld
 */

class Run {
  /** @type {Map<number, {body: Body, member: Member}>} */
  #living = new Map();
  /** @type {Map<number, Input[]>} */
  #inputs = new Map();
  /** @type {Map<number, () => void>} */
  #restorers = new Map();
  /** @type {{type: string, id: number, other?: number}[]} */
  #events = [];
  /** @type {object[]} */
  #ticks = [];
  #tick = 0;
  #beganMs = 0;
  #scenario;
  #rewinds;
  #world;

  /**
   * @param {Scenario} scenario
   * @param {MakeWorld} makeWorld
   */
  constructor(scenario, makeWorld) {
    this.#scenario = scenario;
    this.#rewinds = [...(scenario.rewinds ?? [])];
    for (const input of scenario.inputs) {
      if (!this.#inputs.get(input.tick)?.push(input)) this.#inputs.set(input.tick, [input]);
    }
    this.#world = makeWorld(scenario, (a, b, began) => this.#noteTouch(a, b, began));
  }

  trace() {
    try {
      for (const body of this.#scenario.bodies) this.#add(body);
      this.#beginTick();
      const frames = this.#scenario.frames_ms?.map((frameMs) => this.#runFrame(frameMs));
      while (frames === undefined && this.#tick < this.#scenario.ticks) {
        this.#world.step();
        this.#endTick();
      }
      return { ticks: this.#ticks, frames };
    } finally {
      this.#world.free?.();
    }
  }

  /** @param {number} frameMs */
  #runFrame(frameMs) {
    const before = this.#ticks.length;
    this.#world.frame?.(frameMs, () => this.#endTick());
    return { steps: this.#ticks.length - before };
  }

  // A tick begins as soon as the last has ended, since not every loop says when it is about to step.
  #beginTick() {
    const wanted = this.#rewinds.some((rewind) => rewind.to_tick === this.#tick);
    if (wanted && !this.#restorers.has(this.#tick)) this.#save();
    this.#beganMs = performance.now();
    for (const input of this.#inputs.get(this.#tick + 1) ?? []) this.#apply(input);
  }

  #endTick() {
    const stepMs = Math.round((performance.now() - this.#beganMs) * 1e4) / 1e4;
    this.#tick += 1;
    const tick = this.#scenario.rewinds?.length ? this.#tick : undefined;
    this.#ticks.push({ tick, bodies: this.#readBodies(), events: this.#events, step_ms: stepMs });
    this.#events = [];
    const due = this.#rewinds.findIndex((rewind) => rewind.after_tick === this.#tick);
    if (due >= 0) this.#restorers.get(this.#rewinds.splice(due, 1)[0].to_tick)?.();
    this.#beginTick();
  }

  #save() {
    const [tick, living, restoreWorld] = [this.#tick, new Map(this.#living), this.#world.save?.()];
    this.#restorers.set(tick, () => {
      restoreWorld?.();
      this.#tick = tick;
      this.#living = new Map(living);
    });
  }

  #readBodies() {
    const states = [];
    for (const { body, member } of this.#living.values()) {
      if (body.kind === "static") continue;
      const [x, y] = member.centre();
      states.push({ id: body.id, position: [x - body.box[2] / 2, y - body.box[3] / 2], velocity: member.velocity() });
    }
    return states;
  }

  /** @param {Body} body */
  #add(body) {
    const member = this.#world.add(body);
    if (body.kind !== "static") member.setVelocity(body.velocity);
    this.#living.set(body.id, { body, member });
  }

  /** @param {Input} input */
  #apply({ id, velocity, impulse, teleport, kill, spawn }) {
    if (spawn) return this.#add(spawn);
    const found = this.#living.get(id);
    if (found === undefined) return;
    const { body, member } = found;
    if (teleport) member.setCentre([teleport[0] + body.box[2] / 2, teleport[1] + body.box[3] / 2]);
    if (kill) {
      this.#living.delete(id);
      member.remove();
      this.#events.push({ type: "died", id });
    }
    if (body.kind === "static") return;
    if (velocity) member.setVelocity(velocity);
    if (impulse) {
      const [x, y] = member.velocity();
      member.setVelocity([x + impulse[0], y + impulse[1]]);
    }
  }

  /** @type {OnTouch} */
  #noteTouch(firstId, secondId, began) {
    const [a, b] = [this.#living.get(firstId)?.body, this.#living.get(secondId)?.body];
    if (!a || !b) return; // a death is no `exit`
    if (began && !a.sensor && !b.sensor) this.#events.push({ type: "contact", id: a.id, other: b.id });
    const [visitor, sensor] = a.sensor ? [b, a] : [a, b];
    if (a.sensor !== b.sensor && visitor.kind !== "static") {
      this.#events.push({ type: began ? "enter" : "exit", id: visitor.id, other: sensor.id });
    }
  }
}

/**
 * JSON would turn what is not finite into null.
 * @param {object} trace
 */
function formatTrace(trace) {
  const line = JSON.stringify(trace);
  if (!line.includes("null")) return line;
  return JSON.stringify(trace, (_, value) => (typeof value === "number" && !isFinite(value) ? String(value) : value));
}

/**
 * Greets, then answers each scenario until the input ends.
 * @param {object} greeting
 * @param {MakeWorld} makeWorld
 */
export async function serve(greeting, makeWorld) {
  console.log(JSON.stringify({ protocol: 1, ...greeting }));
  for await (const line of createInterface({ input: process.stdin })) {
    try {
      console.log(formatTrace(new Run(JSON.parse(line), makeWorld).trace()));
    } catch (error) {
      // After a trap, a WebAssembly heap cannot be trusted, so the harness must start a new process.
      if (error instanceof WebAssembly.RuntimeError) throw error;
      console.log(JSON.stringify({ error: String(error) }));
    }
  }
}
