// Lets tickcheck play a JavaScript game: tickcheck play --game-cmd 'node tickcheck_game.mjs'
// Units are pixels, y points down, and a box is [left, top, width, height].
import { serve } from "./tickcheck_kit.mjs"; // first, so that nothing else prints into the protocol

// ---- YOUR GAME: import your own in place of this one. Its key opens the door to the exit. ----

const WALLS = [
  [0, 164, 320, 16],
  [0, 0, 320, 16],
  [0, 16, 16, 148],
  [304, 16, 16, 148],
  [96, 128, 48, 8],
];
const DOOR = [240, 16, 8, 148];
const KEY = [116, 112, 8, 8];

/** @type {(a: number[], b: number[]) => boolean} */
const overlap = (a, b) => a[0] < b[0] + b[2] && b[0] < a[0] + a[2] && a[1] < b[1] + b[3] && b[1] < a[1] + a[3];

class Game {
  player = [32, 152, 8, 12];
  walls = [...WALLS, DOOR];
  fallSpeed = 0;
  hasKey = false;

  /** @param {Set<string>} buttons */
  update(buttons) {
    if (buttons.has("jump") && this.isBlocked(0, 1)) this.fallSpeed = -7.5;
    this.fallSpeed += 0.5;
    this.move(Number(buttons.has("right")) - Number(buttons.has("left")), 0, 2);
    if (!this.move(0, Math.sign(this.fallSpeed), Math.floor(Math.abs(this.fallSpeed)))) this.fallSpeed = 0;
    if (overlap(this.player, KEY)) [this.hasKey, this.walls] = [true, WALLS];
  }

  /** @type {(x: number, y: number) => boolean} */
  isBlocked(x, y) {
    const [left, top, width, height] = this.player;
    return this.walls.some((wall) => overlap(wall, [left + x, top + y, width, height]));
  }

  /**
   * A pixel at a time, so that no wall is skipped. False if one is in the way.
   * @type {(x: number, y: number, pixels: number) => boolean}
   */
  move(x, y, pixels) {
    for (let moved = 0; moved < pixels; moved++) {
      if (this.isBlocked(x, y)) return false;
      this.player[0] += x;
      this.player[1] += y;
    }
    return true;
  }
}

// ---- THE THREE FUNCTIONS ----

await serve({
  name: "my-game",
  buttons: ["left", "right", "jump"],
  levels: ["room"],

  start: () => new Game(), // a new one each time: nothing may be left of the last play

  tick(game, buttons) {
    const hadKey = game.hasKey;
    game.update(buttons);
    return {
      bodies: [{ id: 1, box: game.player }],
      state: { key: game.hasKey },
      solids_changed: game.hasKey !== hadKey,
      reached: game.player[0] > 280 && "exit",
    };
  },

  solids: (game) => game.walls.map((box) => ({ box })),
});
