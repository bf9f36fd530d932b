// Labels on a picture, each as near to its box as it can stand without hiding anything.

import { clamp } from "./dom.js";
import { boxesMeet, middleOf } from "./pen.js";
/** @import { Pen, Tone } from "./pen.js" */
/** @import { Box, Pair } from "./types.js" */

const TAG_HEIGHT = 19;
const TAG_GAP = 10;

/** @type {(point: Pair, box: Box, inset?: number) => Pair} */
const nearestIn = ([x, y], [left, top, width, height], inset = 0) => {
  const [across, down] = [Math.min(inset, width / 2), Math.min(inset, height / 2)];
  return [clamp(x, left + across, left + width - across), clamp(y, top + down, top + height - down)];
};

/**
 * Above, below, right and left of a box, ever further out.
 * @param {Box} box
 * @param {number} width
 * @returns {Box[]}
 */
function placesAround(box, width) {
  const [x, y] = [middleOf(box)[0] - width / 2, middleOf(box)[1] - TAG_HEIGHT / 2];
  return [0, 1, 2, 3, 4, 5].flatMap((ring) => {
    const out = TAG_GAP + ring * (TAG_HEIGHT + 4);
    const corners = [
      [x, box[1] - out - TAG_HEIGHT],
      [x, box[1] + box[3] + out],
      [box[0] + box[2] + out, y],
      [box[0] - out - width, y],
    ];
    // A long wall has room along its length.
    for (const share of [0.2, 0.8]) {
      const [along, down] = [box[0] + box[2] * share - width / 2, box[1] + box[3] * share - TAG_HEIGHT / 2];
      if (box[2] > 2 * width) corners.push([along, corners[0][1]], [along, corners[1][1]]);
      if (box[3] > 4 * TAG_HEIGHT) corners.push([corners[2][0], down], [corners[3][0], down]);
    }
    return corners.map(([left, top]) => /** @type {Box} */ ([left, top, width, TAG_HEIGHT]));
  });
}

export class Tags {
  /** @type {{words: string, box: Box, place: Box, tone: Tone, solid: boolean}[]} */
  #placed = [];

  /**
   * @param {Pen} pen
   * @param {Box[]} [obstacles] what a label had better not cover
   * @param {Box[]} [reserved] what it never covers
   */
  constructor(pen, obstacles = [], reserved = []) {
    this.pen = pen;
    this.obstacles = obstacles;
    this.reserved = reserved;
  }

  /**
   * @param {string} text
   * @param {Box} whole
   * @param {Tone} tone
   * @param {boolean} [solid]
   */
  add(text, whole, tone, solid = false) {
    const { pen } = this;
    if (!pen.shows(whole)) return;
    const [left, top] = nearestIn([whole[0], whole[1]], [0, 0, pen.width, pen.height]);
    const [right, bottom] = nearestIn([whole[0] + whole[2], whole[1] + whole[3]], [0, 0, pen.width, pen.height]);
    /** @type {Box} */
    const box = [left, top, right - left, bottom - top];
    const words = text.length > 56 ? `${text.slice(0, 55)}…` : text;
    const place = this.#bestPlace(box, pen.widthOf(words) + 12);
    if (place) this.#placed.push({ words, box, place, tone, solid });
  }

  /**
   * @param {Box} box
   * @param {number} width
   */
  #bestPlace(box, width) {
    const taken = [...this.reserved, ...this.#placed.map((tag) => tag.place)];
    /** @type {Box} */
    const room = [4, 4, this.pen.width - width - 8, this.pen.height - TAG_HEIGHT - 8];
    const free = placesAround(box, width)
      .map(([x, y]) => /** @type {Box} */ ([...nearestIn([x, y], room), width, TAG_HEIGHT]))
      .filter((place) => !taken.some((other) => boxesMeet(other, place)));
    return free.find((place) => !this.obstacles.some((other) => boxesMeet(other, place))) ?? free.at(0);
  }

  /** The lines first, so that none crosses a label. */
  draw() {
    const { pen } = this;
    for (const { box, place, tone } of this.#placed) {
      const end = nearestIn(middleOf(place), box, 6);
      pen.line([nearestIn(end, place), end], tone, { width: 1 });
      if (Math.min(box[2], box[3]) > 12) pen.circle(end, 2, tone);
    }
    for (const { words, place, tone, solid } of this.#placed) {
      pen.pill(place, solid ? tone : "panel", { fill: 1, stroke: 0 });
      pen.pill(place, tone, { stroke: 0.5, width: 1 });
      pen.text(words, [place[0] + 6, place[1] + TAG_HEIGHT / 2 + 0.5], solid ? "panel" : tone, "left", 600);
    }
  }
}
