// Lets tickcheck play a game written in JavaScript. You need not edit this file.
// Import it before your game: from then on, what the game prints goes to standard error.
import { createInterface } from "node:readline";

/**
 * @typedef {{box?: number[], circle?: number[], capsule?: number[], polygon?: number[][]}} Shape one of the four
 * @typedef {Shape & {one_way?: boolean}} Solid
 * @typedef {{level: string, seed: number, hold: [number, ...string[]][], from?: number, frames_ms?: number[]}} Request
 */

/**
 * @typedef {object} Tick
 * @property {(Shape & {id: number, placed?: boolean})[]} bodies body 1 is the player
 * @property {object} [state]
 * @property {boolean} [solids_changed]
 * @property {string | false} [reached]
 * @property {string | false} [broken]
 * @property {boolean} [busy]
 * @property {boolean} [over]
 */

/**
 * @template Game
 * @typedef {object} Kit
 * @property {string} name
 * @property {string[]} buttons
 * @property {string[]} levels
 * @property {(level: string, seed: number) => Game | Promise<Game>} start makes a new game; Math.random is seeded
 * @property {(game: Game, buttons: Set<string>, seconds: number) => Tick} tick takes one tick, and describes it
 * @property {(game: Game) => Solid[]} solids is asked again after a tick that says `solids_changed`
 * @property {(game: Game) => number[]} [bounds] gives [x, y, width, height]
 * @property {(game: Game, seconds: number, takeTick: (seconds: number) => void) => void} [frame] runs one frame of
 *   your own loop, which calls `takeTick` for each tick
 * @property {number} [tickHz] 60 by default
 * @property {object} [greeting] more keys for the greeting, such as `tolerance`
 */

// Unless the game gives its bounds, the player may go this many pixels beyond the solids.
const MARGIN = 1000;

const writeAnswer = process.stdout.write.bind(process.stdout);
process.stdout.write = process.stderr.write.bind(process.stderr);

/**
 * A Weyl sequence through MurmurHash3's finaliser, since Math.random takes no seed.
 * @param {number} seed
 */
function seededRandom(seed) {
  let counter = seed >>> 0;
  return () => {
    let bits = (counter = (counter + 0x9e3779b9) >>> 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

/** @param {Shape} shape */
function cornersOf({ box, circle, capsule, polygon }) {
  if (polygon) return polygon;
  if (box) return [box.slice(0, 2), [box[0] + box[2], box[1] + box[3]]];
  const numbers = circle ?? capsule ?? [];
  const radius = numbers[numbers.length - 1];
  const ends = [numbers.slice(0, 2), numbers.slice(-3, -1)];
  return ends.flatMap((end) => [end.map((at) => at - radius), end.map((at) => at + radius)]);
}

/** @param {Shape[]} solids */
function boundsAround(solids) {
  const corners = solids.length > 0 ? solids.flatMap(cornersOf) : [[0, 0]];
  const [left, top] = corners.reduce((a, b) => [Math.min(a[0], b[0]), Math.min(a[1], b[1])]);
  const [right, bottom] = corners.reduce((a, b) => [Math.max(a[0], b[0]), Math.max(a[1], b[1])]);
  return [left - MARGIN, top - MARGIN, right - left + 2 * MARGIN, bottom - top + 2 * MARGIN];
}

/** A solid keeps its id for as long as it keeps its shape. */
class SolidIds {
  /** @type {Map<string, number>} */
  #ids = new Map();
  #last = 0;

  /**
   * What has gone and come since the last call.
   * @param {Solid[]} solids
   */
  update(solids) {
    const before = this.#ids;
    const added = [];
    this.#ids = new Map();
    for (const solid of solids) {
      const text = JSON.stringify(solid);
      if (this.#ids.has(text)) continue;
      this.#ids.set(text, before.get(text) ?? ++this.#last);
      if (!before.delete(text)) added.push({ ...solid, id: this.#last });
    }
    return { removed: [...before.values()], added };
  }
}

/**
 * @template Game
 * @param {Kit<Game>} kit
 * @param {Request} request
 */
async function play(kit, { level, seed, hold, from = 1, frames_ms: framesMs }) {
  Math.random = seededRandom(seed);
  const game = await kit.start(level, seed);
  const ids = new SolidIds();
  const solids = ids.update(kit.solids(game)).added;
  const bounds = from > 1 ? undefined : (kit.bounds?.(game) ?? boundsAround(solids));
  const head = bounds ? `"solids":${JSON.stringify(solids)},"bounds":${JSON.stringify(bounds)},` : "";
  const held = hold.flatMap(([count, ...buttons]) => Array(count).fill(new Set(buttons)));
  /** @type {string[]} */
  const ticks = [];
  let [taken, over] = [0, held.length === 0];

  /** @param {number} seconds */
  function takeTick(seconds) {
    if (over) return;
    const { solids_changed: changed, ...tick } = kit.tick(game, held[taken++], seconds);
    const entries = Object.entries({ ...tick, ...(changed && ids.update(kit.solids(game))) });
    over = tick.over || taken === held.length;
    // As text at once, since the next tick may change the arrays that this one refers to.
    if (taken >= from) ticks.push(JSON.stringify(Object.fromEntries(entries.filter(([, value]) => value))));
  }

  if (kit.frame && framesMs) {
    for (const frameMs of framesMs) if (!over) kit.frame(game, frameMs / 1000, takeTick);
  } else {
    while (!over) takeTick(1 / (kit.tickHz ?? 60));
  }
  return `{${head}"ticks":[${ticks.join()}]}`;
}

/**
 * Answers tickcheck until it has no more to ask.
 * @template Game
 * @param {Kit<Game>} kit
 */
export async function serve(kit) {
  const { name, buttons, levels } = kit;
  const [features, fixed] = [kit.frame ? ["loop"] : [], { tick_hz: kit.tickHz ?? 60 }];
  writeAnswer(`${JSON.stringify({ protocol: 1, name, buttons, levels, features, fixed, ...kit.greeting })}\n`);
  for await (const line of createInterface({ input: process.stdin })) {
    const answer = await play(kit, JSON.parse(line)).catch((error) => {
      console.error(error);
      return JSON.stringify({ error: String(error) });
    });
    writeAnswer(`${answer}\n`);
  }
}
