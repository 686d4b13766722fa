// Replays the same steps with Signoff and with Playwright Test, on the same browser and real applications.

import { spawn, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as pause } from "node:timers/promises";

import { forEachApplication, median } from "./applications.js";
import { writeCopies } from "./flows.js";

const ROUNDS = 3;
const WORKERS = "2";
const MODULES = path.resolve(import.meta.dirname, "../end2end/node_modules");

/** @param {string} folder @param {import("./flows.js").Flow} flow @param {string} baseURL @param {number} count */
function writeSuites(folder, flow, baseURL, count) {
  writeCopies(folder, flow, count);
  symlinkSync(MODULES, path.join(folder, "node_modules"));
  const config = { fullyParallel: true, reporter: "dot", use: { baseURL, launchOptions: { executablePath: process.env.SIGNOFF_BROWSER } } };
  writeFileSync(path.join(folder, "playwright.config.mjs"), `export default ${JSON.stringify(config)};`);
  let spec = 'import { expect, test } from "@playwright/test";\n';
  for (let index = 0; index < count; index++) {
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

/** The most megabytes that the program itself, without its children, had resident. Linux only. @param {string} cwd @param {string[]} command */
async function peakMemory(cwd, [program, ...args]) {
  const child = spawn(program, args, { cwd, stdio: "ignore" });
  let kilobytes = 0;
  while (child.exitCode === null && child.signalCode === null) {
    // A process that has just ended has a status without this line.
    kilobytes = Number(readFileSync(`/proc/${child.pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)?.[1] ?? kilobytes);
    await pause(10);
  }
  if (child.exitCode !== 0) throw new Error(`${program} failed`);
  return (kilobytes * 1024) / 1e6;
}

const scratch = mkdtempSync(path.join(tmpdir(), "signoff-bench-"));
const ratios = [];
await forEachApplication(async (flow, baseURL) => {
  const signoff = [String(process.env.SIGNOFF_PROGRAM), "run", ".", "--base-url", baseURL, "--workers", WORKERS];
  const playwright = [process.execPath, path.join(MODULES, "@playwright/test/cli.js"), "test", "--workers", WORKERS];
  for (const count of [1, 20]) {
    const folder = path.join(scratch, `${flow.app}-${count}`);
    writeSuites(folder, flow, baseURL, count);
    const rounds = Array.from({ length: ROUNDS }, () => [time(folder, signoff), time(folder, playwright)]);
    const [ours, theirs] = [0, 1].map((side) => median(rounds.map((round) => round[side])));
    ratios.push(theirs / ours);
    console.log(`${flow.app}, ${count} × ${flow.steps.length} steps: Signoff ${ours.toFixed(2)} s, Playwright ${theirs.toFixed(2)} s, ${(theirs / ours).toFixed(2)}×`);
    if (count > 1 && process.platform === "linux") console.log(`  Signoff's peak memory, without its browser: ${(await peakMemory(folder, signoff)).toFixed(0)} MB`);
  }
});
rmSync(scratch, { recursive: true });
console.log(`Geometric mean: ${(ratios.reduce((a, b) => a * b) ** (1 / ratios.length)).toFixed(2)}×`);
