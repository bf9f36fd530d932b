// A camera, and when to draw what it sees.

import { Camera } from "./camera.js";
/** @import { Size } from "./camera.js" */
/** @import { Box } from "./types.js" */

export class Viewport {
  camera = new Camera();
  /** @type {Box | undefined} what to keep in the picture as its size changes, until the user moves the camera */
  #framed;
  #waiting = false;

  /** Brings the page up to date. A subclass overrides it. */
  paint() {}

  /** However often it is called, the page is drawn once before the browser next shows it. */
  refresh() {
    if (this.#waiting) return;
    this.#waiting = true;
    requestAnimationFrame(() => {
      this.#waiting = false;
      this.paint();
    });
  }

  /** @param {Iterable<HTMLCanvasElement>} canvases */
  repaintWhenChanged(canvases) {
    const resizing = new ResizeObserver(() => this.refresh());
    for (const canvas of canvases) resizing.observe(canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.refresh());
  }

  /** @param {Box} area */
  show(area) {
    this.#framed = area;
    this.refresh();
  }

  /** @param {(camera: Camera) => void} move */
  moveCamera(move) {
    move(this.camera);
    this.#framed = undefined;
    this.refresh();
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Size} [margin]
   */
  aimAt({ clientWidth: width, clientHeight: height }, margin) {
    if (this.#framed) this.camera.frame(this.#framed, { width, height }, margin);
  }
}
