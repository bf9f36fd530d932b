// Matter.js, under its own Runner.
import { centreOf, commonFeatures, requireLibrary, sizeOf } from "./library.mjs";
import { serve } from "./protocol.mjs";

/** @import { Body, Member, OnTouch, Scenario, Vec2 } from "./protocol.mjs" */

const matter = requireLibrary("matter-js");
// The runner cuts a frame short by the wall clock, which no scenario could repeat.
matter.Common.now = () => 0;
const defaults = matter.Runner.create();
// Its velocities are in pixels for each step of this rate.
const tickHz = 60;

/** @param {Body} body */
function createBody(body) {
  const created = matter.Bodies.rectangle(...centreOf(body), ...sizeOf(body), {
    isStatic: body.kind === "static",
    isSensor: body.sensor,
    collisionFilter: { category: body.layer, mask: body.mask, group: 0 },
    plugin: { id: body.id },
  });
  // Being made static resets a body's material, and a new mass resets its inertia.
  created.friction = body.friction;
  created.restitution = body.restitution;
  created.frictionAir = 1 - Math.exp(-body.drag / tickHz);
  if (created.isStatic) return created;
  matter.Body.setMass(created, body.mass);
  matter.Body.setInertia(created, Infinity);
  return created;
}

class MatterWorld {
  // As Runner.run starts it, but for the first frame, whose length it would have to guess.
  #runner = matter.Runner.create({ timeBuffer: defaults.delta, timeLastTick: 1024 });
  #engine;

  /**
   * @param {Scenario} scenario
   * @param {OnTouch} onTouch
   */
  constructor({ gravity: [x, y] }, onTouch) {
    this.#engine = matter.Engine.create({ gravity: { x, y, scale: 1e-6 } }); // px/ms^2
    for (const name of ["collisionStart", "collisionEnd"]) {
      matter.Events.on(this.#engine, name, (/** @type {{pairs: any[]}} */ { pairs }) => {
        for (const { bodyA, bodyB } of pairs) onTouch(bodyA.plugin.id, bodyB.plugin.id, name === "collisionStart");
      });
    }
  }

  /** @type {(body: Body) => Member} */
  add(body) {
    const created = createBody(body);
    matter.Composite.add(this.#engine.world, created);
    return {
      centre: () => [created.position.x, created.position.y],
      setCentre: ([x, y]) => matter.Body.setPosition(created, { x, y }),
      velocity: () => [created.velocity.x * tickHz, created.velocity.y * tickHz],
      setVelocity: ([x, y]) => matter.Body.setVelocity(created, { x: x / tickHz, y: y / tickHz }),
      remove: () => matter.Composite.remove(this.#engine.world, created),
    };
  }

  step() {
    matter.Engine.update(this.#engine, defaults.delta);
  }

  /** @type {(frameMs: number, endTick: () => void) => void} */
  frame(frameMs, endTick) {
    matter.Events.on(this.#runner, "afterUpdate", endTick);
    // A browser's frame times never go back.
    matter.Runner.tick(this.#runner, this.#engine, this.#runner.timeLastTick + Math.max(frameMs, 0));
    matter.Events.off(this.#runner, "afterUpdate", endTick);
  }
}

await serve(
  {
    name: "matter",
    version: matter.version,
    features: [...commonFeatures, "materials", "loop"],
    tolerance: 2, // its contacts are soft
    limits: { min_size: 4, max_coordinate: 1e6 },
    fixed: { tick_hz: tickHz, max_frame_ms: defaults.maxFrameTime },
    clock: "smoothed",
  },
  (scenario, onTouch) => new MatterWorld(scenario, onTouch),
);
