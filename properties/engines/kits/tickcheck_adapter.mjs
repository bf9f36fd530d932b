// Lets tickcheck test a game loop: tickcheck check --engine-cmd 'node tickcheck_adapter.mjs'
// Units are pixels and seconds, y points down, and a position is a top-left corner.
import { createInterface } from "node:readline";

/**
 * @typedef {{id: number, kind: string, box: number[], velocity: number[]}} BodySpec
 * @typedef {{tick: number, id: number, velocity?: number[], impulse?: number[], kill?: boolean}} Input
 * @typedef {{tick_hz: number, max_frame_ms: number, gravity?: number[], bodies: BodySpec[], inputs: Input[],
 *            ticks?: number, frames_ms?: number[]}} Scenario
 */

// Name only the features that your game has. `tickcheck doctor` measures the rest of the greeting.
const greeting = { protocol: 1, name: "my-game", features: ["loop", "gravity", "kill"] };

// ---- YOUR GAME: replace these classes with your own, or make them call it. ----

class Body {
  /** @param {BodySpec} spec */
  constructor(spec) {
    this.id = spec.id;
    this.position = spec.box.slice(0, 2);
    this.size = spec.box.slice(2);
    this.velocity = spec.velocity;
  }
}

/** @type {(first: Body, second: Body, axis: number) => number} */
const gap = (first, second, axis) => second.position[axis] - (first.position[axis] + first.size[axis]);

class Game {
  /** @param {Scenario} scenario */
  constructor(scenario) {
    this.stepS = 1 / scenario.tick_hz;
    this.maxFrameS = scenario.max_frame_ms / 1000;
    this.gravity = scenario.gravity ?? [0, 0];
    this.unspentS = 0;
    // Create the bodies in the order given: never sort them. An object with ids for keys would.
    this.walls = scenario.bodies.filter((spec) => spec.kind === "static").map((spec) => new Body(spec));
    this.movers = scenario.bodies.filter((spec) => spec.kind !== "static").map((spec) => new Body(spec));
  }

  /** @param {number} frameS */
  stepsDue(frameS) {
    this.unspentS += Math.min(Math.max(frameS, 0), this.maxFrameS);
    let steps = 0;
    for (; this.unspentS >= this.stepS; this.unspentS -= this.stepS) steps++;
    return steps;
  }

  /** @param {Input} input */
  apply({ id, velocity, impulse, kill }) {
    const body = this.movers.find((mover) => mover.id === id);
    if (!body) return;
    if (velocity) body.velocity = [...velocity];
    if (impulse) body.velocity = body.velocity.map((old, axis) => old + impulse[axis]);
    if (kill) this.movers = this.movers.filter((mover) => mover !== body);
  }

  step() {
    for (const body of this.movers) {
      for (const axis of [0, 1]) {
        body.velocity[axis] += this.gravity[axis] * this.stepS;
        this.move(body, axis, body.velocity[axis] * this.stepS);
      }
    }
  }

  /**
   * Moves along one axis, as far as the first wall.
   * @param {Body} body
   * @param {number} axis
   * @param {number} distance
   */
  move(body, axis, distance) {
    const rounding = 1e-7;
    for (const wall of this.walls) {
      const isBesidePath = Math.max(gap(body, wall, 1 - axis), gap(wall, body, 1 - axis)) > -rounding;
      const room = distance > 0 ? gap(body, wall, axis) : gap(wall, body, axis);
      if (isBesidePath || room < -rounding || room >= Math.abs(distance)) continue;
      distance = Math.sign(distance) * Math.max(room, 0);
      body.velocity[axis] = 0;
    }
    body.position[axis] += distance;
  }
}

// ---- THE ADAPTER: turns a scenario into a trace. ----

/** @param {Scenario} scenario */
function play(scenario) {
  const game = new Game(scenario); // a new one each time: nothing may be left of the last scenario
  /** @type {object[]} */
  const ticks = [];

  /** @param {number} steps */
  function takeSteps(steps) {
    for (let step = 0; step < steps; step++) {
      for (const input of scenario.inputs) {
        if (input.tick === ticks.length + 1) game.apply(input); // ticks count from 1
      }
      game.step();
      const bodies = game.movers.map((body) => ({
        id: body.id,
        position: [...body.position],
        velocity: [...body.velocity],
      }));
      ticks.push({ bodies });
    }
    return { steps };
  }

  takeSteps(scenario.ticks ?? 0);
  const frames = (scenario.frames_ms ?? []).map((frameMs) => takeSteps(game.stepsDue(frameMs / 1000)));
  return { ticks, frames };
}

console.log(JSON.stringify(greeting));
for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(play(JSON.parse(line))));
}
