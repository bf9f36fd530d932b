// Havok, as Babylon.js ships it, held to a plane. It always sweeps, so it has no continuous mode.
import { centreOf, commonFeatures, depthOf, floatLimits, importLibrary, readFromPackage } from "./library.mjs";
import { pixelsPerMetre, sizeOf, toMetres, toPixels, versionOf } from "./library.mjs";
import { serve } from "./protocol.mjs";

/** @import { Body, Member, OnTouch, Scenario, Vec2 } from "./protocol.mjs" */

const library = "@babylonjs/havok";
const wasmBinary = readFromPackage(library, "lib/esm/HavokPhysics.wasm");
const havok = await (await importLibrary(library)).default({ wasmBinary });
const origin = [0, 0, 0];
const unrotated = [0, 0, 0, 1];

/**
 * Havok returns its errors, alone or ahead of the value.
 * @param {string} name
 * @param {...unknown} parameters
 */
function call(name, ...parameters) {
  const returned = havok[`HP_${name}`](...parameters);
  const [result, value] = Array.isArray(returned) ? returned : [returned];
  if (result !== havok.Result.RESULT_OK) throw new Error(`HP_${name} failed with result ${result.value}`);
  return value;
}

/** @type {(pixels: Vec2) => number[]} */
const toHavok = (pixels) => [...toMetres(pixels), 0];

/** @type {(metres: number[]) => Vec2} */
const fromHavok = ([x, y]) => toPixels(x, y);

/** @param {Body} body */
function createShape(body) {
  const shape = call("Shape_CreateBox", origin, unrotated, [...toMetres(sizeOf(body)), depthOf(body)]);
  const { GEOMETRIC_MEAN, MAXIMUM } = havok.MaterialCombine;
  call("Shape_SetMaterial", shape, [body.friction, body.friction, body.restitution, GEOMETRIC_MEAN, MAXIMUM]);
  call("Shape_SetFilterInfo", shape, [body.layer, body.mask]);
  call("Shape_SetTrigger", shape, body.sensor);
  return shape;
}

/**
 * @param {Body} body
 * @param {unknown} shape
 */
function createBody(body, shape) {
  const handle = call("Body_Create");
  call("Body_SetShape", handle, shape);
  call("Body_SetQTransform", handle, [toHavok(centreOf(body)), unrotated]);
  call("Body_SetMotionType", handle, body.kind === "static" ? havok.MotionType.STATIC : havok.MotionType.DYNAMIC);
  call("Body_SetEventMask", handle, havok.EventType.COLLISION_STARTED.value);
  if (body.kind === "static") return handle;
  call("Body_SetMassProperties", handle, [origin, body.mass, [0, 0, 0], unrotated]); // zero inertia locks rotation
  call("Body_SetLinearDamping", handle, body.drag);
  return handle;
}

class HavokWorld {
  /** @type {Map<bigint, {id: number, remove: () => void}>} */
  #byHandle = new Map();
  #world = call("World_Create");
  #stepS;
  #onTouch;

  /**
   * @param {Scenario} scenario
   * @param {OnTouch} onTouch
   */
  constructor(scenario, onTouch) {
    this.#stepS = 1 / scenario.tick_hz;
    this.#onTouch = onTouch;
    call("World_SetGravity", this.#world, toHavok(scenario.gravity));
    call("World_SetIdealStepTime", this.#world, this.#stepS);
  }

  /** @type {(body: Body) => Member} */
  add(body) {
    const shape = createShape(body);
    const handle = createBody(body, shape);
    call("World_AddBody", this.#world, handle, false);
    if (body.kind !== "static") call("Body_SetActivationControl", handle, havok.ActivationControl.ALWAYS_ACTIVE);
    const remove = () => {
      this.#byHandle.delete(handle[0]);
      call("World_RemoveBody", this.#world, handle);
      call("Body_Release", handle);
      call("Shape_Release", shape);
    };
    this.#byHandle.set(handle[0], { id: body.id, remove });
    return {
      centre: () => fromHavok(call("Body_GetQTransform", handle)[0]),
      setCentre: (centre) => call("Body_SetQTransform", handle, [toHavok(centre), unrotated]),
      velocity: () => fromHavok(call("Body_GetLinearVelocity", handle)),
      setVelocity: (velocity) => call("Body_SetLinearVelocity", handle, toHavok(velocity)),
      remove,
    };
  }

  step() {
    call("World_Step", this.#world, this.#stepS);
    this.#reportContacts();
    this.#reportTriggers();
  }

  // There is an event for each point of a contact. To have none counts as an error, so that result is not checked.
  #reportContacts() {
    const reported = new Set();
    for (let [, event] = havok.HP_World_GetCollisionEvents(this.#world); event; ) {
      const [type, [a], [b]] = call("Event_AsCollision", event);
      const pair = `${a} ${b}`;
      if (type === havok.EventType.COLLISION_STARTED && !reported.has(pair)) this.#report(a, b, true);
      reported.add(pair);
      event = havok.HP_World_GetNextCollisionEvent(Number(this.#world[0]), event);
    }
  }

  // The bindings have no names for the types of these events, so the type is read from the event's first word.
  #reportTriggers() {
    const entered = 8;
    for (let [, event] = havok.HP_World_GetTriggerEvents(this.#world); event; ) {
      const [, a, , b] = call("Event_AsTrigger", event);
      this.#report(a, b, havok.HEAPU32[event / 4] === entered);
      event = havok.HP_World_GetNextTriggerEvent(this.#world, event);
    }
  }

  free() {
    for (const { remove } of this.#byHandle.values()) remove();
    call("World_Release", this.#world);
  }

  /** @type {(a: [bigint], b: [bigint], began: boolean) => void} */
  #report([a], [b], began) {
    this.#onTouch(this.#byHandle.get(a)?.id ?? 0, this.#byHandle.get(b)?.id ?? 0, began);
  }
}

await serve(
  {
    name: "havok",
    version: `${versionOf(library)} (WebAssembly)`,
    features: [...commonFeatures, "materials"],
    tolerance: 1,
    // It clamps at 200 m/s, and brakes a body under 0.1 m/s to a stop.
    limits: { ...floatLimits, max_speed: 200 * pixelsPerMetre, min_speed: 0.1 * pixelsPerMetre },
    fixed: { tick_hz: 60 }, // its sweeps do not hold over very long steps
  },
  (scenario, onTouch) => new HavokWorld(scenario, onTouch),
);
