// Numbers, inputs and events, in words.

/** @import { Body, Input, TraceEvent } from "./types.js" */

/**
 * A number that is not finite comes as its name.
 * @param {number | string} value
 * @param {number} [digits]
 */
export function figure(value, digits = 6) {
  return typeof value === "number" ? String(Number(value.toPrecision(digits))) : value;
}

/**
 * @param {number[]} values
 * @param {number} [digits]
 */
export function figures(values, digits = 6) {
  return values.map((value) => figure(value, digits)).join(", ");
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} [many]
 */
export function counted(count, one, many = `${one}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/** @param {Body} body */
export function nameOf(body) {
  if (body.sensor) return `sensor ${body.id}`;
  if (body.one_way) return `one-way ${body.id}`;
  return `${body.kind === "static" ? "wall" : "body"} ${body.id}`;
}

/** @param {Input} input */
export function actionOf(input) {
  if (input.spawn) return "spawn";
  if (input.teleport) return `teleport to [${figures(input.teleport, 5)}]`;
  if (input.velocity) return `set velocity [${figures(input.velocity, 5)}]`;
  return input.impulse ? `impulse [${figures(input.impulse, 5)}]` : "kill";
}

/**
 * @param {TraceEvent} event
 * @param {(id: number) => string} name
 */
export function describeEvent(event, name) {
  const other = name(event.other ?? 0);
  /** @type {Record<string, string>} */
  const deeds = {
    contact: `touches ${other}`,
    damage: `hurts ${other}`,
    enter: `enters ${other}`,
    exit: `leaves ${other}`,
    died: "dies",
    crushed: "is crushed",
    "out-of-range": "goes out of range",
    update: `is updated by ${event.system ?? "a system"}`,
  };
  return `${name(event.id)} ${deeds[event.type] ?? event.type}`;
}
