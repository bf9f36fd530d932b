// The parts of the page that do not change as it plays.

import { byId, showProse, showText } from "./dom.js";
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
export function showHeading({ finding, source, seed, rule, advice, replay, level }, subject) {
  const options = Object.entries(finding.options).map(([key, value]) => `${key}=${value}`);
  const engine = [finding.engine.name, finding.engine.version, ...options].filter(Boolean).join(" ");
  const untraced = subject.run.traced ? "" : "There is no trace of this run, so the world is shown as it starts.";
  const where = `on ${finding.engine.name}${level ? `, in ${level.name}` : ""}`;
  showText("title", `${finding.property ? `${finding.property} fails` : source} ${where}`);
  showText("kind", finding.kind);
  showText("origin", finding.property ? `${source} · seed ${seed}` : "");
  showProse("message", finding.message);
  showProse("rule", untraced || (rule ? `The property: ${rule}.` : ""));
  showProse("advice", advice);
  showText("replay", replay);
  byId("advice-section").hidden = advice === "";
  byId("replay-section").hidden = replay === "";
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
    [movers.some((body) => subject.isBlamed(body)), "fault", "", subject.neitherIsRight ? "in this run" : "at fault"],
    [movers.some((body) => !subject.isBlamed(body)), "mover", "", "moving body"],
    [bodies.some((body) => body.kind === "static" && !body.sensor), "edge", "", "wall"],
    [bodies.some((body) => body.kind === "static" && body.sensor), "input", "dashed", "sensor"],
    [subject.level !== undefined, "wall", "pale", "the rest of the level"],
    [subject.stop !== undefined, "good", "dashed", "where it should have stopped"],
    [subject.ofTheDrawing, "drawn", "dashed", "as the engine draws it"],
    [overlaid !== undefined, "other", "dashed", `the other run: ${overlaid}`],
  ]);
}
