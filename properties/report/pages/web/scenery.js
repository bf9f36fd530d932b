// The walls that never change. They are written straight into pixels, since a canvas is too slow to be asked for each
// tile of a large level, and kept until the camera moves.

/** @import { Camera } from "./camera.js" */
/** @import { Pen, Tone } from "./pen.js" */
/** @import { Body } from "./types.js" */

/**
 * A colour as one pixel of an image.
 * @param {Pen} pen
 * @param {Tone} tone
 * @param {number} [opacity]
 */
function pixelOf(pen, tone, opacity = 255) {
  const channels = [1, 3, 5].map((at) => parseInt(pen.colour(tone).slice(at, at + 2), 16));
  return new Uint32Array(Uint8Array.of(...channels, opacity).buffer)[0];
}

class Pixels {
  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    this.image = new ImageData(width, height);
    this.values = new Uint32Array(this.image.data.buffer);
    this.width = width;
    this.height = height;
  }

  /**
   * @param {number} left
   * @param {number} top
   * @param {number} right
   * @param {number} bottom
   * @param {number} pixel
   */
  fill(left, top, right, bottom, pixel) {
    const { values, width } = this;
    const from = Math.min(Math.max(left, 0), width) | 0;
    const to = Math.min(Math.max(right, 0), width) | 0;
    const end = Math.min(bottom, this.height);
    for (let y = Math.max(top, 0); y < end; ++y) {
      if (to - from > 24) values.fill(pixel, y * width + from, y * width + to);
      else for (let x = from; x < to; ++x) values[y * width + x] = pixel;
    }
  }
}

export class Scenery {
  #layer = document.createElement("canvas");
  #drawnFor = "";
  /** @type {Pixels | undefined} */
  #pixels;

  /** @param {Body[]} walls */
  constructor(walls) {
    this.walls = walls;
  }

  /**
   * @param {Pen} pen
   * @param {Camera} camera
   */
  draw(pen, camera) {
    const { width, height } = pen.canvas;
    if (this.walls.length === 0 || width === 0 || height === 0) return;
    const wanted = [camera.centre, camera.scale, width, height, pen.colour("wall")].join();
    if (wanted !== this.#drawnFor) {
      if (this.#pixels?.width !== width || this.#pixels.height !== height) {
        this.#pixels = new Pixels(width, height);
        [this.#layer.width, this.#layer.height] = [width, height];
      }
      this.#paint(this.#pixels, pen, camera);
      this.#layer.getContext("2d")?.putImageData(this.#pixels.image, 0, 0);
      this.#drawnFor = wanted;
    }
    pen.context.drawImage(this.#layer, 0, 0, pen.width, pen.height);
  }

  /**
   * @param {Pixels} pixels
   * @param {Pen} pen
   * @param {Camera} camera
   */
  #paint(pixels, pen, camera) {
    const [edge, solid, hollow] = [pixelOf(pen, "edge"), pixelOf(pen, "wall"), pixelOf(pen, "wall", 90)];
    const scale = camera.scale * devicePixelRatio;
    const [x, y] = [pixels.width / 2 - camera.centre[0] * scale, pixels.height / 2 - camera.centre[1] * scale];
    const thinnest = Math.round(2 * devicePixelRatio);
    pixels.values.fill(0);
    for (const { box, one_way: oneWay } of this.walls) {
      // A thin wall is thickened, but small tiles are not, or they would close the gaps between them.
      const least = Math.max(box[2], box[3]) * scale > 2 * thinnest ? thinnest : 1;
      const left = Math.round(box[0] * scale + x);
      const top = Math.round(box[1] * scale + y);
      const right = Math.max(Math.round((box[0] + box[2]) * scale + x), left + least);
      const bottom = Math.max(Math.round((box[1] + box[3]) * scale + y), top + least);
      if (right < 0 || bottom < 0 || left > pixels.width || top > pixels.height) continue;
      if (oneWay) {
        pixels.fill(left, top, right, bottom, hollow);
        pixels.fill(left, top, right, top + least, edge);
        continue;
      }
      pixels.fill(left, top, right, bottom, edge);
      if (Math.min(box[2], box[3]) * scale > 3 * thinnest) pixels.fill(left + 1, top + 1, right - 1, bottom - 1, solid);
    }
  }
}
