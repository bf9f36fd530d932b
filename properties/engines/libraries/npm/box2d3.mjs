// Box2D 3, with the four substeps that its manual advises.
import { centreOf, commonFeatures, floatLimits, importLibrary, isBullet } from "./library.mjs";
import { pixelsPerMetre, sizeOf, toMetres, toPixels, versionOf } from "./library.mjs";
import { serve } from "./protocol.mjs";

/** @import { Body, Member, OnTouch, Scenario, Vec2 } from "./protocol.mjs" */

const library = "box2d3-wasm";
const b2 = await (await importLibrary(library)).default({ pthreadCount: 0 });
const substeps = 4;
const scratchVector = new b2.b2Vec2(0, 0);

/**
 * A struct that a call returns lives on the WebAssembly heap until it is deleted.
 * @template Result
 * @param {any} struct
 * @param {(struct: any) => Result} use
 */
function using(struct, use) {
  try {
    return use(struct);
  } finally {
    struct.delete?.();
  }
}

/** @param {Vec2} pixels */
function toB2(pixels) {
  [scratchVector.x, scratchVector.y] = toMetres(pixels);
  return scratchVector;
}

/** @type {(returned: unknown) => Vec2} */
const fromB2 = (returned) => using(returned, ({ x, y }) => toPixels(x, y));

/** @type {(worldId: unknown, body: Body) => unknown} */
const createBody = (worldId, body) =>
  using(b2.b2DefaultBodyDef(), (definition) => {
    definition.type = body.kind === "static" ? b2.b2BodyType.b2_staticBody : b2.b2BodyType.b2_dynamicBody;
    definition.position = toB2(centreOf(body));
    definition.linearDamping = body.drag;
    definition.motionLocks.angularZ = true;
    return b2.b2CreateBody(worldId, definition);
  });

/** @type {(bodyId: unknown, body: Body) => ShapeId} */
const createShape = (bodyId, body) =>
  using(b2.b2DefaultShapeDef(), (definition) => {
    const [width, height] = toMetres(sizeOf(body));
    definition.density = body.mass / (width * height);
    definition.material.friction = body.friction;
    definition.material.restitution = body.restitution;
    definition.filter.categoryBits = body.layer;
    definition.filter.maskBits = body.mask;
    definition.isSensor = body.sensor;
    definition.enableSensorEvents = true;
    definition.enableContactEvents = true;
    return using(b2.b2MakeBox(width / 2, height / 2), (box) => b2.b2CreatePolygonShape(bodyId, definition, box));
  });

/** @typedef {{index1: number, generation: number}} ShapeId */

/** @type {(shape: ShapeId) => number} */
const keyOf = (shape) => shape.index1 * 0x10000 + shape.generation;

class Box2dWorld {
  /** @type {Map<number, number>} */
  #idsByShape = new Map();
  #worldId;
  #stepS;
  #onTouch;

  /**
   * @param {Scenario} scenario
   * @param {OnTouch} onTouch
   */
  constructor(scenario, onTouch) {
    this.#worldId = using(b2.b2DefaultWorldDef(), (definition) => {
      definition.gravity = toB2(scenario.gravity);
      definition.enableSleep = false;
      return b2.b2CreateWorld(definition);
    });
    this.#stepS = 1 / scenario.tick_hz;
    this.#onTouch = onTouch;
  }

  /** @type {(body: Body) => Member} */
  add(body) {
    const bodyId = createBody(this.#worldId, body);
    this.#idsByShape.set(keyOf(createShape(bodyId, body)), body.id);
    return {
      centre: () => fromB2(b2.b2Body_GetPosition(bodyId)),
      setCentre: (centre) => b2.b2Body_SetTransform(bodyId, toB2(centre), b2.b2Rot_identity),
      velocity: () => fromB2(b2.b2Body_GetLinearVelocity(bodyId)),
      setVelocity: (velocity) => {
        b2.b2Body_SetLinearVelocity(bodyId, toB2(velocity));
        b2.b2Body_SetBullet(bodyId, isBullet(body, velocity, this.#stepS));
      },
      remove: () => b2.b2DestroyBody(bodyId),
    };
  }

  step() {
    b2.b2World_Step(this.#worldId, this.#stepS, substeps);
    using(b2.b2World_GetContactEvents(this.#worldId), (events) => {
      for (let i = 0; i < events.beginCount; i++) {
        using(events.GetBeginEvent(i), (event) => this.#report(event.shapeIdA, event.shapeIdB, true));
      }
    });
    using(b2.b2World_GetSensorEvents(this.#worldId), (events) => {
      for (let i = 0; i < events.beginCount; i++) this.#reportSensing(events.GetBeginEvent(i), true);
      for (let i = 0; i < events.endCount; i++) this.#reportSensing(events.GetEndEvent(i), false);
    });
  }

  free() {
    b2.b2DestroyWorld(this.#worldId);
  }

  /** @type {(returned: unknown, began: boolean) => void} */
  #reportSensing(returned, began) {
    using(returned, (event) => this.#report(event.sensorShapeId, event.visitorShapeId, began));
  }

  /** @type {(a: ShapeId, b: ShapeId, began: boolean) => void} */
  #report(a, b, began) {
    this.#onTouch(this.#idsByShape.get(keyOf(a)) ?? 0, this.#idsByShape.get(keyOf(b)) ?? 0, began);
  }
}

const maxSpeedMetresPerS = using(b2.b2DefaultWorldDef(), (definition) => definition.maximumLinearSpeed);

await serve(
  {
    name: "box2d3",
    version: `${versionOf(library)} of ${library} (WebAssembly)`,
    features: [...commonFeatures, "materials"],
    tolerance: 1.5, // its contacts are soft
    limits: { ...floatLimits, max_speed: maxSpeedMetresPerS * pixelsPerMetre },
  },
  (scenario, onTouch) => new Box2dWorld(scenario, onTouch),
);
