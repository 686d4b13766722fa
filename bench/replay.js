// Replays the same steps with Signoff and with Playwright Test, on the same browser and real applications.
// The applications are installed from PyPI, npm and conda-forge, so this needs python3 and micromamba.

import { spawn, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as pause } from "node:timers/promises";

import { FLOWS } from "./flows.js";

const ROUNDS = 3;
const WORKERS = "2";
const FIRST_PORT = 47310;
const MODULES = path.resolve(import.meta.dirname, "../end2end/node_modules");

/** @param {string} folder @param {import("./flows.js").Flow} flow @param {string} baseURL @param {number} count */
function writeSuites(folder, flow, baseURL, count) {
  mkdirSync(folder);
  symlinkSync(MODULES, path.join(folder, "node_modules"));
  const config = { fullyParallel: true, reporter: "dot", use: { baseURL, launchOptions: { executablePath: process.env.SIGNOFF_BROWSER } } };
  writeFileSync(path.join(folder, "playwright.config.mjs"), `export default ${JSON.stringify(config)};`);
  let spec = 'import { expect, test } from "@playwright/test";\n';
  for (let index = 0; index < count; index++) {
    writeFileSync(path.join(folder, `${index}.steps`), flow.steps.map(([step]) => step).join("\n"));
    spec += `test("${index}", async ({ page }) => {\nconst id = crypto.randomUUID();\n${flow.steps.map(([, code]) => `await ${code};`).join("\n")}\n});\n`;
  }
  writeFileSync(path.join(folder, "flow.spec.mjs"), spec);
}

/** Seconds from the cold command to its exit. @param {string} cwd @param {string[]} command */
function time(cwd, [program, ...args]) {
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, encoding: "utf8" });
  if (status !== 0) throw new Error(`${program} failed:\n${stdout}${stderr}`);
  return (performance.now() - started) / 1000;
}

/** @param {number[]} values */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

const scratch = mkdtempSync(path.join(tmpdir(), "signoff-bench-"));
const ratios = [];
for (const [index, flow] of FLOWS.entries()) {
  const baseURL = `http://127.0.0.1:${FIRST_PORT + index}`;
  const application = spawn(path.join(import.meta.dirname, "apps", flow.app), [String(FIRST_PORT + index)], { stdio: "ignore" });
  try {
    while (!(await fetch(baseURL + flow.readyAt).then(({ ok }) => ok, () => false))) {
      if (application.exitCode !== null) throw new Error(`bench/apps/${flow.app} did not start`);
      await pause(200);
    }
    for (const count of [1, 20]) {
      const folder = path.join(scratch, `${flow.app}-${count}`);
      writeSuites(folder, flow, baseURL, count);
      const rounds = Array.from({ length: ROUNDS }, () => [
        time(folder, [String(process.env.SIGNOFF_PROGRAM), "run", ".", "--base-url", baseURL, "--workers", WORKERS]),
        time(folder, [process.execPath, path.join(MODULES, "@playwright/test/cli.js"), "test", "--workers", WORKERS]),
      ]);
      const [ours, theirs] = [0, 1].map((side) => median(rounds.map((round) => round[side])));
      ratios.push(theirs / ours);
      console.log(`${flow.app}, ${count} × ${flow.steps.length} steps: Signoff ${ours.toFixed(2)} s, Playwright ${theirs.toFixed(2)} s, ${(theirs / ours).toFixed(2)}×`);
    }
  } finally {
    application.kill();
  }
}
rmSync(scratch, { recursive: true });
console.log(`Geometric mean: ${(ratios.reduce((a, b) => a * b) ** (1 / ratios.length)).toFixed(2)}×`);
