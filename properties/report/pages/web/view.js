// Holds what is shown, and brings the page up to date with it.

import { boundsOf, sceneOfFault, wholeWorld } from "./camera.js";
import { byId, showText } from "./dom.js";
import { showLegend } from "./heading.js";
import { numbersOf } from "./numbers.js";
import { Player } from "./player.js";
import { Stage } from "./stage.js";
import { storyOf } from "./story.js";
import { Strip, describeFrame } from "./strip.js";
import { Viewport } from "./viewport.js";
/** @import { Case, Choice } from "./case.js" */
/** @import { Comparison } from "./compare.js" */
/** @import { Body } from "./types.js" */

export class View extends Viewport {
  /** @type {Comparison | undefined} */
  overlay;
  /** @type {Body | undefined} */
  picked;
  /** The index of the stage in which it was picked. */
  pickedIn = 0;
  /** @type {Comparison | undefined} with the run in the second pane */
  #second;
  /** @type {[number, number] | undefined} the steps that the story covers */
  #told;
  #paintedStep = -1;

  /** @param {Case} subject */
  constructor(subject) {
    super();
    this.subject = subject;
    this.player = new Player(subject.run, () => this.refresh());
    this.strip = new Strip(/** @type {HTMLCanvasElement} */ (byId("strip")), subject);
    this.canvases = [...byId("panes").querySelectorAll("canvas")];
    this.stages = [new Stage(this.canvases[0], this.camera, subject, subject.run)];
  }

  /**
   * The other run is laid over this one. It also gets the second pane, unless another engine has that.
   * @param {Choice | undefined} choice
   */
  compareWith(choice) {
    const { subject } = this;
    this.overlay = choice?.comparison;
    this.#second = subject.beside ?? this.overlay;
    this.stages.length = 1;
    if (this.#second) this.stages.push(new Stage(this.canvases[1], this.camera, subject, this.#second.other));
    const names = subject.beside ? this.stages.map((stage) => stage.run.engine.name) : (choice?.names ?? ["", ""]);
    showText("first-caption", names[0]);
    showText("second-caption", names[1]);
    byId("second-pane").hidden = !this.#second;
    showLegend(subject, choice?.names[1]);
    showText("difference", choice ? this.#describeFirstDifference(choice) : "");
    this.#told = undefined;
    this.refresh();
  }

  /** @param {Choice} choice */
  #describeFirstDifference(choice) {
    const { run, witness, fault } = this.subject;
    const { other } = choice.comparison;
    const first = choice.comparison.firstDifference(this.stages[0].actors, other.bodies.size === run.bodies.size);
    if (first) {
      const parts = [`tick ${run.tickOf(first.step)}`, first.id === undefined ? "" : run.name(first.id), first.what];
      return `First difference: ${parts.filter(Boolean).join(", ")}.`;
    }
    if (choice === witness && fault) return `First difference: tick ${run.tickOf(fault.step)}.`;
    return "The bodies that they share agree throughout.";
  }

  showFault() {
    if (this.subject.fault) this.player.goTo(this.subject.fault);
    this.show(sceneOfFault(this.subject));
  }

  showAll() {
    const world = wholeWorld(this.subject.run);
    this.show(boundsOf([world, ...(this.subject.level?.walls ?? [])]) ?? world);
  }

  /**
   * The step that a stage shows. A run beside that has ended stays at its end.
   * @param {Stage} stage
   */
  stepOn(stage) {
    const { step } = this.player;
    return stage.run === this.subject.run ? step : (this.#second?.stepFor(step) ?? stage.run.steps);
  }

  paint() {
    this.#showControls();
    this.#showNumbers();
    this.#showStory();
    this.#showFrames();
    this.#showStages();
    // Its numbers would be those of another tick, or of a body that is no longer under it.
    if (this.#paintedStep !== this.player.step) byId("tooltip").hidden = true;
    this.#paintedStep = this.player.step;
  }

  #showStages() {
    this.aimAt(this.canvases[0]);
    for (const stage of this.stages) {
      const overlay = stage === this.stages[0] ? this.overlay : undefined;
      const [step, { frame }] = [this.stepOn(stage), this.player];
      stage.draw({ step, frame, overlay, picked: this.picked });
    }
  }

  #showControls() {
    const [{ run }, { step, playing }] = [this.subject, this.player];
    const ofSteps = run.scenario.rewinds ? `, step ${step} of ${run.steps}` : ` of ${run.steps}`;
    showText("position", `tick ${run.tickOf(step)}${ofSteps}`);
    /** @type {HTMLInputElement} */ (byId("scrub")).value = String(step);
    byId("play").setAttribute("aria-pressed", String(playing));
  }

  #showFrames() {
    const { run, fault, ofTheClock, ofTheDrawing } = this.subject;
    showText("frame-note", describeFrame(run, this.player.frame));
    byId("frame-note").classList.toggle("wrong", (ofTheClock || ofTheDrawing) && fault?.frame === this.player.frame);
    this.strip.draw(this.player.frame);
  }

  #showNumbers() {
    const { run, blamed } = this.subject;
    const elsewhere = this.pickedIn > 0 ? this.stages.at(this.pickedIn) : undefined;
    const bodies = [...new Set([...blamed.slice(0, 4), ...(this.picked && !elsewhere ? [this.picked] : [])])];
    const tables = bodies.flatMap((body) => numbersOf(run, body, this.player.step, this.overlay));
    if (this.picked && elsewhere) {
      const [heading, table] = numbersOf(elsewhere.run, this.picked, this.stepOn(elsewhere));
      heading.append(` · ${byId("second-caption").textContent}`);
      tables.unshift(heading, table);
    }
    byId("numbers").replaceChildren(...tables);
    byId("numbers").hidden = tables.length === 0;
  }

  /**
   * Several frames may end on one step, and that of the fault is the one to show.
   * @param {number} step
   */
  #goToChapter(step) {
    const { fault } = this.subject;
    if (step === fault?.step) this.player.goTo(fault);
    else this.player.goToStep(step);
  }

  #showStory() {
    const { step } = this.player;
    if (!this.#told || step < this.#told[0] || step > this.#told[1]) {
      const items = storyOf(this.subject, step, this.overlay, (wanted) => this.#goToChapter(wanted));
      byId("log").replaceChildren(...items);
      byId("story").hidden = items.length === 0;
      this.#told = [step - 15, step + 15];
    }
    for (const item of byId("log").querySelectorAll("li"))
      item.classList.toggle("now", item.dataset.step === String(step));
  }
}
