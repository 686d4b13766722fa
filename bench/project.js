// How fast lists, searches and charts answer in a project of 50,000 test cases and 1,000,000 results.

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

import { chromium } from "../end2end/node_modules/@playwright/test/index.mjs";
import { Server, launch } from "../end2end/support/server.js";
import { Tester } from "../end2end/support/tester.js";

const [CASES, REQUIREMENTS, OBJECTS, RUNS, RESULTS_IN_A_RUN, ROUNDS] = [50_000, 5000, 10_000, 200, 5000, 40];
const WORDS = "cart coupon invoice search login refund address order review basket export profile filter upload report tax stock gift voucher return".split(" ");

let state = 1;
/** The same numbers on every run. @param {number} below */
const random = (below) => (state = (state * 48271) % 2147483647) % below;
const word = () => WORDS[random(WORDS.length)];
/** @param {number} length */
const range = (length) => Array.from({ length }, (_, index) => index);

/** @param {string} folder @returns {string[]} the titles */
function writeProject(folder) {
  /** @param {string} name @param {string} text */
  const write = (name, text) => {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), text);
  };
  const files = range(CASES).map((index) => `tests/${WORDS[index % 20]}/Part ${index % 500}/${index}.steps`);
  const titles = files.map((file, index) => {
    const title = `The ${word()} keeps its ${word()} after a ${word()} ${index}`;
    const steps = range(4).map(() => `Click the "${word()} ${random(500)}" button\nType "${word()}" into "${word()}"`);
    const about = `suites: [Regression, Suite ${index % 49}]\npriority: ${["low", "medium", "high", "critical"][random(4)]}\nareas: [${word()}]`;
    write(file, `---\n${about}\ndescription: Shows that the ${word()} is right once the ${word()} has changed.\n---\n# ${title}\nOpen /${word()}\n${steps.join("\n")}\nExpect "${word()} saved"\n`);
    return title;
  });
  for (const index of range(REQUIREMENTS)) {
    const requirement = { key: `SHOP-${index}`, title: `A ${word()} has a ${word()}`, release: `R${index % 10}`, sprint: `Sprint ${index % 40}`, test_cases: files.slice(index * 10, index * 10 + random(11)) };
    write(`requirements/${index}.yaml`, JSON.stringify(requirement));
  }
  write("objects.signoff.yaml", range(OBJECTS).map((index) => `- ${JSON.stringify({ page: `/${WORDS[index % 20]}`, target: `the "${word()} ${index}" button` })}`).join("\n"));
  return titles;
}

/** @template T @param {string} what @param {() => Promise<T>} work */
async function timed(what, work) {
  const started = performance.now();
  await work();
  console.log(`${what}: ${((performance.now() - started) / 1000).toFixed(1)} s`);
}

const [folder, server] = [mkdtempSync(path.join(tmpdir(), "signoff-bench-")), await new Server().start()];
const browser = await chromium.launch({ executablePath: process.env.SIGNOFF_BROWSER });
try {
  const page = await browser.newPage();
  const tester = await new Tester(page, server).signIn();
  const [titles, SIGNOFF_TOKEN] = [writeProject(folder), await tester.api("tokens/create", { name: "CI" })];
  await timed("From `signoff push` to the card", async () => {
    await page.goto((await launch(["push", folder, "--server", server.origin], { SIGNOFF_TOKEN }).ended).output.match(/http\S+/)[0]);
    await tester.card.waitFor({ timeout: 300_000 });
  });
  await timed("From Allow to the end of the import", () => tester.button("Allow").click().then(() => tester.button("Undo").waitFor({ timeout: 300_000 })));
  await timed(`Reporting ${RUNS} runs`, async () => {
    for (const run of range(RUNS)) {
      const results = range(RESULTS_IN_A_RUN).map((index) => {
        const [title, verdict] = [titles[(run * RESULTS_IN_A_RUN + index) % CASES], random(20) ? "passed" : "failed"];
        return { case: title, title, verdict, milliseconds: 200 + random(5000), evidence: { steps: range(3).map((line) => ({ line, text: `Click "${word()}"`, verdict, milliseconds: 9 })) } };
      });
      const body = JSON.stringify({ report: { name: "CI", environment: "", started_at: Date.now() - (RUNS - run) * 43_200_000, results } });
      const response = await fetch(`${server.origin}/api/runs/report`, { method: "POST", body, headers: { authorization: `Bearer ${SIGNOFF_TOKEN}`, "content-type": "application/json" } });
      if (!response.ok) throw new Error(await response.text());
    }
  });
  await timed("Exporting", () => tester.api("project/export").then(() => {}));

  const suites = Object.fromEntries((await tester.api("records/names", { kind: "suite" })).map(([id, name]) => [name, id]));
  /** @type {Record<string, () => [string, object]>} */
  const questions = {
    "Test cases, any page": () => ["tests", { page: random(CASES / 50) }],
    "Search, two words": () => ["tests", { query: `${word()} ${random(CASES)}` }],
    "Search that finds nothing": () => ["tests", { query: `${word()} zebra${random(99)}` }],
    "Folder, priority and result": () => ["tests", { folder: word(), priority: "high", result: "failed" }],
    "A suite of 50,000, any page": () => ["tests", { linked_to: suites.Regression, page: random(CASES / 50) }],
    "Search in that suite": () => ["tests", { linked_to: suites.Regression, query: `zebra${random(99)}` }],
    "One test case": () => ["tests/get", { id: 1 + random(CASES) }],
    Folders: () => ["folders", {}],
    "Suites, with their results": () => ["records/list", { kind: "suite" }],
    "Coverage matrix": () => ["records/list", { kind: "requirement", within: `R${random(10)}`, query: word() }],
    Objects: () => ["objects", { query: `${random(OBJECTS)}`, page: 0 }],
    Runs: () => ["runs", { page: random(RUNS / 50) }],
    "A run's results, any page": () => ["runs/get", { id: 1 + random(RUNS), page: random(RESULTS_IN_A_RUN / 50) }],
    "A run's failures": () => ["runs/get", { id: 1 + random(RUNS), only_failed: true }],
    "Records for @": () => ["records", { query: `zebra${random(99)}` }],
    Dashboard: () => ["dashboard", { days: 90 }],
  };
  console.log("| What | Median, ms | 95th percentile, ms |\n|---|---|---|");
  for (const [what, question] of Object.entries(questions)) {
    const times = [];
    for (const round of range(ROUNDS)) {
      const started = performance.now();
      await tester.api(...question());
      times[round] = performance.now() - started;
    }
    times.sort((a, b) => a - b);
    console.log(`| ${what} | ${times[ROUNDS / 2].toFixed(0)} | ${times[Math.ceil(ROUNDS * 0.95) - 1].toFixed(0)} |`);
  }
} finally {
  await browser.close();
  await server.discard();
  rmSync(folder, { recursive: true });
}
