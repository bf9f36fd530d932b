// One play, tick by tick. Tick 0 is the start, of which a game reports no bodies.

/** @import { Answer, GameGreeting, PlayFinding, Request, Solid } from "./play_types.js" */

export const PLAYER_ID = 1;

export class PlayRun {
  /** @type {{end: number}[]} A game does not say which ticks its frames took. */
  frames = [];
  /** @type {{first: number, last: number, buttons: string[]}[]} */
  holds = [];
  /** @type {{solid: Solid, first: number, last: number}[]} The solids that come or go. */
  changing = [];

  /**
   * @param {GameGreeting} game
   * @param {Request} request
   * @param {Answer | undefined} answer from tick 1
   */
  constructor(game, request, answer) {
    this.request = request;
    this.ticks = answer?.ticks ?? [];
    this.bounds = answer?.bounds;
    const frameMs = game.clock === "variable" ? request.frames_ms?.[0] : undefined;
    this.clock = { tickMs: frameMs ?? 1000 / (game.fixed?.tick_hz ?? 60) };
    let held = 0;
    for (const [count, ...buttons] of request.hold) this.holds.push({ first: held + 1, last: (held += count), buttons });
    // After a crash, the trace lacks the last tick.
    this.steps = this.ticks.length === 0 || this.ticks.length === held - 1 ? held : this.ticks.length;
    this.fixed = this.#sortSolids(answer?.solids ?? []);
  }

  /**
   * Fills `changing`, and gives the others.
   * @param {Solid[]} solids
   */
  #sortSolids(solids) {
    const lives = solids.map((solid) => ({ solid, first: 0, last: Infinity }));
    const living = new Map(lives.map((life) => [life.solid.id, life]));
    for (const [index, { removed = [], added = [] }] of this.ticks.entries()) {
      for (const id of [...removed, ...added.map((solid) => solid.id)]) {
        const life = living.get(id);
        if (life) life.last = Math.min(life.last, index);
      }
      for (const solid of added) living.set(solid.id, lives[lives.push({ solid, first: index + 1, last: Infinity }) - 1]);
    }
    this.changing = lives.filter((life) => life.first > 0 || life.last < Infinity);
    return lives.filter((life) => life.first === 0 && life.last === Infinity).map((life) => life.solid);
  }

  frameOf() {
    return -1;
  }

  /**
   * The nearest one that the trace has.
   * @param {number} tick
   */
  tickAt(tick) {
    return this.ticks.at(Math.min(Math.max(tick, 1), this.ticks.length) - 1) ?? {};
  }

  /** @type {(tick: number, id: number) => import("./play_types.js").PlayBody | undefined} */
  bodyAt(tick, id) {
    return this.tickAt(tick).bodies?.find((body) => body.id === id);
  }

  /** @param {number} tick */
  buttonsAt(tick) {
    return this.holds.find(({ first, last }) => first <= tick && tick <= last)?.buttons ?? [];
  }

  /** @param {number} tick */
  changingAt(tick) {
    return this.changing.filter(({ first, last }) => first <= tick && tick <= last).map(({ solid }) => solid);
  }
}

/**
 * The play that fails. A stuck player's goes on through the buttons that did not free it.
 * @param {PlayFinding} finding
 */
export function failingRun({ property, game, plays, traces }) {
  const [first, tried] = traces;
  if (property !== "never-stuck" || !first || !tried) return new PlayRun(game, plays[0], first);
  const ticks = [...first.ticks.slice(0, (plays[1].from ?? 1) - 1), ...tried.ticks];
  return new PlayRun(game, plays[1], { ...first, ticks });
}

/**
 * The plays that should have given the same ticks, each with how it was made. Those that differ come first.
 * @param {PlayFinding} finding
 */
export function rivalRuns({ property, game, plays, traces }) {
  const isRival = (/** @type {Request} */ play) =>
    property === "frame-independence" || JSON.stringify(play) === JSON.stringify(plays[0]);
  const rivals = plays.flatMap((play, index) => {
    if (index === 0 || !traces[index] || (play.from ?? 1) > 1 || !isRival(play)) return [];
    const isSteady = new Set(play.frames_ms).size === 1;
    const frames = isSteady ? `at ${Math.round(1000 / (play.frames_ms?.[0] ?? 1))} frames a second` : "in other frames";
    const name = property === "frame-independence" ? `the same buttons ${frames}` : "the same play again";
    const agrees = JSON.stringify(traces[index].ticks) === JSON.stringify(traces[0].ticks);
    return [{ name, agrees, run: new PlayRun(game, play, traces[index]) }];
  });
  return rivals.sort((a, b) => Number(a.agrees) - Number(b.agrees));
}
