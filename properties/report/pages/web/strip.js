// The chart of the frames: how long each was, how many steps it ran, and how far that left the game from its time.

import { clamp } from "./dom.js";
import { Pen } from "./pen.js";
import { Tags } from "./tags.js";
import { counted, figure } from "./words.js";
/** @import { Case } from "./case.js" */
/** @import { FrameFacts } from "./frames.js" */
/** @import { Tone } from "./pen.js" */
/** @import { Run } from "./run.js" */
/** @import { Box } from "./types.js" */

/**
 * @typedef {object} Lane
 * @property {string} title
 * @property {number[]} values one for each frame
 * @property {{at: number, words: string}[]} limits
 * @property {boolean} [limitsMatter] they are shown, however far from the values
 * @property {boolean} [blamed] the fault is in this lane
 * @property {{values: number[], tone: Tone, words: string}} [marks] what the values are held against
 */

const STRIP_MARGIN = { left: 12, right: 96, top: 4, bottom: 20 };
const LANE_TITLE_HEIGHT = 20;

/**
 * @param {Case} subject
 * @returns {Lane[]}
 */
function lanesOf({ run, finding, witness, beside }) {
  const { capMs, mostSteps } = run.clock;
  const column = (/** @type {"ms" | "steps" | "due" | "ahead"} */ key) => run.frames.map((frame) => frame[key]);
  const bounded = finding.property === "bounded-steps";
  const again = finding.kind === "steps-differ" ? witness?.comparison.other : undefined;
  const rival = again ?? beside?.other;
  /** @type {Lane[]} */
  const lanes = [
    { title: "frame time, ms", values: column("ms"), limits: [{ at: capMs, words: `cap ${figure(capMs, 4)}` }] },
  ];
  if (!run.traced) return lanes;
  lanes.push({
    title: "steps run",
    values: column("steps"),
    limits: [{ at: mostSteps, words: `at most ${mostSteps}` }],
    limitsMatter: bounded,
    blamed: bounded || again !== undefined,
    marks: rival
      ? {
          values: rival.frames.map((frame) => frame.steps),
          tone: "other",
          words: again ? "run again" : rival.engine.name,
        }
      : { values: column("due"), tone: "ink", words: "due" },
  });
  if (finding.property !== "time-accounting") return lanes;
  const limits = [
    { at: 1, words: "1 ahead" },
    { at: -1, words: "1 behind" },
  ];
  return [
    ...lanes,
    { title: "steps run less steps due, so far", values: column("ahead"), limits, limitsMatter: true, blamed: true },
  ];
}

/**
 * Zero is always between them.
 * @param {number[][]} lists
 */
function extremesOf(lists) {
  const extremes = { low: 0, high: 0 };
  for (const list of lists) {
    for (const value of list) {
      extremes.low = Math.min(extremes.low, value);
      extremes.high = Math.max(extremes.high, value);
    }
  }
  return extremes;
}

/** @param {Lane} lane */
function rangeOf({ values, marks, limits, limitsMatter }) {
  const { low, high } = extremesOf([values, marks?.values ?? [], limitsMatter ? limits.map((limit) => limit.at) : []]);
  return { low, high: high > low ? high : 1 };
}

/**
 * One frame in a sentence.
 * @param {Run} run
 * @param {number} index
 */
export function describeFrame(run, index) {
  /** @type {FrameFacts | undefined} */
  const frame = run.frames[index];
  if (!frame) return `${counted(run.frames.length, "frame")}; none has begun`;
  const scale = frame.scale === 1 ? "" : ` at time scale ${figure(frame.scale)}`;
  const time = `frame ${index + 1} of ${run.frames.length}: ${figure(frame.ms, 5)} ms${scale}`;
  if (!frame.traced) return time;
  const alpha = frame.traced.alpha === undefined ? "" : `, alpha ${figure(frame.traced.alpha, 4)}`;
  return `${time}, ${counted(frame.steps, "step")} run, ${figure(frame.due, 4)} due${alpha}`;
}

export class Strip {
  /** @type {Map<number[], {span: number, bars: {first: number, low: number, high: number}[]}>} */
  #bars = new Map();

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Case} subject
   */
  constructor(canvas, subject) {
    this.pen = new Pen(canvas);
    this.count = subject.run.frames.length;
    this.faulty = subject.fault?.frame ?? -1;
    this.lanes = lanesOf(subject).map((lane) => ({ ...lane, ...rangeOf(lane) }));
  }

  get #width() {
    return this.pen.width - STRIP_MARGIN.left - STRIP_MARGIN.right;
  }

  /** @param {number} x on the canvas */
  frameAt(x) {
    return clamp(Math.floor(((x - STRIP_MARGIN.left) / this.#width) * this.count), 0, this.count - 1);
  }

  /**
   * The left edge and the width of the bar for `span` frames.
   * @param {number} index
   * @param {number} [span]
   */
  #barOf(index, span = 1) {
    const slot = (this.#width / this.count) * span;
    const width = clamp(slot * (slot > 5 ? 0.72 : 1), 2, 110);
    return [STRIP_MARGIN.left + (index / this.count) * this.#width + (slot - width) / 2, width];
  }

  /** @param {number} current the index of a frame */
  draw(current) {
    const { pen } = this;
    pen.begin();
    if (this.count === 0 || this.#width <= 0) return;
    const height = pen.height - STRIP_MARGIN.top - STRIP_MARGIN.bottom;
    if (current >= 0) {
      const [left, width] = this.#barOf(current);
      pen.box([left - 4, STRIP_MARGIN.top + LANE_TITLE_HEIGHT - 4, width + 8, height - LANE_TITLE_HEIGHT + 4], "edge", {
        fill: 0.16,
        stroke: 0,
      });
    }
    const each = height / this.lanes.length;
    this.lanes.forEach((lane, row) => this.#drawLane(lane, STRIP_MARGIN.top + row * each, each));
    this.#drawNumbers();
  }

  /**
   * @param {Lane & {low: number, high: number}} lane
   * @param {number} top
   * @param {number} height
   */
  #drawLane(lane, top, height) {
    const { pen } = this;
    const room = height > 90 ? 30 : 4;
    const [head, foot] = [top + LANE_TITLE_HEIGHT + room, top + height - (lane.low < 0 ? room : 0)];
    const y = (/** @type {number} */ value) => foot - ((value - lane.low) / (lane.high - lane.low)) * (foot - head);
    const [left, right] = [STRIP_MARGIN.left, STRIP_MARGIN.left + this.#width];
    pen.text(lane.title, [left, top + LANE_TITLE_HEIGHT / 2 + 1], "faint", "left", 600);
    if (lane.marks) pen.text(`— ${lane.marks.words}`, [left + 76, top + LANE_TITLE_HEIGHT / 2 + 1], lane.marks.tone);
    pen.line(
      [
        [left, y(0)],
        [right, y(0)],
      ],
      "edge",
      { width: 1 },
    );
    this.#drawBars(lane, y);
    const limits = lane.limits.filter((limit) => limit.at <= lane.high);
    limits.forEach(({ at, words }, index) => {
      pen.line(
        [
          [left, y(at)],
          [right, y(at)],
        ],
        "input",
        { dash: [5, 4] },
      );
      const apart = index > 0 ? Math.max(y(at), y(limits[0].at) + 13) : y(at);
      pen.text(words, [right + 8, apart], "input", "left", 600);
    });
    if (limits.every(({ at }) => y(at) > head + 13)) pen.text(figure(lane.high, 4), [right + 8, head], "faint");
    if (lane.blamed || height > 90) this.#markFault(lane, y);
  }

  /**
   * Where frames outnumber pixels, a bar spans the values of several. A long capture is not gone through each time.
   * @param {number[]} values
   * @param {number} span
   */
  #barsOf(values, span) {
    const known = this.#bars.get(values);
    if (known?.span === span) return known.bars;
    const bars = [];
    for (let first = 0; first < values.length; first += span)
      bars.push({ first, ...extremesOf([values.slice(first, first + span)]) });
    this.#bars.set(values, { span, bars });
    return bars;
  }

  /**
   * @param {Lane} lane
   * @param {(value: number) => number} y
   */
  #drawBars({ values, marks, blamed }, y) {
    const span = Math.ceil((2 * this.count) / this.#width);
    for (const { first, low, high } of this.#barsOf(values, span)) {
      const [left, width] = this.#barOf(first, span);
      const tone = blamed && this.faulty >= first && this.faulty < first + span ? "fault" : "mover";
      this.pen.box([left, y(high), width, y(low) - y(high)], tone, { fill: 0.6, stroke: 0 });
      if (marks && width > 3)
        this.pen.box([left - 1, y(marks.values[first]) - 1, width + 2, 2], marks.tone, { fill: 1, stroke: 0 });
    }
  }

  /**
   * @param {Lane} lane
   * @param {(value: number) => number} y
   */
  #markFault({ values, blamed, marks }, y) {
    if (this.faulty < 0) return;
    const [[left, width], value] = [this.#barOf(this.faulty), values[this.faulty]];
    /** @type {Box} */
    const bar = [left, Math.min(y(0), y(value)), width, Math.max(Math.abs(y(value) - y(0)), 1)];
    const tags = new Tags(this.pen, [value < 0 ? [0, 0, this.pen.width, y(value)] : bar]);
    tags.add(figure(value, 4), bar, blamed ? "fault" : "mover", blamed);
    const held = marks?.values[this.faulty];
    if (marks && held !== undefined && held !== value)
      tags.add(`${marks.words}: ${figure(held, 4)}`, [left + width - 2, y(held) - 1, 2, 2], marks.tone);
    tags.draw();
  }

  #drawNumbers() {
    const y = this.pen.height - STRIP_MARGIN.bottom / 2;
    const middle = (/** @type {number} */ index) => this.#barOf(index)[0] + this.#barOf(index)[1] / 2;
    const every = Math.ceil(this.count / Math.max(this.#width / 64, 1));
    for (let index = 0; index < this.count; index += every) {
      if (this.faulty < 0 || Math.abs(middle(index) - middle(this.faulty)) > 40)
        this.pen.text(`${index + 1}`, [middle(index), y], "faint", "center");
    }
    if (this.faulty >= 0)
      this.pen.text(`▲ ${this.faulty + 1}`, [Math.max(middle(this.faulty), 20), y], "fault", "center", 600);
    this.pen.text("frame", [STRIP_MARGIN.left + this.#width + 28, y], "faint");
  }
}
