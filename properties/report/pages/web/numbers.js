// A body's numbers, as a table.

import { make } from "./dom.js";
import { figure, figures, nameOf } from "./words.js";
/** @import { Comparison } from "./compare.js" */
/** @import { Run } from "./run.js" */
/** @import { Body, State } from "./types.js" */

/** @typedef {[string, (state: State) => number | string | undefined]} Field */

/** @type {Field[]} */
const STATE_FIELDS = [
  ["x", (state) => state.position[0]],
  ["y", (state) => state.position[1]],
  ["speed x", (state) => state.velocity?.[0]],
  ["speed y", (state) => state.velocity?.[1]],
  ["hp", (state) => state.hp],
  ["state", (state) => state.state],
  ["animation", (state) => state.animation],
];

/**
 * Two numbers that differ get as many digits as it takes to see that.
 * @param {(number | string | undefined)[]} values
 */
function tellApart(values) {
  const spell = (/** @type {number} */ digits) =>
    values.map((value) => (value === undefined ? "–" : figure(value, digits)));
  let digits = 6;
  while (digits < 17 && new Set(spell(digits)).size < new Set(values).size) ++digits;
  return spell(digits);
}

/**
 * @param {string} name
 * @param {(number | string | undefined)[]} values of this run, and perhaps of the other
 */
function numbersRow(name, values) {
  const cells = tellApart(values).map((text, index) => make("td", index > 0 ? "other" : "", text));
  return make("tr", new Set(values).size > 1 ? "differs" : "", make("td", "", name), ...cells);
}

/**
 * What the scenario says of a body, other than where and how it starts.
 * @param {Body} body
 */
function settingRows(body) {
  const settings = Object.entries(body).filter(([key]) => !["id", "box", "velocity", "hp"].includes(key));
  const texts = settings.map(([key, value]) => {
    const parts = typeof value === "object" ? Object.entries(value).map((entry) => entry.join(" ")) : [value];
    return [key.replace("_", " "), parts.join(", ")];
  });
  return [["size", figures(body.box.slice(2)).replace(",", " ×")], ...texts].map(([name, text]) => {
    const cell = make("td", "", text);
    cell.colSpan = 2;
    return make("tr", "", make("td", "", name), cell);
  });
}

/**
 * A heading and a table.
 * @param {Run} run
 * @param {Body} body
 * @param {number} step
 * @param {Comparison} [overlay]
 */
export function numbersOf(run, body, step, overlay) {
  const states = [run.stateOf(step, body)];
  const theirStep = overlay?.stepFor(step);
  const compared = overlay && theirStep !== undefined && body.kind !== "static" && overlay.other.bodies.has(body.id);
  if (compared) states.push(overlay.other.stateOf(theirStep, body));
  const table = make("table", "");
  if (compared)
    table.append(make("tr", "", make("th", ""), make("th", "", "this run"), make("th", "other", "other run")));
  if (states.includes(undefined))
    table.append(
      numbersRow(
        "in the world",
        states.map((state) => (state ? "yes" : "no")),
      ),
    );
  for (const [name, read] of STATE_FIELDS) {
    const values = states.map((state) => state && read(state));
    if (values.some((value) => value !== undefined)) table.append(numbersRow(name, values));
  }
  table.append(...settingRows(body));
  const when = step === 0 ? "at the start" : `after tick ${run.tickOf(step)}`;
  return [make("h2", "", `${nameOf(body)} ${when}`), table];
}
