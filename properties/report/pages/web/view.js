// Holds what is shown, and brings the page up to date with it.

import { Camera, sceneOfFault, wholeWorld } from "./camera.js";
import { byId, showText } from "./dom.js";
import { showLegend } from "./heading.js";
import { numbersOf } from "./numbers.js";
import { Player } from "./player.js";
import { Stage } from "./stage.js";
import { storyOf } from "./story.js";
import { Strip, describeFrame } from "./strip.js";
/** @import { Case, Choice } from "./case.js" */
/** @import { Comparison } from "./compare.js" */
/** @import { Body, Box } from "./types.js" */

export class View {
  camera = new Camera();
  /** @type {Comparison | undefined} */
  overlay;
  /** @type {Body | undefined} */
  picked;
  /** @type {Box | undefined} what to keep in the picture as its size changes, until the user moves the camera */
  #framed;
  /** @type {Comparison | undefined} with the run in the second pane */
  #second;
  #waiting = false;
  /** @type {[number, number] | undefined} the steps that the story covers */
  #told;

  /** @param {Case} subject */
  constructor(subject) {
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
    if (choice === witness && fault) return `First difference: tick ${run.tickOf(fault.step)}.`;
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
    return stage.run === this.subject.run ? step : (this.#second?.stepFor(step) ?? stage.run.steps);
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
      const [step, { frame }] = [this.stepOn(stage), this.player];
      stage.draw({ step, frame, overlay, picked: this.picked });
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
    for (const item of byId("log").querySelectorAll("li"))
      item.classList.toggle("now", item.dataset.step === String(step));
  }
}
