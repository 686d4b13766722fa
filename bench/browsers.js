// What tests that run side by side cost: the memory of each, and its processor time.

import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

import { launch } from "../end2end/support/server.js";

const TESTS = 40;
const STEPS = 'Open /\nClick "Add to cart" in the "Desk lamp" card\nClick Cart\nType "SAVE10" into Coupon and press Enter\nWait 2 seconds\nExpect "$30.60"';

/** A process may end while it is read. @param {string} file */
function textOf(file) {
  try {
    return readFileSync(file, "utf8");
  } catch {
    return "";
  }
}

/** Of a process and all below it, with shared pages counted once. @param {number | string} id @returns {number} */
function megabytesOf(id) {
  const own = Number(textOf(`/proc/${id}/smaps_rollup`).match(/^Pss:\s+(\d+)/m)?.[1] ?? 0) / 1024;
  const children = readdirSync("/proc").filter((other) => /^\d+$/.test(other) && textOf(`/proc/${other}/stat`).split(") ").at(-1)?.split(" ")[1] === String(id));
  return children.reduce((sum, child) => sum + megabytesOf(child), own);
}

/** Of the whole machine, in seconds. */
const busyTime = () => textOf("/proc/stat").split(/\s+/).slice(1, 4).reduce((sum, ticks) => sum + Number(ticks), 0) / 100;

const [folder, shop] = [mkdtempSync(path.join(tmpdir(), "signoff-bench-")), launch(["demo", "--port", "27320"])];
try {
  for (let index = 0; index < TESTS; index++) writeFileSync(path.join(folder, `${index}.steps`), STEPS);
  console.log("| At once | Peak MB | Processor seconds a test |\n|---|---|---|");
  for (const workers of [4, 20]) {
    let peak = 0;
    const run = launch(["run", folder, "--base-url", "http://127.0.0.1:27320", "--workers", String(workers), "--timeout", "30"]);
    const [before, sampling] = [busyTime(), setInterval(() => (peak = Math.max(peak, megabytesOf(run.child.pid))), 2000)];
    const { code, output } = await run.ended;
    clearInterval(sampling);
    if (code !== 0) throw new Error(output);
    console.log(`| ${workers} | ${peak.toFixed(0)} | ${((busyTime() - before) / TESTS).toFixed(2)} |`);
  }
} finally {
  shop.child.kill();
  rmSync(folder, { recursive: true });
}
