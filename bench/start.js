// How soon the server is ready, what it takes when idle, and what a first visit costs.

import { readFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";

import { chromium } from "../end2end/node_modules/@playwright/test/index.mjs";
import { Server } from "../end2end/support/server.js";
import { median } from "./applications.js";

/** @type {Record<string, number[]>} */
const figures = {};
/** @param {string} what @param {number} value */
const note = (what, value) => (figures[what] ??= []).push(value);

/** Runs in the page: resolves, with the page's clock, at the first frame that has the message box. */
const whenUsable = () =>
  new Promise((resolve) => {
    const look = () => (document.querySelector("textarea") ? resolve(performance.now()) : requestAnimationFrame(look));
    look();
  });

const browser = await chromium.launch({ executablePath: process.env.SIGNOFF_BROWSER });
for (let round = 0; round < 7; round++) {
  const server = new Server();
  for (const what of ["Ready, with a new data folder, ms", "Ready, with that folder again, ms"]) {
    if (server.running) await server.stop();
    const started = performance.now();
    await fetch(`${(await server.start()).origin}/health`);
    note(what, performance.now() - started);
  }
  const [profile, answers] = [await browser.newContext(), []];
  const page = await profile.newPage();
  page.on("requestfinished", (request) => answers.push(request.sizes()));
  await page.goto(server.link, { waitUntil: "commit" });
  note("From the sign-in link to the message box, ms", await page.evaluate(whenUsable));
  await pause(1000);
  note("That first load, KB on the wire", (await Promise.all(answers)).reduce((sum, { responseBodySize }) => sum + responseBodySize, 0) / 1000);
  for (const [what, field] of [["Idle with that tab open, MB resident", "VmRSS"], ["Of that, its own and not the program's file, MB", "RssAnon"]]) {
    note(what, Number(readFileSync(`/proc/${server.running.child.pid}/status`, "utf8").match(`${field}:\\s+(\\d+)`)?.[1]) / 1024);
  }
  await profile.close();
  await server.discard();
}
await browser.close();
console.log("| What | Median of 7 |\n|---|---|");
for (const [what, values] of Object.entries(figures)) console.log(`| ${what} | ${median(values).toFixed(0)} |`);
