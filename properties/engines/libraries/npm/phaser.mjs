// Phaser's Arcade physics, under Phaser's own TimeStep. Only the scene, the sprites and the groups are stand-ins,
// since the real ones need a browser.
import { commonFeatures, requireLibrary, versionOf } from "./library.mjs";
import { serve } from "./protocol.mjs";

/** @import { Body, Member, OnTouch, Scenario } from "./protocol.mjs" */

// The wall clock stands still, and we call each frame ourselves.
Object.assign(globalThis, { window: { performance: { now: () => 0 }, requestAnimationFrame: () => 0 } });
const TimeStep = requireLibrary("phaser/src/core/TimeStep");
const ArcadeWorld = requireLibrary("phaser/src/physics/arcade/World");
const ArcadeBody = requireLibrary("phaser/src/physics/arcade/Body");
const { DYNAMIC_BODY, STATIC_BODY } = requireLibrary("phaser/src/physics/arcade/const");
const scene = { sys: { scale: { width: 0, height: 0 } } };
const maxFrameMs = 1000 / new TimeStep(null, {}).minFps;

class Sprite {
  hasTransformComponent = true;
  x = 0;
  y = 0;
  displayWidth = 0;
  displayHeight = 0;
  angle = 0;
  scaleX = 1;
  scaleY = 1;
  originX = 0;
  originY = 0;
  displayOriginX = 0;
  displayOriginY = 0;
  /** @type {any} */
  body = null;

  /** @param {Body} spec */
  constructor(spec) {
    this.spec = spec;
    [this.x, this.y, this.displayWidth, this.displayHeight] = spec.box;
  }

  /** @type {(x: number, y: number) => void} */
  setPosition(x, y) {
    [this.x, this.y] = [x, y];
  }

  /** @param {{set: (x: number, y: number) => void}} corner */
  getTopLeft(corner) {
    corner.set(this.x, this.y);
  }
}

class Group {
  isParent = true;
  collisionCategory = -1; // all bits, so that only the bodies' own categories decide
  collisionMask = -1;
  /** @type {Set<Sprite>} */
  sprites = new Set();
  getLength = () => this.sprites.size;
  getChildren = () => [...this.sprites];
  contains = (/** @type {Sprite} */ sprite) => this.sprites.has(sprite);

  /** @param {number} physicsType */
  constructor(physicsType) {
    this.physicsType = physicsType;
  }

  get children() {
    return { entries: this.getChildren() };
  }
}

/**
 * A game that has been running at the rate of the first frame. For its first 120 frames, Phaser would instead count
 * no frame as longer than 1/60 s.
 * @param {number} frameMs
 */
function warmedUpClock(frameMs) {
  const clock = new TimeStep(null, {});
  clock.start(() => {});
  const steadyMs = frameMs > 0 && frameMs <= maxFrameMs ? frameMs : 1000 / clock.targetFps;
  for (let frame = 0; frame < clock.panicMax + clock.deltaSmoothingMax; frame++) runFrame(clock, steadyMs);
  return clock;
}

/**
 * Each frame starts from 0, so that its length reaches Phaser to the last bit.
 * @type {(clock: any, frameMs: number) => void}
 */
function runFrame(clock, frameMs) {
  clock.lastTime = 0;
  clock.step(frameMs);
}

class PhaserWorld {
  #solids = { dynamic: new Group(DYNAMIC_BODY), static: new Group(STATIC_BODY) };
  #sensors = { dynamic: new Group(DYNAMIC_BODY), static: new Group(STATIC_BODY) };
  /** @type {Map<string, [number, number]>} */
  #touching = new Map();
  /** @type {Map<string, [number, number]>} */
  #touchingBefore = new Map();
  /** @type {any} */
  #clock = null;
  #world;

  /**
   * @param {Scenario} scenario
   * @param {OnTouch} onTouch
   */
  constructor({ tick_hz: fps, gravity: [x, y] }, onTouch) {
    this.#world = new ArcadeWorld(scene, { fps, gravity: { x, y } });
    // A world with no dynamic body does not step, so it gets one that takes no part.
    this.#world.add(new ArcadeBody(this.#world)).enable = false;
    this.#world.on("worldstep", () => this.#reportTouches(onTouch));
    const list = this.#listTouch.bind(this);
    const movers = this.#solids.dynamic;
    // Walls come last, so that they have the last word.
    for (const solids of Object.values(this.#solids)) this.#world.addCollider(movers, solids, list);
    for (const sensors of Object.values(this.#sensors)) this.#world.addOverlap(movers, sensors, list);
  }

  /** @type {(spec: Body) => Member} */
  add(spec) {
    const group = (spec.sensor ? this.#sensors : this.#solids)[spec.kind];
    const sprite = new Sprite(spec);
    const { body } = this.#world.enableBody(sprite, group.physicsType);
    body.mass = spec.mass;
    body.collisionCategory = spec.layer;
    body.collisionMask = spec.mask;
    group.sprites.add(sprite);
    return {
      centre: () => [body.x + body.width / 2, body.y + body.height / 2],
      setCentre: ([x, y]) => {
        const velocity = body.velocity.clone();
        body.reset(x - body.width / 2, y - body.height / 2);
        body.velocity.copy(velocity);
      },
      velocity: () => [body.velocity.x, body.velocity.y],
      setVelocity: ([x, y]) => body.setVelocity(x, y),
      remove: () => {
        group.sprites.delete(sprite);
        this.#world.disableBody(body);
      },
    };
  }

  step() {
    this.#world.singleStep();
  }

  /** @type {(frameMs: number, endTick: () => void) => void} */
  frame(frameMs, endTick) {
    this.#clock ??= warmedUpClock(frameMs);
    /** @type {(timeMs: number, smoothedMs: number) => void} */
    this.#clock.callback = (timeMs, smoothedMs) => {
      this.#world.update(timeMs, smoothedMs);
      this.#world.postUpdate();
    };
    this.#world.on("worldstep", endTick);
    runFrame(this.#clock, frameMs);
    this.#world.off("worldstep", endTick);
  }

  /** @type {(a: Sprite, b: Sprite) => void} */
  #listTouch(a, b) {
    const [low, high] = [Math.min(a.spec.id, b.spec.id), Math.max(a.spec.id, b.spec.id)];
    this.#touching.set(`${low} ${high}`, [low, high]);
  }

  /** @param {OnTouch} onTouch */
  #reportTouches(onTouch) {
    for (const [key, [a, b]] of this.#touchingBefore) if (!this.#touching.has(key)) onTouch(a, b, false);
    for (const [key, [a, b]] of this.#touching) if (!this.#touchingBefore.has(key)) onTouch(a, b, true);
    [this.#touchingBefore, this.#touching] = [this.#touching, new Map()];
  }
}

await serve(
  {
    name: "phaser",
    version: versionOf("phaser"),
    features: [...commonFeatures, "loop"], // its friction is not Coulomb's, so it does not name `materials`
    limits: { max_speed: 10000, min_size: 1, max_coordinate: 1e6 }, // a body's default maxVelocity
    fixed: { max_frame_ms: maxFrameMs },
    clock: "smoothed",
  },
  (scenario, onTouch) => new PhaserWorld(scenario, onTouch),
);
