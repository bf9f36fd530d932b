import assert from "node:assert/strict";
import test from "node:test";
import {
  crossing,
  drawn,
  open,
  patchOf,
  read,
  textOf,
  tickcheck,
  view,
  visit,
  wall,
  wordsOn,
  write,
} from "./support.mjs";

const COMPARING = ["order-independence", "frame-independence", "determinism", "rollback", "no-phantom-hits", "symmetry"];
const OF_THE_CLOCK = ["bounded-steps", "time-accounting"];

function findFault({ name, property }) {
  const engine = ["--engine", "mutant", "--option", `fault=${name}`];
  const search = ["--property", property, "--seed", "1", "--first-failure"];
  const report = tickcheck("check", ...engine, ...search, "--out", name, "--json");
  return JSON.parse(report).properties[0];
}

async function expectFaultInSight(page, finding) {
  assert.equal(await textOf(page, "#message"), finding.message.replaceAll("`", "")); // they are set as code
  if (OF_THE_CLOCK.includes(finding.property) || finding.kind === "steps-differ") {
    assert.ok((await textOf(page, "#frame-note.wrong")).startsWith(/frame \d+ /.exec(finding.message)[0]));
    return assert.ok(await patchOf(page, "fault", "#strip"));
  }
  assert.match(await textOf(page, "#position"), new RegExp(`^tick ${finding.at.tick}\\b`));
  const words = await wordsOn(page);
  for (const id of finding.at.ids.slice(0, 1)) assert.match(words, new RegExp(`^\\S+ ${id}\\b`, "m"));
  if (finding.property === "smooth-render" && finding.unit) assert.match(words, /drawn here/);
  if (!COMPARING.includes(finding.property)) return;
  assert.ok(await page.isVisible("#second-pane"));
  assert.ok(await page.$(".differs, #log .other, #frame-note.wrong"), "no difference is marked");
}

test("the page of each planted fault opens on that fault", async (t) => {
  const page = await open(t);
  const { mutants, properties } = JSON.parse(tickcheck("list", "--json"));
  const seen = new Set();
  for (const mutant of mutants) {
    const result = findFault(mutant);
    // Whether each one is caught is for the tests of the properties to say.
    if (result.verdict !== "fail") continue;
    await visit(page, result.page);
    await t.test(mutant.name, () => expectFaultInSight(page, read(result.finding)));
    seen.add(mutant.property);
  }
  // `expectations` generates no cases, so no fault is planted for it.
  assert.deepEqual(
    properties.map(({ name }) => name).filter((name) => !seen.has(name)),
    ["expectations"],
  );
});

test("two runs are overlaid, and the least difference can be read", async (t) => {
  const finding = { ...crossing(), property: "determinism", kind: "runs-differ", at: { tick: 20, ids: [2] } };
  finding.scenarios.push(finding.scenarios[0]);
  finding.traces.push(structuredClone(finding.traces[0]));
  finding.traces[1].ticks[19].bodies[0].position[0] = 600.000000001;
  const page = await open(t, view(finding));
  assert.deepEqual(await page.locator(".differs td").allTextContents(), ["x", "600", "600.000000001"]);
  assert.match(await wordsOn(page), /in the other run: 1e-9 px away/);
  await page.selectOption("#other", "nothing");
  assert.equal(await patchOf(page, "other"), null);
});

test("a rewind undoes a death", async (t) => {
  const bodies = [wall(1, [11, 0, 5, 10]), { id: 2, box: [0, 0, 10, 10], velocity: [40, 0], hp: 1 }];
  bodies[0].damage = 1;
  const page = await open(t, view({ ticks: 3, bodies, rewinds: [{ after_tick: 3, to_tick: 0 }] }));
  const dead = [];
  for (let step = 1; step <= 6; ++step) {
    await page.keyboard.press("ArrowRight");
    dead.push(/dead/.test(await wordsOn(page)));
  }
  assert.deepEqual(dead, [false, true, true, false, true, true]);
});

test("names and messages stay text", async (t) => {
  const text = `</script><!--<script><b id="made">&amp; "'\`\${1} </title></noscript>`;
  const finding = { ...crossing(), property: text, kind: text, message: text, options: { [text]: text } };
  Object.assign(finding.engine, { name: text, version: text });
  Object.assign(finding.traces[0].ticks[19], { events: [{ type: "update", id: 2, system: text }] });
  Object.assign(finding.traces[0].ticks[19].bodies[0], { state: text, animation: text });
  const page = await open(t, view(finding, "--beside", "reference"));
  assert.equal(await page.title(), `${text} fails on ${text}`);
  for (const id of ["title", "kind", "message", "numbers", "log", "settings", "first-caption"]) {
    assert.ok((await textOf(page, `#${id}`)).includes(text), id);
  }
  assert.equal(await page.$("#made"), null);
});

test("a finding opens with no trace, with numbers that are not finite, and with a trace that does not fit", async (t) => {
  const page = await open(t, view({ ...crossing(), traces: [] }));
  assert.match(await textOf(page, "#rule"), /no trace/);
  assert.ok(await page.isDisabled("#play"));
  const broken = crossing();
  broken.traces[0].ticks[19].bodies = [
    { id: 2, position: ["NaN", "Infinity"] },
    { id: 99, position: [0, 0] },
  ];
  await visit(page, view(broken));
  assert.match(await textOf(page, "#numbers"), /xNaNyInfinity/);
  await visit(page, view({ ...broken, at: { tick: 999, ids: [55] }, traces: [{ ticks: [], frames: [{ steps: 9 }] }] }));
  assert.equal(await textOf(page, "#position"), "tick 0 of 0");
});

test("a wall of 1/256 px is visible in a wide world", async (t) => {
  const specks = Array.from({ length: 20 }, (_, index) => ({ id: index + 2, box: [index * 5000, 0, 1, 1] }));
  const page = await open(t, view({ ticks: 1, bodies: [wall(1, [50000, 1000, 1 / 256, 30000]), ...specks] }));
  const patch = await patchOf(page, "edge");
  assert.ok(patch.width >= 2 && patch.height > 150, JSON.stringify(patch));
});

test("a level of 50,000 tiles is drawn whole, without a call for each tile", async (t) => {
  const tiles = Array.from({ length: 50000 }, (_, at) =>
    wall(at + 2, [(at % 250) * 32, Math.floor(at / 250) * 32, 16, 16]),
  );
  const page = await open(
    t,
    view({ ticks: 120, bodies: [{ id: 1, box: [18, 18, 8, 8], velocity: [900, 0] }, ...tiles] }),
  );
  const level = await patchOf(page, "edge");
  assert.ok(Math.abs(level.width / level.height - 250 / 200) < 0.02);
  const { calls, frameMs } = await page.evaluate(async () => {
    let calls = 0;
    for (const name of ["fill", "fillRect", "stroke", "strokeRect"]) {
      const call = CanvasRenderingContext2D.prototype[name];
      CanvasRenderingContext2D.prototype[name] = function (...values) {
        return (++calls, call.apply(this, values));
      };
    }
    const start = performance.now();
    for (let frame = 0; frame < 60; ++frame) {
      document.dispatchEvent(new KeyboardEvent("keydown", { key: frame % 2 ? "a" : "d" }));
      await new Promise(requestAnimationFrame);
    }
    return { calls: calls / 60, frameMs: (performance.now() - start) / 60 };
  });
  assert.ok(calls > 0 && calls < 500, `${calls} calls a frame`);
  t.diagnostic(`panning takes ${frameMs.toFixed(1)} ms a frame`);
  await page.screenshot({ path: "screenshots/level.png" });
});

test("every kind of page fits a wide and a narrow window, light and dark", async (t) => {
  const frames = Array.from({ length: 600 }, (_, at) => (at % 170 === 100 ? 90 + at : 14 + (at % 7)));
  tickcheck(
    "loops",
    write("frames.json", { bodies: [], frames_ms: frames }),
    "--step-cost",
    "18",
    "--page",
    "loops.html",
  );
  tickcheck("compare", "--engine", "textbook", "--engine", "reference", "--cases", "40", "--page", "compare.html");
  const clock = findFault({ name: "remainder-dropped", property: "time-accounting" }).page;
  const pages = {
    beside: view(crossing(), "--beside", "reference"),
    clock,
    loops: "loops.html",
    compare: "compare.html",
  };
  for (const [width, colorScheme] of [
    [1280, "light"],
    [1280, "dark"],
    [360, "light"],
    [360, "dark"],
  ]) {
    const page = await open(t, undefined, { viewport: { width, height: 720 }, colorScheme });
    for (const [name, file] of Object.entries(pages)) {
      await visit(page, file);
      // Firefox's scroll bar takes some of the window's width.
      const overhang = () => document.documentElement.scrollWidth - document.documentElement.clientWidth;
      assert.equal(await page.evaluate(overhang), 0, name);
      await page.screenshot({ path: `screenshots/${name}-${width}-${colorScheme}.png`, fullPage: true });
    }
    await page.click("a.fail");
    await page.waitForSelector("#title:has-text('fails on textbook')");
    await drawn(page);
    assert.ok(await patchOf(page, "fault"));
  }
});
