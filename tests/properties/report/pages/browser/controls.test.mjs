import assert from "node:assert/strict";
import test from "node:test";
import { crossing, drawn, open, patchOf, textOf, view, wall, wordsOn } from "./support.mjs";

const tickOf = async (page) => Number(/\d+/.exec(await textOf(page, "#position"))[0]);
const near = (value, wanted) => assert.ok(Math.abs(value - wanted) <= 3, `${value} is not near ${wanted}`);

// With this many walls none has a label, so the colour "wall" is that of the one large wall alone.
function oneLargeWall() {
  const specks = Array.from({ length: 21 }, (_, index) => wall(index + 2, [index * 10, 100, 0.01, 0.01]));
  return view({ ticks: 1, bodies: [wall(1, [80, 30, 40, 40]), wall(30, [0, 0, 0.01, 0.01]), ...specks] });
}

test("the keys step, jump and return to the fault", async (t) => {
  const page = await open(t, view(crossing()));
  assert.equal(await tickOf(page), 20);
  const ticks = {
    ArrowRight: 21,
    "Shift+ArrowLeft": 11,
    ".": 14,
    ",": 12,
    End: 40,
    "Shift+ArrowRight": 40,
    Home: 0,
    ArrowLeft: 0,
    f: 20,
  };
  for (const [key, tick] of Object.entries(ticks)) {
    await page.keyboard.press(key);
    assert.equal(await tickOf(page), tick, key);
  }
  await page.keyboard.press("Control+ArrowRight");
  assert.equal(await tickOf(page), 20);
});

test("it plays to the end, starts over, and pauses", async (t) => {
  const page = await open(t, view(crossing()));
  await page.click("#forward");
  await page.keyboard.press("Space");
  await page.waitForSelector("#position:text-is('tick 40 of 40')");
  assert.equal(await page.getAttribute("#play", "aria-pressed"), "false");
  await page.selectOption("#speed", "64");
  await page.click("#play");
  await page.waitForSelector("#play[aria-pressed=true]");
  await page.click("#play");
  await page.waitForSelector("#play[aria-pressed=false]");
  assert.ok((await tickOf(page)) < 40);
});

test("the mouse steps and scrubs, on the slider, the strip and the list", async (t) => {
  const page = await open(t, view(crossing()));
  await page.click("#back");
  assert.equal(await tickOf(page), 19);
  const slider = await page.locator("#scrub").boundingBox();
  await page.mouse.move(slider.x + slider.width / 2, slider.y + slider.height / 2);
  await page.mouse.down();
  await page.mouse.move(slider.x + slider.width, slider.y);
  await page.mouse.up();
  assert.equal(await tickOf(page), 40);
  await page.click("#strip", { position: { x: 20, y: 40 } });
  assert.equal(await textOf(page, "#frame-note"), "frame 1 of 20: 33.333 ms, 2 steps run, 2 due");
  await page.click("#log >> text=the fault");
  assert.equal(await tickOf(page), 20);
});

test("dragging pans, the wheel zooms about the pointer, and Fit undoes both", async (t) => {
  const page = await open(t, oneLargeWall());
  const first = await patchOf(page, "wall");
  await page.mouse.move(first.x, first.y);
  await page.mouse.down();
  await page.mouse.move(first.x - 100, first.y + 30, { steps: 3 });
  await page.mouse.up();
  await page.mouse.wheel(0, -200);
  await drawn(page);
  const moved = await patchOf(page, "wall");
  near(moved.x, first.x - 100);
  near(moved.y, first.y + 30);
  near(moved.width, first.width * Math.exp(0.5));
  await page.click("#fit");
  assert.deepEqual(await patchOf(page, "wall"), first);
});

test("the keys pan and zoom", async (t) => {
  const page = await open(t, oneLargeWall());
  const first = await patchOf(page, "wall");
  for (const key of ["+", "d", "w"]) await page.keyboard.press(key);
  const moved = await patchOf(page, "wall");
  near(moved.width, first.width * 1.5);
  near(moved.x, first.x - 60);
  near(moved.y, first.y + 60);
});

test("a body's numbers show on hover, and stay after a click", async (t) => {
  const page = await open(t, view({ ticks: 3, bodies: [{ id: 7, box: [5, 6, 10, 10], hp: 4, mass: 2 }] }));
  const pane = await page.locator("#panes").boundingBox();
  await page.mouse.click(pane.x + pane.width / 2, pane.y + pane.height / 2);
  await page.mouse.move(pane.x + pane.width / 2 + 1, pane.y + pane.height / 2);
  const numbers = "body 7 at the startx5y6speed x0speed y0hp4size10 × 10mass2";
  assert.equal(await textOf(page, "#tooltip"), numbers);
  await page.mouse.move(pane.x + 5, pane.y + 5);
  assert.ok(await page.isHidden("#tooltip"));
  assert.equal(await textOf(page, "#numbers"), numbers);
});

test("the reference's run stands beside the faulty one, and follows it", async (t) => {
  const page = await open(t, view(crossing(), "--beside", "reference"));
  assert.deepEqual(await page.locator(".caption").allTextContents(), ["toy", "reference"]);
  await page.keyboard.press("ArrowLeft");
  const early = await patchOf(page, "other", "#second-pane canvas");
  await page.keyboard.press("End");
  const stopped = await patchOf(page, "other", "#second-pane canvas");
  assert.ok(stopped.x > early.x);
  assert.match(await wordsOn(page, "#second-pane canvas"), /body 2/);
  assert.doesNotMatch(await wordsOn(page), /body 2/);
});
