// Starts the player on the page's data.

import { Case } from "./case.js";
import { connectControls } from "./controls.js";
import { byId } from "./dom.js";
import { showHeading } from "./heading.js";
import { connectPointer } from "./pointer.js";
import { View } from "./view.js";
/** @import { PageData } from "./types.js" */

/** @param {PageData} data */
function startPlayer(data) {
  const subject = new Case(data);
  document.body.classList.toggle("of-the-clock", subject.ofTheClock);
  document.body.classList.toggle("neither-is-right", subject.neitherIsRight);
  byId("timing").hidden = subject.run.frames.length === 0;
  byId("world").hidden = subject.ofTheClock && subject.run.bodies.size <= 1;
  showHeading(data, subject);
  const view = new View(subject);
  connectControls(view);
  connectPointer(view);
  view.showFault();
  view.repaintWhenChanged(document.querySelectorAll("canvas"));
}

startPlayer(JSON.parse(byId("data").textContent ?? ""));
