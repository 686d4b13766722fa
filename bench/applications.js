// The applications are installed from PyPI, npm and conda-forge, so this needs python3 and micromamba.

import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { setTimeout as pause } from "node:timers/promises";

import { FLOWS } from "./flows.js";

const FIRST_PORT = 27310;

/** Keeps each application running, in turn, while `use` works on it. @param {(flow: import("./flows.js").Flow, baseURL: string) => unknown} use */
export async function forEachApplication(use) {
  for (const [index, flow] of FLOWS.entries()) {
    const baseURL = `http://127.0.0.1:${FIRST_PORT + index}`;
    const application = spawn(path.join(import.meta.dirname, "apps", flow.app), [String(FIRST_PORT + index)], { stdio: "ignore" });
    const ended = once(application, "exit");
    try {
      while (!(await fetch(baseURL + flow.readyAt).then(({ ok }) => ok, () => false))) {
        if (application.exitCode !== null) throw new Error(`bench/apps/${flow.app} did not start`);
        await pause(200);
      }
      await use(flow, baseURL);
    } finally {
      application.kill();
      await ended;
    }
  }
}

/** @param {number[]} values */
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
