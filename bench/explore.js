// What Explore finds, and what its suite catches, on a site whose faults can be switched on one by one.
// Usage: node bench/explore.js [SECONDS]    SECONDS is the budget of each exploration.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as pause } from "node:timers/promises";

import { PROGRAM, launch } from "../end2end/support/server.js";

/** @typedef {{start: (port: number, faults: string[]) => string[], bugs: string[], breakages: string[], accounts: Record<string, string>}} Subject */

const SITE = "http://127.0.0.1:27320";

/** @template T @param {Subject} subject @param {string[]} faults @param {() => Promise<T>} use */
async function withSite(subject, faults, use) {
  const [program, ...given] = subject.start(Number(new URL(SITE).port), faults);
  const site = spawn(program, given, { stdio: "ignore" });
  const ended = once(site, "exit");
  try {
    while (!(await fetch(SITE).then(Boolean, () => false))) {
      if (site.exitCode !== null) throw new Error(`the site did not start with ${faults}`);
      await pause(50);
    }
    return await use();
  } finally {
    site.kill();
    await ended;
  }
}

/** A planted bug counts as found if a filed test passes on the clean site, and fails with only that bug on. @param {Subject} subject @param {string} seconds @param {string} folder */
export async function measure(subject, seconds, folder) {
  const accounts = Object.entries(subject.accounts);
  const secrets = Object.fromEntries(accounts.map(([, password], index) => [`SIGNOFF_SECRET_ACCOUNT${index}`, password]));
  const logins = accounts.flatMap(([user], index) => ["--account", `${user}:ACCOUNT${index}`]);
  const explore = async (/** @type {string} */ name) => {
    const [out, began] = [path.join(folder, name), performance.now()];
    const { code, output } = await launch(["explore", SITE, "--out", out, "--budget", seconds, ...logins], secrets).ended;
    if (code !== 0) throw new Error(output);
    /** @type {{title: string}[]} */
    const bugs = JSON.parse(readFileSync(path.join(out, "bugs.json"), "utf8"));
    const tests = readdirSync(out).filter((file) => file.endsWith(".steps")).length;
    console.log(`${name}: ${tests} tests and ${bugs.length} bugs, in ${Math.round((performance.now() - began) / 1000)} s`);
    return bugs;
  };
  const failures = (/** @type {string[]} */ faults, /** @type {string[]} */ ...selection) =>
    withSite(subject, faults, async () => {
      const { code, output } = await launch(["run", ...selection, "--timeout", "2", "--workers", "4"], secrets).ended;
      if (code > 1) throw new Error(output);
      return [...output.matchAll(/^✗ (.*?) +\S+ s$/gm)].map(([, title]) => title);
    });
  /** @param {string} what @param {string[]} faults @param {string[]} selection */
  const tally = async (what, faults, ...selection) => {
    const [anyway, missed] = [await failures([], ...selection), []];
    for (const fault of faults) if ((await failures([fault], ...selection)).every((test) => anyway.includes(test))) missed.push(fault);
    console.log(`${faults.length - missed.length} of ${faults.length} ${what}. Missed: ${missed.join(", ") || "none"}. Failing on the clean site: ${anyway.join(", ") || "none"}`);
  };

  await withSite(subject, [], async () => {
    for (const { title } of await explore("clean")) console.log(`  false report: ${title}`);
    await explore("clean");
  });
  await withSite(subject, subject.bugs, () => explore("buggy"));
  if (existsSync(path.join(folder, "buggy", "bugs"))) await tally("bugs found", subject.bugs, path.join(folder, "buggy"), "--tag", "Bug");
  await tally("breakages caught", subject.breakages, path.join(folder, "clean"));
}

if (import.meta.filename === process.argv[1]) {
  const { output } = await launch(["demo", "--list"]).ended;
  const listed = (/** @type {string} */ kind) => [...output.matchAll(new RegExp(`^${kind} (.+?):`, "gm"))].map(([, name]) => name);
  const folder = mkdtempSync(path.join(tmpdir(), "signoff-bench-"));
  /** @type {Subject} */
  const shop = {
    start: (port, faults) => [PROGRAM, "demo", "--port", String(port), ...faults.flatMap((fault) => ["--fault", fault])],
    bugs: listed("bug"),
    breakages: listed("breakage"),
    accounts: { "ada@example.com": "demo-shop-1", "grace@example.com": "demo-shop-2" },
  };
  await measure(shop, process.argv[2] ?? "300", folder);
  rmSync(folder, { recursive: true });
}
