// What goes wrong around a server: it is killed, its disk fills up, its browser dies, a tab stops reading.

import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as pause } from "node:timers/promises";

import { zip } from "../support/files.js";
import { expect, test } from "../support/fixtures.js";
import { Server } from "../support/server.js";
import { Client } from "../support/team.js";
import { create } from "../support/tester.js";

const KILLS = Number(process.env.KILLS ?? 10);

/** The other processes whose command names the server's data folder: its browser's, and its MCP programs. */
function helpersOf({ data, running }) {
  const names = (id) => {
    try {
      return readFileSync(`/proc/${id}/cmdline`, "utf8").includes(data);
    } catch {
      return false;
    }
  };
  return readdirSync("/proc").map(Number).filter((id) => id && id !== running.child.pid && names(id));
}

test.skip(process.platform !== "linux", "these read /proc");

test("kill -9 at random moments loses no acknowledged write, doubles none, and leaves no process", async ({ server, model, site }) => {
  test.setTimeout(60_000 + KILLS * 8000);
  let seed = 7;
  const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
  const program = path.resolve(import.meta.dirname, "../node_modules/@modelcontextprotocol/server-filesystem/dist/index.js");
  server.args = ["--mcp-config", path.join(server.data, "mcp.json")];
  writeFileSync(server.args[1], JSON.stringify({ mcpServers: { files: { command: process.execPath, args: [program, server.data] } } }));
  await server.crashAndRestart();
  const owner = await Client.owner(server);
  site.pages["/"] = "Hello";
  const [demo, greets] = [(await owner.api("overview")).demo_url, await owner.act("create_test_case", { title: "Greets", steps: ["Open /", 'Expect "Hello"'], base_url: site.url })];
  const answer = ({ messages }) => {
    const title = messages.at(-1).role !== "tool" && JSON.stringify(messages.at(-1)).match(/Turn-\d+/)?.[0];
    return title ? [create(title)] : "Saved.";
  };
  model.will(...Array(KILLS * 200).fill(answer));

  const acknowledged = [];
  let [count, isAlive] = [0, true];
  /** Acknowledged once the decision has been answered. */
  const allow = async (conversation, titles) => {
    const socket = await owner.socket();
    socket.tell({ watch: { conversation, after: 0 } });
    while (isAlive && !/^\{"(held|ended)"/.test(JSON.stringify(socket.entries.at(-1)?.event))) await pause(5);
    socket.close();
    const { seq: card, event } = socket.entries.at(-1);
    await owner.api("conversations/decide", { conversation, card, choices: event.held.calls.map((call) => ({ call, decision: "allowed", edits: {}, note: null })) });
    acknowledged.push(...titles);
  };
  const works = {
    edit: (title) => owner.act("create_test_case", { title, steps: ["Open /"] }).then(() => acknowledged.push(title)),
    Turn: async (title) => allow(await owner.say(`Please write the test that is called ${title}`), [title]),
    async import(title) {
      const titles = Array.from({ length: 30 }, (_, index) => `${title}/${index}`);
      const archive = zip(Object.fromEntries(titles.map((one, index) => [`tests/${title}-${index}.steps`, `# ${one}\nOpen /${one}`])));
      await allow(Number((await owner.api("project/import", { zip: archive.toString("base64") })).match(/\d+/)[0]), titles);
    },
    run: () => owner.act("run_tests", { ids: [greets] }).then(() => pause(400)),
    explore: async () => allow(await owner.say(demo, null, "explore"), []).then(() => pause(3000)),
  };
  for (let kill = 0; kill < KILLS; kill++) {
    isAlive = true;
    const working = Object.entries(works).map(async ([name, work]) => {
      while (isAlive) await work(`${name}-${count++}`).then(() => pause(30), (error) => expect(isAlive, String(error)).toBe(false));
    });
    await pause(random(2500));
    isAlive = false;
    await server.stop("SIGKILL");
    await expect.poll(() => helpersOf(server), { intervals: [50] }).toEqual([]);
    await Promise.all(working);
    await server.start();
  }

  let titles;
  // What was approved just before the last kill is written just after the start.
  await expect(async () => {
    titles = [];
    for (let page = 0, more = true; more; page++) {
      const { items, has_more } = await owner.api("tests", { page });
      titles.push(...items.map(({ content }) => content.title));
      more = has_more;
    }
    const stored = new Set(titles);
    expect([acknowledged.filter((title) => !stored.has(title)), titles.length - stored.size]).toEqual([[], 0]);
  }).toPass({ timeout: 30_000 });
  console.log(`${KILLS} kills, ${acknowledged.length} acknowledged test cases`);
  expect(acknowledged.length).toBeGreaterThan(KILLS);
  expect(titles.filter((title) => title.startsWith("import")).length % 30).toBe(0);
  await expect.poll(() => owner.api("runs/queue"), { timeout: 40_000 }).toMatchObject({ waiting: 0, running: 0 });
  expect((await owner.api("runs")).items.filter(({ counts }) => counts.failed)).toEqual([]);
});

test("a test whose browser dies is begun again, and does not fail", async ({ server, site }) => {
  const owner = await Client.owner(server);
  site.pages["/"] = () => (site.requests.length > 1 ? "Hello" : new Promise(() => helpersOf(server).forEach((id) => process.kill(id, "SIGKILL"))));
  expect(await owner.outcomeOf([`Open ${site.url}`, 'Expect "Hello"'])).toBe("passed");
  expect((await owner.api("results/get", { id: 1 })).summary.is_retried).toBe(true);
});

test("a tab that stops reading holds nobody up, and one that reconnects misses nothing", async ({ server, model }) => {
  const [owner, release] = [await Client.owner(server), model.willWait()];
  const conversation = await owner.say("Tell me a very long story");
  const [stalled, dropped] = [await owner.socket(), await owner.socket()];
  for (const socket of [stalled, dropped]) socket.tell({ watch: { conversation, after: 0 } });
  await expect.poll(() => stalled.entries.length && dropped.entries.length).toBeTruthy();
  stalled.pause();
  dropped.terminate();
  const pieces = Array.from({ length: 900 }, (_, index) => `${index} `.padEnd(1000, "x"));
  release({ pieces });
  const textOf = (entries) => entries.map(({ event }) => event.text ?? "").join("");
  await owner.settled(conversation);
  expect(textOf(await owner.settled(conversation))).toBe(pieces.join(""));
  stalled.resume();
  await expect.poll(() => stalled.entries.at(-1).event).toEqual({ ended: "done" });
  expect(stalled.messages.map(({ entries: news }) => (news ? textOf(news.entries) + news.ahead : "")).join("")).toBe(pieces.join(""));
});

test("a full disk refuses a write, says why, and loses nothing", async () => {
  const server = new Server({}, [], false);
  try {
    execFileSync("mount", ["-t", "tmpfs", "-o", "size=8m", "none", server.data], { stdio: "ignore" });
  } catch {
    test.skip(true, "a small disk needs root");
  }
  try {
    const owner = await Client.owner(await server.start());
    await owner.act("create_suite", { name: "Before" });
    expect(() => writeFileSync(path.join(server.data, "filler"), Buffer.alloc(9 << 20))).toThrow("ENOSPC");
    await expect(owner.act("create_suite", { name: "During", description: "x".repeat(100_000) })).rejects.toThrow("disk is full");
    rmSync(path.join(server.data, "filler"));
    await owner.act("create_suite", { name: "After" });
    await server.crashAndRestart();
    expect((await owner.api("records/names", { kind: "suite" })).map(([, name]) => name)).toEqual(["After", "Before"]);
  } finally {
    await server.stop();
    execFileSync("umount", [server.data]);
    await server.discard();
  }
});
