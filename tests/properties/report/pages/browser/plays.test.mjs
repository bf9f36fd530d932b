import assert from "node:assert/strict";
import test from "node:test";
import { drawn, open, patchOf, replaceIn, textOf, tickcheck, view, wordsOn } from "./support.mjs";

const keysDown = async (page) => (await drawn(page), page.locator("kbd.down").allTextContents());
const MARKUP = "<img src=x></script>";

// Written out: the player walks right for 20 ticks, and in tick 21 dashes through solid 2. Solid 3 goes in tick 10.
function dashing(changes = {}) {
  const tick = (number) => ({
    bodies: [{ id: 1, capsule: [number * 2 + (number > 20 ? 30 : 0), 86, number * 2 + (number > 20 ? 30 : 0), 96, 4] }],
    ...(number === 10 && { removed: [3] }),
  });
  const solids = [
    { id: 1, box: [0, 100, 200, 16] },
    { id: 2, box: [50, 60, 4, 40] },
    { id: 3, circle: [60, -60, 20] },
    { id: 4, polygon: [[120, 100], [160, 70], [160, 100]] },
  ];
  return {
    format: 1,
    type: "play",
    property: "no-tunneling",
    kind: "crossed-wall",
    message: `the player crossed solid 2 ${MARKUP}`,
    at: { tick: 21, ids: [1, 2], position: [72, 91], proven_at: 21 },
    game: { protocol: 1, name: MARKUP, buttons: ["left", "right", "dash"], levels: ["cave"] },
    plays: [{ level: "cave", seed: 1, hold: [[20, "right"], [1, "right", "dash"], [3]] }],
    traces: [{ solids, bounds: [0, -100, 200, 216], ticks: Array.from({ length: 24 }, (_, index) => tick(index + 1)) }],
    ...changes,
  };
}

test("a play opens at its fault, and shows the buttons of each tick", async (t) => {
  const page = await open(t, view(dashing()));
  assert.equal(await textOf(page, "#position"), "tick 21 of 24");
  assert.equal(await textOf(page, "#title"), `no-tunneling fails on ${MARKUP}, in level cave`);
  assert.deepEqual(await keysDown(page), ["right", "dash"]);
  assert.equal(await wordsOn(page, "#strip"), "right\ndash");
  await page.keyboard.press("ArrowLeft");
  assert.deepEqual(await keysDown(page), ["right"]);
  await page.keyboard.press("End");
  assert.deepEqual(await keysDown(page), []);
  await page.click("#log >> text=1 solid removed");
  assert.equal(await textOf(page, "#position"), "tick 10 of 24");
  await page.keyboard.press("Space");
  await page.waitForSelector("#position:text-is('tick 24 of 24')");
});

test("a solid is drawn until it is removed", async (t) => {
  const finding = dashing();
  finding.traces[0].solids[2].circle = [60, 20, 20];
  const page = await open(t, view(finding));
  await page.keyboard.press("0");
  const without = await patchOf(page, "wall");
  await page.keyboard.press("Home");
  assert.ok((await patchOf(page, "wall")).height > 1.5 * without.height);
});

test("a play that should have agreed is laid over the other", async (t) => {
  const { plays, traces } = dashing();
  const other = structuredClone(traces[0]);
  other.ticks[20] = other.ticks[19];
  const page = await open(t, view(dashing({ property: "determinism", plays: [...plays, ...plays], traces: [...traces, other] })));
  assert.ok(await patchOf(page, "other"));
  await page.selectOption("#other", "nothing");
  assert.equal(await patchOf(page, "other"), null);
});

test("a crash in the first tick still has its page", async (t) => {
  const page = await open(t, view(dashing({ property: "rules", traces: [] })));
  assert.match(await textOf(page, "#rule"), /no trace/);
  assert.deepEqual(await keysDown(page), ["right", "dash"]);
});

test("the map has each finding and goal at its place, and leads to its play", async (t) => {
  tickcheck("init", "javascript-game");
  replaceIn("tickcheck_game.mjs", "game.walls.map", "[...game.walls, [60, 16, 8, 148]].map"); // it stops nobody
  const flags = ["--plays", "60", "--jobs", "1", "--seed", "1", "--goal", "exit", "--shrink-for", "2", "--out", "played"];
  tickcheck("play", "--game-cmd", "node tickcheck_game.mjs", ...flags);
  const page = await open(t, "played/play/index.html");
  const [level, visited] = [await patchOf(page, "wall", ".map canvas"), await page.textContent("h3 small")];
  assert.ok(parseInt(visited) > 30, visited);
  const xOf = async (selector) => {
    const { x, width } = await page.locator(selector).first().boundingBox();
    return 160 + ((x + width / 2 - level.x) * 320) / level.width;
  };
  assert.ok(Math.abs((await xOf(".map .marker.fail")) - 64) < 12);
  assert.ok(Math.abs((await xOf(".map .marker.pass")) - 286) < 4);
  await page.click(".map .marker.pass");
  await page.waitForSelector("#title:has-text('exit is reached on my-game')");
});
