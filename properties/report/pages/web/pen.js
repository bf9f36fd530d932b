// Drawing on a canvas in the page's pixels and the page's colours.

import { clamp } from "./dom.js";
/** @import { Box, Pair } from "./types.js" */

/** @typedef {"panel" | "line" | "grid" | "ink" | "faint" | "wall" | "edge" | "mover" | "fault" | "other" | "drawn" | "input" | "good"} Tone */
/** @typedef {{fill?: number, stroke?: number, width?: number, dash?: number[]}} Look `fill` and `stroke` are opacities */

const PEN_FONT = "11.5px system-ui, sans-serif";

/** @type {(box: Box) => Pair} */
export const middleOf = (box) => [box[0] + box[2] / 2, box[1] + box[3] / 2];

/** @type {(a: Box, b: Box) => boolean} */
export const boxesMeet = (a, b) => a[0] < b[0] + b[2] && b[0] < a[0] + a[2] && a[1] < b[1] + b[3] && b[1] < a[1] + a[3];

export class Pen {
  width = 0;
  height = 0;
  /** @type {Map<Tone, string>} */
  #colours = new Map();

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  /** Clears the canvas, and takes up its size and the colour scheme. */
  begin() {
    const { canvas, context } = this;
    [this.width, this.height] = [canvas.clientWidth, canvas.clientHeight];
    const [across, down] = [this.width, this.height].map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== across || canvas.height !== down) [canvas.width, canvas.height] = [across, down];
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, this.width, this.height);
    context.textBaseline = "middle";
    this.#colours.clear();
  }

  /** @param {Tone} tone */
  colour(tone) {
    const colour = this.#colours.get(tone) ?? getComputedStyle(this.canvas).getPropertyValue(`--${tone}`).trim();
    this.#colours.set(tone, colour);
    return colour;
  }

  /** @param {Box} box */
  shows(box) {
    return boxesMeet(box, [0, 0, this.width, this.height]);
  }

  /**
   * @param {Tone} tone
   * @param {Look} look
   */
  #paint(tone, { fill = 0, stroke = 1, width = 1.5, dash = [] }) {
    const { context } = this;
    context.fillStyle = context.strokeStyle = this.colour(tone);
    context.globalAlpha = fill;
    if (fill > 0) context.fill();
    context.globalAlpha = stroke;
    context.lineWidth = width;
    context.setLineDash(dash);
    if (stroke > 0) context.stroke();
    context.globalAlpha = 1;
  }

  /**
   * Cut to the canvas, since a canvas loses precision on what is far larger than itself.
   * @param {Box} box
   * @param {Tone} tone
   * @param {Look} look
   */
  box(box, tone, look) {
    if (!this.shows(box)) return;
    const [left, right] = [box[0], box[0] + box[2]].map((x) => clamp(x, -9, this.width + 9));
    const [top, bottom] = [box[1], box[1] + box[3]].map((y) => clamp(y, -9, this.height + 9));
    this.context.beginPath();
    this.context.rect(left, top, right - left, bottom - top);
    this.#paint(tone, look);
  }

  /**
   * @param {Pair[]} points
   * @param {Tone} tone
   * @param {Look} [look]
   */
  line(points, tone, look = {}) {
    this.context.beginPath();
    for (const point of points) this.context.lineTo(point[0], point[1]);
    this.#paint(tone, look);
  }

  /**
   * @param {Pair} centre
   * @param {number} radius
   * @param {Tone} tone
   * @param {Look} [look]
   */
  circle(centre, radius, tone, look = { fill: 1, stroke: 0 }) {
    this.context.beginPath();
    this.context.arc(centre[0], centre[1], radius, 0, 2 * Math.PI);
    this.#paint(tone, look);
  }

  /**
   * @param {Pair} from
   * @param {Pair} to
   * @param {Tone} tone
   */
  arrow(from, to, tone) {
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
    if (length < 10) return;
    const [x, y] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
    /** @type {(side: number) => Pair} */
    const barb = (side) => [to[0] - 10 * x - side * y, to[1] - 10 * y + side * x];
    this.line([from, barb(0)], tone, { width: 2 });
    this.line([to, barb(4.5), barb(-4.5)], tone, { fill: 1, stroke: 0 });
  }

  /**
   * @param {string} words
   * @param {Pair} at
   * @param {Tone} tone
   * @param {CanvasTextAlign} [align]
   * @param {number} [weight]
   */
  text(words, at, tone, align = "left", weight = 400) {
    const { context } = this;
    context.font = `${weight} ${PEN_FONT}`;
    context.textAlign = align;
    context.fillStyle = this.colour(tone);
    context.fillText(words, at[0], at[1]);
  }

  /**
   * @param {Box} box
   * @param {Tone} tone
   * @param {Look} look
   */
  pill(box, tone, look) {
    this.context.beginPath();
    this.context.roundRect(...box, 4);
    this.#paint(tone, look);
  }

  /** @param {string} words in bold */
  widthOf(words) {
    this.context.font = `600 ${PEN_FONT}`;
    return this.context.measureText(words).width;
  }
}
