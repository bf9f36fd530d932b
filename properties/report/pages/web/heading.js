// The parts of the page that do not change as it plays.

import { byId, showText } from "./dom.js";
import { fillLegend } from "./legend.js";
import { counted, figure, figures } from "./words.js";
/** @import { Case } from "./case.js" */
/** @import { Run } from "./run.js" */
/** @import { PageData } from "./types.js" */

/** @param {Run} run */
function describeSettings({ scenario, clock, bodies }) {
  const parts = [counted(bodies.size, "body", "bodies"), `${figure(clock.hz)} Hz`];
  if (scenario.gravity) parts.push(`gravity [${figures(scenario.gravity)}]`);
  if (scenario.frames_ms)
    parts.push(`${counted(scenario.frames_ms.length, "frame")}, capped at ${figure(clock.capMs)} ms`);
  return parts.join(" · ");
}

/**
 * @param {PageData} data
 * @param {Case} subject
 */
export function showHeading({ finding, source, seed, rule }, subject) {
  const options = Object.entries(finding.options).map(([key, value]) => `${key}=${value}`);
  const engine = [finding.engine.name, finding.engine.version, ...options].filter(Boolean).join(" ");
  const untraced = subject.run.traced ? "" : "There is no trace of this run, so the world is shown as it starts.";
  showText("title", `${finding.property ? `${finding.property} fails` : source} on ${finding.engine.name}`);
  showText("kind", finding.kind);
  showText("origin", finding.property ? `${source} · seed ${seed}` : "");
  showText("message", finding.message);
  showText("rule", untraced || (rule ? `The property: ${rule}.` : ""));
  showText("settings", `${describeSettings(subject.run)} · ${engine}`);
}

/**
 * @param {Case} subject
 * @param {string} [overlaid] how the other run was made
 */
export function showLegend(subject, overlaid) {
  const bodies = [...subject.run.bodies.values()];
  const movers = bodies.filter((body) => body.kind !== "static");
  fillLegend(byId("legend"), [
    [movers.some((body) => subject.isBlamed(body)), "fault", "", "at fault"],
    [movers.some((body) => !subject.isBlamed(body)), "mover", "", "moving body"],
    [bodies.some((body) => body.kind === "static" && !body.sensor), "edge", "", "wall"],
    [bodies.some((body) => body.kind === "static" && body.sensor), "input", "dashed", "sensor"],
    [subject.ofTheDrawing, "drawn", "dashed", "as the engine draws it"],
    [overlaid !== undefined, "other", "dashed", `the other run: ${overlaid}`],
  ]);
}
