// Replays each flow many times while both cores are kept busy. Usage: node bench/flakes.js [COUNT]

import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

import { launch } from "../end2end/support/server.js";
import { forEachApplication } from "./applications.js";
import { writeCopies } from "./flows.js";

const COUNT = Number(process.argv[2] ?? 200);
const CORES = 2;
// It ends with its parent, even one that is killed.
const BUSY_LOOP = `while (process.ppid === ${process.pid});`;

await forEachApplication(async (flow, baseURL) => {
  const folder = mkdtempSync(path.join(tmpdir(), "signoff-bench-"));
  writeCopies(folder, flow, COUNT);
  const loops = Array.from({ length: CORES }, () => spawn(process.execPath, ["--eval", BUSY_LOOP], { stdio: "ignore" }));
  try {
    const { code, output } = await launch(["run", folder, "--base-url", baseURL, "--workers", String(CORES)]).ended;
    console.log(`${flow.app}, ${COUNT} times under load:\n${output.replace(/^✓.*\n/gm, "").trim()}`);
    if (code !== 0) process.exitCode = 1;
  } finally {
    for (const loop of loops) loop.kill();
    rmSync(folder, { recursive: true });
  }
});
