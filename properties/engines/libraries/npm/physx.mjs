// PhysX 5, held to a plane, with its default solver settings.
import { centreOf, commonFeatures, depthOf, floatLimits, importLibrary, options } from "./library.mjs";
import { readFromPackage, sizeOf, toMetres, toPixels } from "./library.mjs";
import { serve } from "./protocol.mjs";

/** @import { Body, Member, OnTouch, Scenario, Vec2 } from "./protocol.mjs" */

// The package is built for the web alone, and refuses to start if it sees Node.
async function loadAsInBrowser() {
  const library = "physx-js-webidl";
  const wasmBinary = readFromPackage(library, "physx-js-webidl.wasm");
  const start = (await importLibrary(`${library}/physx-js-webidl.mjs`)).default;
  const nodeProcess = process;
  Object.assign(globalThis, { process: undefined, window: {} });
  try {
    return await start({ wasmBinary });
  } finally {
    Object.assign(globalThis, { process: nodeProcess, window: undefined });
  }
}

const px = await loadAsInBrowser();
const swept = options.continuous === "on";
const scale = new px.PxTolerancesScale();
const allocator = new px.PxDefaultAllocator();
const foundation = px.CreateFoundation(px.PHYSICS_VERSION, allocator, new px.PxDefaultErrorCallback());
const physics = px.CreatePhysics(px.PHYSICS_VERSION, foundation, scale);
const dispatcher = px.DefaultCpuDispatcherCreate(0);
const arrays = px.NativeArrayHelpers.prototype;
const scratchVector = new px.PxVec3(0, 0, 0);
const scratchPose = new px.PxTransform(px.PxIDENTITYEnum.PxIdentity);
const solidFlags = new px.PxShapeFlags(px.PxShapeFlagEnum.eSIMULATION_SHAPE);
const triggerFlags = new px.PxShapeFlags(px.PxShapeFlagEnum.eTRIGGER_SHAPE);
const { eLOCK_LINEAR_Z, eLOCK_ANGULAR_X, eLOCK_ANGULAR_Y, eLOCK_ANGULAR_Z } = px.PxRigidDynamicLockFlagEnum;
const planeLock = new px.PxRigidDynamicLockFlags(eLOCK_LINEAR_Z | eLOCK_ANGULAR_X | eLOCK_ANGULAR_Y | eLOCK_ANGULAR_Z);

// The filter data of a shape are its layer, its mask, and whether it is a sensor.
const filter = new px.PassThroughFilterShaderImpl();
/** @type {(...words: number[]) => number} */
filter.filterShader = (_attributesA, layerA, maskA, sensorA, _spareA, _attributesB, layerB, maskB, sensorB) => {
  const { eTRIGGER_DEFAULT, eCONTACT_DEFAULT, eNOTIFY_TOUCH_FOUND, eDETECT_CCD_CONTACT } = px.PxPairFlagEnum;
  const contact = eCONTACT_DEFAULT | eNOTIFY_TOUCH_FOUND | (swept ? eDETECT_CCD_CONTACT : 0);
  filter.outputPairFlags = sensorA || sensorB ? eTRIGGER_DEFAULT : contact;
  const meet = (layerA & maskB) !== 0 && (layerB & maskA) !== 0 && !(sensorA && sensorB);
  return meet ? px.PxFilterFlagEnum.eDEFAULT : px.PxFilterFlagEnum.eSUPPRESS;
};

/** @param {Vec2} pixels */
function toPx(pixels) {
  [scratchVector.x, scratchVector.y] = toMetres(pixels);
  return scratchVector;
}

/** @param {Vec2} centre */
function poseAt(centre) {
  scratchPose.p = toPx(centre);
  return scratchPose;
}

/** @type {(metres: {x: number, y: number}) => Vec2} */
const fromPx = ({ x, y }) => toPixels(x, y);

/** @type {(actor: any, body: Body) => void} */
function attachShape(actor, body) {
  const [width, height] = toMetres(sizeOf(body));
  const geometry = new px.PxBoxGeometry(width / 2, height / 2, depthOf(body) / 2);
  const filterData = new px.PxFilterData(body.layer, body.mask, Number(body.sensor), 0);
  const material = physics.createMaterial(body.friction, body.friction, body.restitution);
  const shape = physics.createShape(geometry, material, true, body.sensor ? triggerFlags : solidFlags);
  shape.setSimulationFilterData(filterData);
  actor.attachShape(shape);
  for (const shared of [shape, material]) shared.release();
  for (const copied of [geometry, filterData]) px.destroy(copied);
}

/** @param {Body} body */
function createActor(body) {
  if (body.kind === "static") return physics.createRigidStatic(poseAt(centreOf(body)));
  const actor = physics.createRigidDynamic(poseAt(centreOf(body)));
  actor.setMass(body.mass);
  actor.setMassSpaceInertiaTensor(toPx([0, 0])); // zero stands for infinite, which the solver needs besides the lock
  actor.setRigidDynamicLockFlags(planeLock);
  actor.setLinearDamping(body.drag);
  actor.setSleepThreshold(0);
  actor.setRigidBodyFlag(px.PxRigidBodyFlagEnum.eENABLE_CCD, swept && !body.sensor);
  return actor;
}

/** @param {(a: unknown, b: unknown, began: boolean) => void} report Takes two actors. */
function createListener(report) {
  const listener = new px.PxSimulationEventCallbackImpl();
  listener.onWake = listener.onSleep = listener.onConstraintBreak = () => {};
  listener.onContact = (/** @type {number} */ address) => {
    const header = px.wrapPointer(address, px.PxContactPairHeader);
    report(header.get_actors(0), header.get_actors(1), true);
  };
  /** @type {(pairs: number, count: number) => void} */
  listener.onTrigger = (pairs, count) => {
    for (let i = 0; i < count; i++) {
      const pair = arrays.getTriggerPairAt(pairs, i);
      report(pair.triggerActor, pair.otherActor, pair.status === px.PxPairFlagEnum.eNOTIFY_TOUCH_FOUND);
    }
  };
  return listener;
}

class PhysxWorld {
  /** @type {Map<number, {id: number, actor: any}>} */
  #byAddress = new Map();
  #listener;
  #scene;
  #stepS;

  /**
   * @param {Scenario} scenario
   * @param {OnTouch} onTouch
   */
  constructor(scenario, onTouch) {
    /** @type {(actor: unknown) => number} */
    const idOf = (actor) => this.#byAddress.get(px.getPointer(actor))?.id ?? 0;
    this.#listener = createListener((a, b, began) => onTouch(idOf(a), idOf(b), began));
    const description = new px.PxSceneDesc(scale);
    description.gravity = toPx(scenario.gravity);
    description.cpuDispatcher = dispatcher;
    description.simulationEventCallback = this.#listener;
    px.setupPassThroughFilterShader(description, filter);
    if (swept) description.flags.raise(px.PxSceneFlagEnum.eENABLE_CCD);
    this.#scene = physics.createScene(description);
    px.destroy(description);
    this.#stepS = 1 / scenario.tick_hz;
  }

  /** @type {(body: Body) => Member} */
  add(body) {
    const actor = createActor(body);
    attachShape(actor, body);
    this.#scene.addActor(actor);
    this.#byAddress.set(px.getPointer(actor), { id: body.id, actor });
    return {
      centre: () => fromPx(actor.getGlobalPose().p),
      setCentre: (centre) => actor.setGlobalPose(poseAt(centre)),
      velocity: () => fromPx(actor.getLinearVelocity()),
      setVelocity: (velocity) => actor.setLinearVelocity(toPx(velocity)),
      remove: () => this.#scene.removeActor(actor),
    };
  }

  step() {
    this.#scene.simulate(this.#stepS);
    this.#scene.fetchResults(true);
  }

  // Actors are released only now, so that no late event names a new one at an old address.
  free() {
    for (const { actor } of this.#byAddress.values()) actor.release();
    this.#scene.release();
    px.destroy(this.#listener);
  }
}

await serve(
  {
    name: "physx",
    version: `${[24, 16, 8].map((shift) => (px.PHYSICS_VERSION >> shift) & 0xff).join(".")} (WebAssembly)`,
    features: [...commonFeatures, "materials"],
    tolerance: 1.28, // two contact offsets, 0.04 m
    limits: floatLimits,
  },
  (scenario, onTouch) => new PhysxWorld(scenario, onTouch),
);
