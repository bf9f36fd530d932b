// The list of what happens: inputs, events, rewinds and the fault, tick by tick.

import { make } from "./dom.js";
import { targetOf } from "./run.js";
import { actionOf, describeEvent } from "./words.js";
/** @import { Case } from "./case.js" */
/** @import { Comparison } from "./compare.js" */
/** @import { Run } from "./run.js" */

/** @typedef {[className: string, text: string]} Line */

const MOST_CHAPTERS = 40;
const MOST_LINES = 12;

/**
 * @param {Case} subject
 * @param {Run} run
 * @param {number} step
 */
function eventLines(subject, run, step) {
  const { ids } = subject.finding.at;
  const atFault = step === subject.fault?.step;
  // An engine may report every update of every body, which matters only where it should not have happened.
  const told = run.eventsIn(step).filter((event) => {
    const blamed = ids.includes(event.id) || ids.includes(event.other ?? 0);
    return event.type === "update" ? atFault && blamed : blamed || ids.length === 0 || run.bodies.size <= 12;
  });
  return told.slice(0, MOST_LINES).map((event) => describeEvent(event, run.name));
}

/**
 * @param {Case} subject
 * @param {number} step
 * @param {Comparison} [overlay]
 * @returns {Line[]}
 */
function linesOf(subject, step, overlay) {
  const { run, fault, finding } = subject;
  /** @type {Line[]} */
  const lines = [];
  if (step > 0 && run.stepBefore(step) !== step - 1) lines.push(["input", `rewound to tick ${run.tickOf(step) - 1}`]);
  for (const input of run.inputsIn(step).slice(0, MOST_LINES)) {
    const press = input.frame ? `, pressed in frame ${input.frame}` : "";
    lines.push(["input", `${run.name(targetOf(input))}: ${actionOf(input)}${press}`]);
  }
  for (const text of eventLines(subject, run, step)) lines.push(["", text]);
  if (overlay?.eventsDiffer(step, finding.property === "determinism")) {
    const theirs = eventLines(subject, overlay.other, overlay.stepFor(step) ?? 0);
    if (theirs.length + lines.length > 0) lines.push(["other", `in the other run: ${theirs.join("; ") || "no event"}`]);
  }
  if (step === fault?.step)
    lines.push(["fault", `the fault: ${(finding.kind || finding.property).replaceAll("-", " ")}`]);
  return lines;
}

/**
 * The steps nearest to this one in which something happens, in order.
 * @param {Case} subject
 * @param {number} around
 * @param {Comparison} [overlay]
 */
function chaptersOf(subject, around, overlay) {
  const chapters = [];
  for (let distance = 0; distance <= Math.min(subject.run.steps, 2000) && chapters.length < MOST_CHAPTERS; ++distance) {
    for (const step of new Set([around - distance, around + distance])) {
      const lines = step >= 0 && step <= subject.run.steps ? linesOf(subject, step, overlay) : [];
      if (lines.length > 0) chapters.push({ step, lines });
    }
  }
  return chapters.sort((a, b) => a.step - b.step);
}

/**
 * @param {Case} subject
 * @param {number} now
 * @param {Comparison | undefined} overlay
 * @param {(step: number) => void} go
 */
export function storyOf(subject, now, overlay, go) {
  return chaptersOf(subject, now, overlay).map(({ step, lines }) => {
    const text = make("span", "", ...lines.map(([className, words]) => make("span", className, words)));
    const button = make("button", "", make("b", "", `tick ${subject.run.tickOf(step)}`), text);
    button.addEventListener("click", () => go(step));
    const item = make("li", "", button);
    item.dataset.step = String(step);
    return item;
  });
}
