// Loading a library from npm, and the settings that the adapters share. The libraries are optional, so they are loaded
// by name at run time, and have no types here.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

/** @import { Body, Vec2 } from "./protocol.mjs" */

/** @type {(name: string) => any} */
export const requireLibrary = createRequire(import.meta.url);

/** @type {(name: string) => Promise<any>} */
export const importLibrary = (name) => import(name);

/**
 * Reads a file of a package, whether or not the package exports it.
 * @param {string} name
 * @param {string} file
 */
export function readFromPackage(name, file) {
  const folders = createRequire(import.meta.url).resolve.paths(name) ?? [];
  const folder = folders.find((candidate) => existsSync(join(candidate, name, "package.json")));
  if (folder === undefined) throw new Error(`${name} is not installed; \`./run engines\` installs it`);
  return readFileSync(join(folder, name, file));
}

/** @type {(name: string) => string} */
export const versionOf = (name) => JSON.parse(readFromPackage(name, "package.json").toString()).version;

/** @type {Record<string, string>} */
export const options = JSON.parse(process.env.TICKCHECK_OPTIONS ?? "{}");

export const pixelsPerMetre = 32;

/** The manuals advise against anything under 0.1 m. Past 10,000 px, a float no longer holds a thousandth of a pixel. */
export const floatLimits = { min_size: 0.1 * pixelsPerMetre, max_coordinate: 10000 };

/** What every one of the libraries has. */
export const commonFeatures = "pairs gravity kill mass events layers sensors teleport spawn changing-walls".split(" ");

/** @type {(pixels: Vec2) => Vec2} */
export const toMetres = ([x, y]) => [x / pixelsPerMetre, y / pixelsPerMetre];

/** @type {(x: number, y: number) => Vec2} */
export const toPixels = (x, y) => [x * pixelsPerMetre, y * pixelsPerMetre];

/** @type {(body: Body) => Vec2} */
export const sizeOf = ({ box }) => [box[2], box[3]];

/** @type {(body: Body) => Vec2} */
export const centreOf = ({ box }) => [box[0] + box[2] / 2, box[1] + box[3] / 2];

/**
 * For a 3D library, in metres. The box is deeper than it is long, so the least overlap of two is never along z.
 * @type {(body: Body) => number}
 */
export const depthOf = ({ box }) => Math.max(2, (box[2] + box[3]) / pixelsPerMetre);

/** @type {(a: Body, b: Body) => boolean} */
export const layersMeet = (a, b) => (a.layer & b.mask) !== 0 && (b.layer & a.mask) !== 0;

/**
 * Box2D 3 and Rapier sweep a bullet against dynamic bodies, but not against other bullets. So in their continuous mode,
 * only a body that is given a speed of more than half its own size a step is one.
 * @type {(body: Body, velocity: Vec2, stepS: number) => boolean}
 */
export const isBullet = (body, velocity, stepS) =>
  options.continuous === "on" && Math.hypot(...velocity) * stepS > Math.min(...sizeOf(body)) / 2;
