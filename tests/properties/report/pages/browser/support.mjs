// Makes pages with the program, opens them from their files, and reads what they show.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

export const folder = fs.mkdtempSync(path.join(os.tmpdir(), "tickcheck-browser-"));
const quiet = ["gpu", "quic", "background-networking", "component-update", "sync"].map((name) => `--disable-${name}`);
// The channel drives an ordinary Firefox, by WebDriver BiDi.
const browser = await (process.env.ENGINE === "firefox"
  ? firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX })
  : chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--no-first-run", ...quiet] }));
after(async () => {
  await browser.close();
  fs.rmSync(folder, { recursive: true });
});

export function tickcheck(...words) {
  const result = spawnSync(process.env.TICKCHECK, words, { cwd: folder, encoding: "utf8" });
  assert.ok(result.status === 0 || result.status === 1, result.stderr);
  return result.stdout;
}

export const read = (name) => JSON.parse(fs.readFileSync(path.join(folder, name), "utf8"));

export function write(name, content) {
  fs.writeFileSync(path.join(folder, name), JSON.stringify(content));
  return name;
}

export function replaceIn(name, text, replacement) {
  const file = path.join(folder, name);
  fs.writeFileSync(file, fs.readFileSync(file, "utf8").replace(text, replacement));
}

export function view(content, ...flags) {
  tickcheck("view", write("viewed.json", content), "-o", "viewed.html", ...flags);
  return "viewed.html";
}

// Keeps the words of each canvas's latest picture.
function recordWords() {
  const { clearRect, fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.clearRect = function (...values) {
    this.canvas.words = [];
    clearRect.apply(this, values);
  };
  CanvasRenderingContext2D.prototype.fillText = function (...values) {
    this.canvas.words.push(values[0]);
    fillText.apply(this, values);
  };
}

export const drawn = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

export async function visit(page, name) {
  await page.goto(pathToFileURL(path.join(folder, name)).href);
  await drawn(page);
}

// The test fails if the page reports an error, or asks for anything but a page on disk.
export async function open(test, name, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1200, height: 720 }, ...options });
  const problems = [];
  page.on("pageerror", (error) => problems.push(`${page.url()}: ${error.stack}`));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("request", (request) => /^file:.*\.html$/.test(request.url()) || problems.push(request.url()));
  test.after(async () => {
    await page.close();
    assert.deepEqual(problems, []);
  });
  await page.addInitScript(recordWords);
  if (name) await visit(page, name);
  return page;
}

export async function textOf(page, selector) {
  await drawn(page);
  return page.textContent(selector);
}

export async function wordsOn(page, selector = "#panes canvas") {
  await drawn(page);
  return (await page.$eval(selector, (canvas) => canvas.words)).join("\n");
}

// Where a canvas shows one of the page's colours, at any opacity, in the page's pixels. Null if nowhere.
export async function patchOf(page, tone, selector = "#panes canvas") {
  await drawn(page);
  return page.$eval(selector, findPatch, tone);
}

function findPatch(canvas, tone) {
  const colour = getComputedStyle(canvas).getPropertyValue(`--${tone}`).trim();
  const wanted = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  let [left, top, right, bottom] = [Infinity, Infinity, -1, -1];
  for (let at = 0; at < data.length; at += 4) {
    if (data[at + 3] < 100 || wanted.some((value, channel) => Math.abs(data[at + channel] - value) > 3)) continue;
    const [x, y] = [(at / 4) % width, Math.floor(at / 4 / width)];
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
  }
  const origin = canvas.getBoundingClientRect();
  const [x, y] = [origin.x + (left + right) / 2, origin.y + (top + bottom) / 2];
  return right < 0 ? null : { x, y, width: right - left + 1, height: bottom - top + 1 };
}

export const wall = (id, box) => ({ id, kind: "static", box });

// Written out, so that what a test expects does not depend on an engine: body 2 crosses wall 1 in tick 20 of 40.
export function crossing() {
  const state = (tick) => ({ id: 2, position: [tick * 30, 0], velocity: [1800, 0] });
  return {
    format: 1,
    property: "no-tunneling",
    kind: "crossed-wall",
    message: "body 2 crossed wall 1 in tick 20",
    at: { tick: 20, ids: [2, 1] },
    engine: { protocol: 1, name: "toy", features: ["loop"] },
    scenarios: [
      {
        bodies: [wall(1, [590, -50, 2, 100]), { id: 2, box: [0, 0, 10, 10], velocity: [1800, 0] }],
        frames_ms: Array(20).fill(100 / 3),
      },
    ],
    traces: [
      {
        ticks: Array.from({ length: 40 }, (_, index) => ({ bodies: [state(index + 1)] })),
        frames: Array(20).fill({ steps: 2 }),
      },
    ],
  };
}
