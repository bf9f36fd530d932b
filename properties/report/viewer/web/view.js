// Holds what is shown, and brings the page up to date with it.

import { Camera, sceneOfFault, wholeWorld } from "./camera.js";
import { byId, make, showText } from "./dom.js";
import { showLegend } from "./heading.js";
import { numbersOf } from "./numbers.js";
import { Player } from "./player.js";
import { Stage } from "./stage.js";
import { storyOf } from "./story.js";
import { Strip, describeFrame } from "./strip.js";
/** @import { Case, Choice } from "./case.js" */
/** @import { Comparison } from "./compare.js" */
/** @import { Run } from "./run.js" */
/** @import { Body, Box } from "./types.js" */

export class View {
  camera = new Camera();
  /** @type {Comparison | undefined} */
  overlay;
  /** @type {Body | undefined} */
  picked;
  /** @type {Box | undefined} what to keep in the picture as its size changes, until the user moves the camera */
  #framed;
  #waiting = false;
  /** @type {[number, number] | undefined} the steps that the story covers */
  #told;

  /** @param {Case} subject */
  constructor(subject) {
    this.subject = subject;
    this.player = new Player(subject.run, () => this.refresh());
    const runs = subject.beside ? [subject.run, subject.beside.other] : [subject.run];
    this.stages = runs.map((run) => this.#addStage(run));
    this.strip = new Strip(/** @type {HTMLCanvasElement} */ (byId("strip")), subject);
  }

  /** @param {Run} run */
  #addStage(run) {
    const canvas = make("canvas", "");
    canvas.setAttribute("role", "img");
    canvas.setAttribute("aria-label", `The world on ${run.engine.name}`);
    const caption = this.subject.beside ? [make("span", "caption", run.engine.name)] : [];
    byId("panes").append(make("div", "surface", canvas, ...caption));
    return new Stage(canvas, this.camera, this.subject, run);
  }

  /** @param {Choice | undefined} choice */
  compareWith(choice) {
    this.overlay = choice?.comparison;
    this.#told = undefined;
    showLegend(this.subject, choice?.label);
    showText("difference", choice ? this.#describeFirstDifference(choice) : "");
    this.refresh();
  }

  /** @param {Choice} choice */
  #describeFirstDifference(choice) {
    const { run, witness, fault } = this.subject;
    if (choice === witness && fault) return `The fault shows in tick ${run.tickOf(fault.step)}.`;
    const first = choice.comparison.firstDifference(this.stages[0].actors);
    if (!first) return "The bodies that they share agree throughout.";
    return `First difference: tick ${run.tickOf(first.step)}, ${run.name(first.id)}, ${first.what}.`;
  }

  showFault() {
    if (this.subject.fault) this.player.goTo(this.subject.fault);
    this.#framed = sceneOfFault(this.subject);
    this.refresh();
  }

  showAll() {
    this.#framed = wholeWorld(this.subject.run);
    this.refresh();
  }

  /** @param {(camera: Camera) => void} move */
  moveCamera(move) {
    move(this.camera);
    this.#framed = undefined;
    this.refresh();
  }

  /**
   * The step that a stage shows. A run beside that has ended stays at its end.
   * @param {Stage} stage
   */
  stepOn(stage) {
    const { step } = this.player;
    return stage.run === this.subject.run ? step : (this.subject.beside?.stepFor(step) ?? stage.run.steps);
  }

  /** However often it is called, the page is drawn once before the browser next shows it. */
  refresh() {
    if (this.#waiting) return;
    this.#waiting = true;
    requestAnimationFrame(() => {
      this.#waiting = false;
      this.#showControls();
      this.#showNumbers();
      this.#showStory();
      this.#showFrames();
      this.#showStages();
    });
  }

  #showStages() {
    const { clientWidth: width, clientHeight: height } = this.stages[0].pen.canvas;
    if (this.#framed) this.camera.frame(this.#framed, { width, height });
    for (const stage of this.stages) {
      const overlay = stage === this.stages[0] ? this.overlay : undefined;
      stage.draw({ step: this.stepOn(stage), frame: this.player.frame, overlay, picked: this.picked });
    }
  }

  #showControls() {
    const { run, step, playing } = this.player;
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
    const bodies = [...new Set([...blamed.slice(0, 4), ...(this.picked ? [this.picked] : [])])];
    byId("numbers").replaceChildren(...bodies.flatMap((body) => numbersOf(run, body, this.player.step, this.overlay)));
    byId("numbers").hidden = bodies.length === 0;
  }

  #showStory() {
    const { step } = this.player;
    if (!this.#told || step < this.#told[0] || step > this.#told[1]) {
      const items = storyOf(this.subject, step, this.overlay, (wanted) => this.player.goToStep(wanted));
      byId("log").replaceChildren(...items);
      byId("story").hidden = items.length === 0;
      this.#told = [step - 15, step + 15];
    }
    for (const item of byId("log").querySelectorAll("li")) item.classList.toggle("now", item.dataset.step === String(step));
  }
}
