// Rapier 2D, with its default solver settings.
import { centreOf, commonFeatures, floatLimits, importLibrary, isBullet, layersMeet } from "./library.mjs";
import { pixelsPerMetre, sizeOf, toMetres, toPixels, versionOf } from "./library.mjs";
import { serve } from "./protocol.mjs";

/** @import { Body, Member, OnTouch, Scenario, Vec2 } from "./protocol.mjs" */

const library = "@dimforge/rapier2d-compat";
const rapier = (await importLibrary(library)).default;
await rapier.init();

/** @param {Vec2} pixels */
function toRapier(pixels) {
  const [x, y] = toMetres(pixels);
  return { x, y };
}

/** @type {(metres: {x: number, y: number}) => Vec2} */
const fromRapier = ({ x, y }) => toPixels(x, y);

/** @param {Body} body */
function describeBody(body) {
  return (body.kind === "static" ? rapier.RigidBodyDesc.fixed() : rapier.RigidBodyDesc.dynamic())
    .setTranslation(...toMetres(centreOf(body)))
    .lockRotations()
    .setCanSleep(false)
    .setLinearDamping(body.drag);
}

/**
 * Rapier's own groups have 16 layers, and a scenario has 32, so a body that uses them asks for the hooks.
 * @param {Body} body
 */
function describeCollider(body) {
  const [width, height] = toMetres(sizeOf(body));
  const hooks = rapier.ActiveHooks.FILTER_CONTACT_PAIRS | rapier.ActiveHooks.FILTER_INTERSECTION_PAIRS;
  return rapier.ColliderDesc.cuboid(width / 2, height / 2)
    .setMass(body.mass)
    .setFriction(body.friction)
    .setRestitution(body.restitution)
    .setSensor(body.sensor)
    .setActiveHooks(body.layer === 1 && body.mask === 0xffffffff ? 0 : hooks)
    .setActiveEvents(rapier.ActiveEvents.COLLISION_EVENTS);
}

class RapierWorld {
  /** @type {Map<number, Body>} */
  #byCollider = new Map();
  #queue = new rapier.EventQueue(true);
  /** @type {(a: number, b: number) => boolean} */
  #meet = (a, b) => layersMeet(this.#bodyOf(a), this.#bodyOf(b));
  /** @type {Record<string, (a: number, b: number) => unknown>} */
  #hooks = {
    filterContactPair: (a, b) => (this.#meet(a, b) ? rapier.SolverFlags.COMPUTE_IMPULSE : null),
    filterIntersectionPair: this.#meet,
  };
  #world;
  #onTouch;

  /**
   * @param {Scenario} scenario
   * @param {OnTouch} onTouch
   */
  constructor(scenario, onTouch) {
    this.#world = new rapier.World(toRapier(scenario.gravity));
    this.#world.timestep = 1 / scenario.tick_hz;
    this.#onTouch = onTouch;
  }

  /** @type {(body: Body) => Member} */
  add(body) {
    const { handle } = this.#world.createRigidBody(describeBody(body));
    // A restored world has new objects behind the same handles.
    const rigid = () => this.#world.getRigidBody(handle);
    this.#byCollider.set(this.#world.createCollider(describeCollider(body), rigid()).handle, body);
    return {
      centre: () => fromRapier(rigid().translation()),
      setCentre: (centre) => rigid().setTranslation(toRapier(centre), true),
      velocity: () => fromRapier(rigid().linvel()),
      setVelocity: (velocity) => {
        rigid().setLinvel(toRapier(velocity), true);
        rigid().enableCcd(isBullet(body, velocity, this.#world.timestep));
      },
      remove: () => this.#world.removeRigidBody(rigid()),
    };
  }

  step() {
    this.#world.step(this.#queue, this.#hooks);
    /** @type {OnTouch} */
    const report = (a, b, began) => this.#onTouch(this.#bodyOf(a).id, this.#bodyOf(b).id, began);
    this.#queue.drainCollisionEvents(report);
  }

  save() {
    const [snapshot, byCollider] = [this.#world.takeSnapshot(), new Map(this.#byCollider)];
    return () => {
      this.#world.free();
      this.#world = rapier.World.restoreSnapshot(snapshot);
      this.#byCollider = new Map(byCollider);
    };
  }

  free() {
    this.#queue.free();
    this.#world.free();
  }

  /** @param {number} collider */
  #bodyOf(collider) {
    return /** @type {Body} */ (this.#byCollider.get(collider));
  }
}

await serve(
  {
    name: "rapier",
    version: `${versionOf(library)} (WebAssembly)`,
    features: [...commonFeatures, "materials", "rollback"],
    tolerance: 1,
    limits: { ...floatLimits, max_speed: 400 * pixelsPerMetre }, // it clamps silently
  },
  (scenario, onTouch) => new RapierWorld(scenario, onTouch),
);
