// Starts the page of a play's finding.

import { connectPlayback } from "./controls.js";
import { byId, make, showProse, showText } from "./dom.js";
import { connectDragging, connectStrip, connectWheel } from "./gestures.js";
import { fillLegend } from "./legend.js";
import { middleOf } from "./pen.js";
import { ButtonStrip } from "./play_buttons.js";
import { PLAYER_ID, failingRun, rivalRuns } from "./play_run.js";
import { PlayStage } from "./play_stage.js";
import { happeningsOf, numbersAt } from "./play_story.js";
import { Player } from "./player.js";
import { Viewport } from "./viewport.js";
import { counted, figure } from "./words.js";
/** @import { PlayFinding, PlayPageData } from "./play_types.js" */

// The story shows this many happenings on either side of the tick.
const STORY_REACH = 40;

class PlayView extends Viewport {
  #followedTick = -1;
  #toldFrom = -1;

  /** @param {PlayFinding} finding */
  constructor(finding) {
    super();
    this.run = failingRun(finding);
    this.rivals = rivalRuns(finding);
    this.rival = this.rivals.at(0);
    this.faultTick = Math.min(finding.at.tick, this.run.steps);
    this.happenings = happeningsOf(this.run, finding);
    this.player = new Player(this.run, () => this.refresh());
    this.canvas = /** @type {HTMLCanvasElement} */ (byId("panes").querySelector("canvas"));
    this.stage = new PlayStage(this.canvas, this.camera, this.run, finding);
    this.strip = new ButtonStrip(this.run, finding.game.buttons);
  }

  showFault() {
    this.player.goToStep(this.faultTick);
    this.show(this.stage.sceneOfFault());
  }

  showAll() {
    this.show(this.stage.wholeLevel());
  }

  paint() {
    const { step, playing } = this.player;
    showText("position", `tick ${step} of ${this.run.steps}`);
    /** @type {HTMLInputElement} */ (byId("scrub")).value = String(step);
    byId("play").setAttribute("aria-pressed", String(playing));
    byId("numbers").replaceChildren(...numbersAt(this.run, step, this.stage.lead));
    this.#showLegend();
    this.#showStory(step);
    this.strip.draw(step);
    this.aimAt(this.canvas);
    if (step !== this.#followedTick) this.#follow(step);
    this.stage.draw(step, this.rival?.run);
  }

  /**
   * A level is larger than the picture, so the camera gives way to a body that nears its edge.
   * @param {number} tick
   */
  #follow(tick) {
    this.#followedTick = tick;
    const box = this.stage.leadBox(this.run, tick);
    if (!box) return;
    const reach = [this.canvas.clientWidth, this.canvas.clientHeight].map((length) => 0.42 * length);
    const [x, y] = middleOf(box).map((at, axis) => {
      const offset = (at - this.camera.centre[axis]) * this.camera.scale;
      return Math.sign(offset) * Math.max(Math.abs(offset) - reach[axis], 0);
    });
    if (x !== 0 || y !== 0) this.moveCamera((camera) => camera.pan([-x, -y]));
  }

  #showLegend() {
    const { stage, run, player, rival } = this;
    fillLegend(byId("legend"), [
      [true, stage.tone, "", stage.lead === PLAYER_ID ? "the player" : `body ${stage.lead}`],
      [(run.tickAt(player.step).bodies?.length ?? 0) > 1, "mover", "", "other body"],
      [true, "edge", "", "solid"],
      [stage.blamedSolids.length > 0, "ink", "outlined", "the solid at fault"],
      [rival !== undefined, "other", "dashed", rival?.name ?? ""],
    ]);
  }

  /** @param {number} tick */
  #showStory(tick) {
    const next = this.happenings.findIndex((happening) => happening.tick >= tick);
    const middle = next < 0 ? this.happenings.length : next;
    const from = Math.max(Math.round(middle / STORY_REACH) - 1, 0) * STORY_REACH;
    if (from !== this.#toldFrom) {
      this.#toldFrom = from;
      const items = this.happenings.slice(from, from + 2 * STORY_REACH).map((happening) => {
        const words = make("span", happening.className, happening.words);
        const item = make("li", "", make("button", "", make("b", "", `tick ${happening.tick}`), words));
        item.dataset.step = String(happening.tick);
        item.addEventListener("click", () => this.player.goToStep(happening.tick));
        return item;
      });
      byId("log").replaceChildren(...items);
    }
    for (const item of byId("log").querySelectorAll("li")) item.classList.toggle("now", item.dataset.step === `${tick}`);
  }
}

/**
 * @param {PlayPageData} data
 * @param {PlayView} view
 */
function showPlayHeading({ finding, source, seed, advice }, { run }) {
  const isGoal = finding.property === "goal";
  const untraced = run.ticks.length > 0 ? "" : " The game gave no trace of this play.";
  showText("title", document.title);
  showText("kind", finding.kind);
  showText("origin", `${source} · seed ${seed}`);
  showProse("message", finding.message);
  showProse("advice", advice);
  byId("advice-section").hidden = advice === "";
  showText("rule", `The play: ${finding.recipe}.${untraced}`);
  const settings = [`level ${run.request.level}`, `the game's seed ${run.request.seed}`];
  showText("settings", [...settings, counted(run.fixed.length, "fixed solid"), `${figure(1000 / run.clock.tickMs)} Hz`].join(" · "));
  document.body.classList.add("of-a-play");
  document.body.classList.toggle("of-a-goal", isGoal);
  if (isGoal) showText("to-fault", "To the goal");
  byId("second-pane").hidden = true;
  for (const row of document.querySelectorAll(".for-engines")) row.remove();
}

/** @param {PlayView} view */
function connectRivals(view) {
  const list = /** @type {HTMLSelectElement} */ (byId("other"));
  list.append(...[...view.rivals.map(({ name }) => name), "nothing"].map((name) => make("option", "", name)));
  list.addEventListener("change", () => {
    view.rival = view.rivals.at(list.selectedIndex);
    view.refresh();
  });
  byId("comparison").hidden = view.rivals.length === 0;
}

/** @param {PlayPageData} data */
function startPlayPage(data) {
  const view = new PlayView(data.finding);
  showPlayHeading(data, view);
  connectPlayback(view, view.faultTick);
  connectRivals(view);
  connectDragging(view, view.canvas);
  connectWheel(view, view.canvas);
  connectStrip(view.strip.pen.canvas, (x) => view.player.goToStep(view.strip.tickAt(x)));
  view.showFault();
  view.repaintWhenChanged(document.querySelectorAll("canvas"));
}

startPlayPage(JSON.parse(byId("data").textContent ?? ""));
