// A play in words: what is pressed and what happens, and the numbers of one tick.

import { make } from "./dom.js";
import { PLAYER_ID } from "./play_run.js";
import { counted, figures } from "./words.js";
/** @import { PlayRun } from "./play_run.js" */
/** @import { PlayFinding, PlayTick } from "./play_types.js" */

/** @typedef {{tick: number, className: string, words: string}} Happening */

/** @type {(tick: PlayTick, before: PlayTick) => (string | false | undefined)[]} */
function newsOf(tick, before) {
  const state = JSON.stringify(tick.state);
  return [
    before.bodies && tick.bodies?.some((body) => body.id === PLAYER_ID && body.placed) && "the game places the player",
    before.bodies && state && state !== JSON.stringify(before.state) && `the state becomes ${state}`,
    Boolean(tick.removed?.length) && `${counted(tick.removed?.length ?? 0, "solid")} removed`,
    Boolean(tick.added?.length) && `${counted(tick.added?.length ?? 0, "solid")} added`,
    tick.reached && tick.reached !== before.reached && `reaches ${tick.reached}`,
    tick.broken && tick.broken !== before.broken && `broken: ${tick.broken}`,
    !tick.busy !== !before.busy && (tick.busy ? "the player is not in control" : "the player is in control"),
    tick.over && "the play is over",
  ];
}

/**
 * In the order of their ticks.
 * @param {PlayRun} run
 * @param {PlayFinding} finding
 * @returns {Happening[]}
 */
export function happeningsOf(run, finding) {
  const presses = run.holds.map(({ first, last, buttons }) => {
    const deed = buttons.length > 0 ? `hold ${buttons.join(" + ")} for` : "wait";
    return { tick: first, className: "input", words: `${deed} ${counted(last - first + 1, "tick")}` };
  });
  const news = run.ticks.flatMap((tick, index) =>
    newsOf(tick, run.ticks[index - 1] ?? {}).flatMap((words) =>
      words ? [{ tick: index + 1, className: "", words }] : [],
    ),
  );
  const fault = finding.property === "goal" ? [] : [{ tick: finding.at.tick, className: "fault", words: finding.kind }];
  return [...presses.filter(({ tick }) => tick <= run.steps), ...news, ...fault].sort((a, b) => a.tick - b.tick);
}

/**
 * @param {PlayRun} run
 * @param {number} tick
 * @param {number} id
 */
export function numbersAt(run, tick, id) {
  const body = run.bodyAt(tick, id);
  const { state } = run.tickAt(tick);
  const [form, numbers] = Object.entries(body ?? {}).find(([, value]) => Array.isArray(value)) ?? ["shape", []];
  const rows = [
    [form, body ? figures([numbers].flat(2).map(Number)) : "not reported"],
    ["buttons", run.buttonsAt(tick).join(", ") || "none"],
    ...(state === undefined ? [] : [["state", JSON.stringify(state)]]),
  ];
  const table = make("table", "", ...rows.map((row) => make("tr", "", ...row.map((cell) => make("td", "", cell)))));
  return [make("h2", "", id === PLAYER_ID ? "The player" : `Body ${id}`), table];
}
