// The buttons and the keys.

import { byId, make } from "./dom.js";
import { ZOOM_STEP } from "./gestures.js";
/** @import { Player } from "./player.js" */
/** @import { Pair } from "./types.js" */
/** @import { View } from "./view.js" */
/** @import { Viewport } from "./viewport.js" */

/** @typedef {Viewport & {player: Player, showFault(): void, showAll(): void}} Playback */

const PAN_STEP = 60;

/** @param {Playback} view */
function connectButtons(view) {
  const { player } = view;
  const actions = {
    play: () => player.toggle(),
    back: () => player.goToStep(player.step - 1),
    forward: () => player.goToStep(player.step + 1),
    "to-fault": () => view.showFault(),
    "zoom-in": () => view.moveCamera((camera) => camera.zoom(ZOOM_STEP)),
    "zoom-out": () => view.moveCamera((camera) => camera.zoom(1 / ZOOM_STEP)),
    fit: () => view.showAll(),
  };
  for (const [id, act] of Object.entries(actions)) byId(id).addEventListener("click", act);
  for (const id of ["play", "back", "forward", "scrub"]) byId(id).toggleAttribute("disabled", player.run.steps === 0);
}

/** @type {(view: Playback, faultStep?: number) => void} */
function connectScrubber({ player }, faultStep) {
  const scrub = /** @type {HTMLInputElement} */ (byId("scrub"));
  scrub.max = String(player.run.steps);
  scrub.addEventListener("input", () => player.goToStep(scrub.valueAsNumber));
  byId("fault-mark").hidden = byId("to-fault").hidden = faultStep === undefined;
  byId("fault-mark").style.setProperty("--at", String((faultStep ?? 0) / Math.max(player.run.steps, 1)));
}

/**
 * A short run starts slow enough to follow.
 * @param {Playback} view
 */
function connectSpeed({ player }) {
  const speed = /** @type {HTMLSelectElement} */ (byId("speed"));
  const { steps, clock } = player.run;
  const isSlowEnough = (/** @type {number} */ slowness) => Math.max(steps, 8) * clock.tickMs * slowness >= 2000;
  player.slowness = [...speed.options].map((option) => Number(option.value)).find(isSlowEnough) ?? 64;
  speed.value = String(player.slowness);
  speed.addEventListener("change", () => (player.slowness = Number(speed.value)));
}

/** @param {View} view */
function connectComparison(view) {
  const { choices, witness } = view.subject;
  const list = /** @type {HTMLSelectElement} */ (byId("other"));
  list.append(...[...choices.map((choice) => choice.names[1]), "nothing"].map((label) => make("option", "", label)));
  list.selectedIndex = witness ? choices.indexOf(witness) : choices.length;
  list.addEventListener("change", () => view.compareWith(choices[list.selectedIndex]));
  byId("comparison").hidden = choices.length === 0;
  view.compareWith(witness);
}

/**
 * @param {Playback} view
 * @param {number} stride ticks for an arrow
 * @returns {Record<string, () => void>}
 */
function keyActions(view, stride) {
  const { player } = view;
  const pan = (/** @type {Pair} */ [x, y]) => view.moveCamera((camera) => camera.pan([x * PAN_STEP, y * PAN_STEP]));
  const press = (/** @type {string} */ id) => () => byId(id).click();
  return {
    " ": press("play"),
    arrowleft: () => player.goToStep(player.step - stride),
    arrowright: () => player.goToStep(player.step + stride),
    ",": () => player.goToFrame(player.frame - 1),
    ".": () => player.goToFrame(player.frame + 1),
    home: () => player.goToStep(0),
    end: () => player.goToStep(player.run.steps),
    f: press("to-fault"),
    "+": press("zoom-in"),
    "=": press("zoom-in"),
    "-": press("zoom-out"),
    0: press("fit"),
    w: () => pan([0, 1]),
    a: () => pan([1, 0]),
    s: () => pan([0, -1]),
    d: () => pan([-1, 0]),
  };
}

/**
 * The browser's own shortcuts are left alone, as is Space on what it would press. A list keeps Up and Down.
 * @param {KeyboardEvent} event
 */
function belongsToBrowser({ key, target, ctrlKey, metaKey, altKey }) {
  const within = target instanceof Element ? target.tagName : "";
  return ctrlKey || metaKey || altKey || (key === " " && ["BUTTON", "SUMMARY", "SELECT"].includes(within));
}

/** @param {View} view */
export function connectControls(view) {
  connectPlayback(view, view.subject.fault?.step);
  connectComparison(view);
}

/** @type {(view: Playback, faultStep?: number) => void} */
export function connectPlayback(view, faultStep) {
  connectButtons(view);
  connectScrubber(view, faultStep);
  connectSpeed(view);
  document.addEventListener("keydown", (event) => {
    const act = keyActions(view, event.shiftKey ? 10 : 1)[event.key.toLowerCase()];
    if (!act || belongsToBrowser(event)) return;
    event.preventDefault();
    // Firefox lets a list act on a key all the same, unless it has lost the focus.
    if (event.target instanceof HTMLSelectElement) event.target.blur();
    act();
  });
  for (const list of document.querySelectorAll("select")) {
    list.addEventListener("pointerdown", () => list.addEventListener("change", () => list.blur(), { once: true }));
  }
  // A button that kept the focus after a click would take Space from the player.
  document.addEventListener("click", (event) => {
    if (event.detail > 0 && event.target instanceof Element) event.target.closest("button")?.blur();
  });
}
