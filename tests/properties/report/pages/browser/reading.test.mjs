// What a page must show for a finding to be understood.
import assert from "node:assert/strict";
import test from "node:test";
import { crossing, drawn, folder, open, patchOf, textOf, tickcheck, view, visit, wall, wordsOn, write } from "./support.mjs";

const tickOf = async (page) => Number(/\d+/.exec(await textOf(page, "#position"))[0]);
const findingsOf = (...flags) => JSON.parse(tickcheck("check", "--seed", "1", "--json", ...flags)).properties[0].findings;

// Two runs that part in tick 2, though the fault is said to be in tick 3.
function parting() {
  const run = (places, id, other) => ({
    ticks: places.map((x) => ({ bodies: [{ id: 2, position: [x, 0] }], events: [{ type: "contact", id, other }] })),
  });
  const bodies = [wall(1, [0, 10, 50, 4]), { id: 2, box: [0, 0, 10, 10] }];
  return {
    ...crossing(),
    property: "order-independence",
    kind: "mixed-order",
    message: "the `hp` of <b>body 2</b> differs",
    at: { tick: 3, ids: [2] },
    scenarios: [{ bodies, ticks: 3 }, { bodies: [...bodies].reverse(), ticks: 3 }],
    traces: [run([0, 1, 2], 1, 2), run([0, 1.5, 30], 2, 1)],
  };
}

test("a finding in a level names it, and is drawn on it", async (t) => {
  const grid = Array.from({ length: 1600 }, (_, cell) => Number(cell % 40 === 0 || Math.floor(cell / 40) % 8 === 7));
  const layer = { __identifier: "Collisions", __type: "IntGrid", __cWid: 40, __cHei: 40, __gridSize: 16, intGridCsv: grid };
  const project = write("world.ldtk", { jsonVersion: "1.5.3", defs: {}, levels: [{ identifier: "Cave", layerInstances: [layer] }] });
  const [finding] = findingsOf(project, "--engine", "textbook", "--property", "no-tunneling", "--cases", "200");
  const page = await open(t, finding.page);
  assert.equal(await textOf(page, "#title"), "no-tunneling fails on textbook, in Cave");
  assert.match(await textOf(page, "#replay"), /replay .*no-tunneling-.*json/);
  await page.click("#fit");
  const [level, spot] = [await patchOf(page, "edge"), await patchOf(page, "fault")];
  assert.ok(level.height > 200 && spot.width > 25, JSON.stringify([level, spot]));
});

test("a crossing shows where the body should have stopped, and what to do", async (t) => {
  const page = await open(t, view(crossing()));
  assert.match(await wordsOn(page), /should have stopped here/);
  assert.match(await textOf(page, "#advice"), /moved 30 px in that tick.*2 px thick.*Sweep the move/);
  await page.keyboard.press("Home");
  assert.equal(await patchOf(page, "good"), null);
});

test("two runs of which neither is right get neutral colours, and their true first difference", async (t) => {
  const page = await open(t, view(parting()));
  const colours = (selector) =>
    page.$eval(selector, (each) => ["fault", "other"].map((tone) => getComputedStyle(each).getPropertyValue(`--${tone}`)));
  const [usual, shown] = [await colours("body"), await colours("#panes canvas")];
  assert.ok(shown.every((colour) => !usual.includes(colour)));
  assert.equal(await textOf(page, "#difference"), "First difference: tick 2, body 2, position, by 0.5 px.");
  assert.doesNotMatch(await textOf(page, "#log"), /in the other run/);
});

test("backticks are set as code, other marks stay text, and no heading has a folder", async (t) => {
  const page = await open(t, view(parting()));
  assert.equal(await page.innerHTML("#message"), "the <code>hp</code> of &lt;b&gt;body 2&lt;/b&gt; differs");
  tickcheck("view", `${folder}/${write("empty.json", { ticks: 1, bodies: [] })}`, "-o", "empty.html");
  await visit(page, "empty.html");
  assert.equal(await textOf(page, "#title"), "empty.json on reference");
});

test("the keys work while a list has the focus", async (t) => {
  const page = await open(t, view(crossing()));
  await page.selectOption("#speed", "16");
  for (const [key, tick] of [["ArrowRight", 21], ["f", 20]]) {
    await page.focus("#speed");
    await page.keyboard.press(key);
    assert.equal(await tickOf(page), tick);
    assert.equal(await page.inputValue("#speed"), "16");
  }
});

test("a click on the fault goes to its frame", async (t) => {
  const stalled = { ...crossing(), property: "time-accounting", kind: "falls-behind", message: "after frame 3 it is behind" };
  stalled.at = { tick: 0, ids: [] };
  stalled.scenarios = [{ bodies: [], frames_ms: [10, 10, 10] }];
  stalled.traces = [{ ticks: [], frames: Array(3).fill({ steps: 0 }) }];
  const page = await open(t, view(stalled));
  await page.keyboard.press("Home");
  await page.click("#log >> text=the fault");
  assert.match(await textOf(page, "#frame-note"), /^frame 3 of 3/);
});

test("a click in the second pane gives that run's numbers, and a tooltip goes when the tick changes", async (t) => {
  const page = await open(t, view(crossing(), "--beside", "reference"));
  const body = await patchOf(page, "mover", "#second-pane canvas");
  const pane = await page.locator("#second-pane").boundingBox();
  const y = body?.y ?? pane.y + pane.height / 2;
  for (let x = pane.x + 5; x < pane.x + pane.width; x += 8) {
    await page.mouse.move(x, y);
    if ((await page.isVisible("#tooltip")) && /body 2/.test(await page.textContent("#tooltip"))) {
      await page.mouse.click(x, y);
      await page.mouse.move(x + 1, y);
      break;
    }
  }
  assert.match(await textOf(page, "#numbers"), /^body 2 after tick 20 · referencex580y0/);
  assert.ok(await page.isVisible("#tooltip"));
  await page.$eval("#forward", (button) => button.click());
  await drawn(page);
  assert.ok(await page.isHidden("#tooltip"));
});

test("on a phone the controls stay in reach, and one finger leaves the picture where it is", async (t) => {
  const page = await open(t, view(parting()), { viewport: { width: 390, height: 640 } });
  const controls = await page.locator(".controls").boundingBox();
  assert.ok(controls.y + controls.height <= 641);
  const before = await patchOf(page, "fault");
  await page.$eval("#panes canvas", (canvas) => {
    canvas.setPointerCapture = () => {};
    for (const [type, clientY] of [["pointerdown", 400], ["pointermove", 0]])
      canvas.dispatchEvent(new PointerEvent(type, { pointerType: "touch", clientY }));
  });
  assert.deepEqual(await patchOf(page, "fault"), before);
  assert.equal(await page.$eval("#panes canvas", (canvas) => getComputedStyle(canvas).touchAction), "pan-y");
});

test("the page of loops states the step cost and a verdict, and keeps its first column", async (t) => {
  const capture = write("frames.json", { bodies: [], frames_ms: Array(100).fill(16) });
  tickcheck("loops", capture, "--step-cost", "20", "--page", "loops.html");
  const page = await open(t, "loops.html", { viewport: { width: 390, height: 640 } });
  assert.match(await textOf(page, "h2"), /when a step costs 20 ms/);
  assert.match(await textOf(page, "#verdict"), /^No fixed step of 60 Hz suits this.*tick at under 50 Hz/);
  await page.$eval(".scrolls", (table) => table.scrollTo(500, 0));
  assert.ok((await page.locator("tbody th").first().boundingBox()).x >= 0);
  tickcheck("loops", capture, "--page", "loops.html");
  await visit(page, "loops.html");
  assert.match(await textOf(page, "#verdict"), /^The accumulator suits this capture/);
});
