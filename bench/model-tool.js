// The time that a model waits for its browser tool, and the text that it must read, with Signoff and with its peers.
// Usage: node bench/model-tool.js [ROUNDS] [--verbose]    The option prints all that the model reads.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { parseArgs, promisify } from "node:util";

import { ScriptedModel } from "../end2end/support/model.js";
import { Server } from "../end2end/support/server.js";
import { forEachApplication, median } from "./applications.js";

/** @typedef {import("./flows.js").Action} Action */
/** @typedef {import("./flows.js").Target} Target */
/** @typedef {import("./flows.js").Flow["steps"]} Steps */
/** @typedef {{play: (steps: Steps, site: string) => Promise<void>, stop: () => Promise<unknown>}} Tool */
/** @typedef {(meter: Meter, folder: string, sites: string[]) => Promise<Tool>} Start */

const { values: options, positionals } = parseArgs({ options: { verbose: { type: "boolean" } }, allowPositionals: true });
const ROUNDS = Number(positionals[0] ?? 3);
const BROWSER = String(process.env.SIGNOFF_BROWSER);
const MODULES = path.join(import.meta.dirname, "node_modules");

// Each round has a new process and a new browser, which are warmed up on a page that shares nothing with the application.
const WARM_UP_PAGE = '<!doctype html><title>Warm-up</title><input aria-label="Name"><button>Go</button><p>Ready</p>';
/** @type {Steps} */
const WARM_UP = [
  ["Open /", "", { open: "/" }],
  ['Type "Ada" into Name', "", { type: "Ada", on: ["textbox", "Name"] }],
  ["Click Go", "", { on: ["button", "Go"] }],
  ['Expect "Ready"', "", { expect: "Ready" }],
];

class Meter {
  seconds = 0;
  bytes = 0;

  /** @param {string} label @param {() => string | Promise<string>} ask */
  async call(label, ask) {
    const started = performance.now();
    const text = await ask();
    const milliseconds = performance.now() - started;
    this.seconds += milliseconds / 1000;
    this.bytes += Buffer.byteLength(text);
    if (options.verbose) console.log(`>>> ${label} (${milliseconds.toFixed(0)} ms, ${Buffer.byteLength(text)} bytes)\n${text}`);
    return text;
  }
}

/** @param {number} stepsPerCall @returns {Start} */
const signoff = (stepsPerCall) => async (meter, _folder, sites) => {
  const model = await new ScriptedModel().start();
  const server = await new Server(model.env).start();
  const post = async (endpoint, body, headers) => {
    const response = await fetch(`${server.origin}/api/${endpoint}`, { method: "POST", headers: { "content-type": "application/json", origin: server.origin, ...headers }, body: JSON.stringify(body) });
    if (!response.ok) throw new Error(await response.text());
    return response;
  };
  /** @type {(answer: unknown) => void} */
  let answer;
  const nextRequest = () => new Promise((hear) => model.will((request) => new Promise((resolve) => ((answer = resolve), hear(request.messages.at(-1).content)))));

  const signedIn = await post("sign-in", { key: new URL(server.link).hash.slice(1) });
  const session = { cookie: signedIn.headers.getSetCookie()[0].split(";")[0], authorization: `Bearer ${await signedIn.json()}` };
  const prompt = { conversation: null, text: `Find out whether the sites at ${sites.join(" and ")} work`, mode: "agent", browser: "", replacing: null };
  await Promise.all([nextRequest(), post("conversations/send", prompt, session)]);
  return {
    async play(steps, site) {
      const lines = steps.map(([step, , { open }]) => (open ? `Open ${site}${open}` : step));
      while (lines.length) {
        const batch = lines.splice(0, stepsPerCall);
        const result = await meter.call(batch.join("; "), () => {
          const heard = nextRequest();
          answer([["browser_steps", { steps: batch.join("\n") }]]);
          return heard;
        });
        if (!result.startsWith("Recorded:") || result.includes("FAILED")) throw new Error(result);
      }
    },
    stop: () => server.discard().then(() => model.stop()),
  };
};

/** The snapshot's line for the target. Peers differ on the spaces and the mark of a required field that follow a name. @param {string} snapshot @param {Target} target */
function lineOf(snapshot, [role, name, index = 0]) {
  const isTarget = (line) => {
    const [, itsRole, itsName = ""] = line.match(/^\s*(?:- '?|uid=\S+ )(\w+)(?: "(.*?)")?/) ?? [];
    return itsRole === role && itsName.replace(/[\s*]+$/, "").trim().toLowerCase() === name.toLowerCase();
  };
  return snapshot.split("\n").filter(isTarget)[index];
}

/**
 * Plays steps as a thrifty model would: it looks only when what it has read of this page lacks the target.
 * @param {{look: (target: Target) => Promise<string>, act: (action: Action, ref: string) => Promise<string | void>}} peer `act` gives what its answer showed of the page.
 * @returns {Tool["play"]}
 */
const byRefs = (peer) => async (steps, site) => {
  let snapshot = "";
  for (const [step, , action] of steps) {
    if (action.on && !lineOf(snapshot, action.on)) snapshot = await peer.look(action.on);
    const line = action.on ? lineOf(snapshot, action.on) : "";
    if (line === undefined || !line.includes(action.expectValue ?? "")) throw new Error(`${step}: not in\n${snapshot}`);
    if (action.expectValue) continue;
    if (action.open || action.leadsTo) snapshot = "";
    const ref = line.match(/(?:ref|uid)=(\w+)/)?.[1];
    const shown = await peer.act({ ...action, open: action.open && site + action.open, leadsTo: action.leadsTo && site + action.leadsTo }, ref);
    if (shown) snapshot += `\n${shown}`;
  }
};

/** @param {Meter} meter @param {string} cwd @param {string[]} command @param {Record<string, string>} [env] */
async function mcpServer(meter, cwd, [program, ...args], env) {
  const child = spawn(process.execPath, [path.join(MODULES, ".bin", program), ...args], { cwd, env: { ...process.env, TMPDIR: cwd, ...env }, stdio: ["pipe", "pipe", "ignore"] });
  const ended = once(child, "exit");
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  let id = 0;
  const request = async (method, params) => {
    send({ id: ++id, method, params });
    for (let line; (line = (await lines.next()).value); ) {
      const reply = JSON.parse(line);
      if (reply.method) continue;
      if (reply.error || reply.result.isError) throw new Error(`${program}: ${line}`);
      return reply.result;
    }
    throw new Error(`${program} ended`);
  };
  await request("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "bench", version: "1" } });
  send({ method: "notifications/initialized" });
  return {
    /** @param {string} name @param {object} input */
    call: (name, input) => meter.call(`${name} ${JSON.stringify(input)}`, async () => (await request("tools/call", { name, arguments: input })).content.map(({ text }) => text).join("\n")),
    stop: () => (child.stdin.end(), ended),
  };
}

/** Its actions answer with the lines that changed, if they are few, and a link to a snapshot. A model reads that file, or searches for a name that it foresees. @param {{searches: boolean}} way @returns {Start} */
const playwrightMcp = ({ searches }) => async (meter, folder) => {
  const { call, stop } = await mcpServer(meter, folder, ["playwright-mcp", "--headless", "--isolated", "--no-sandbox", "--executable-path", BROWSER]);
  let file;
  const look = ([role, name]) => {
    if (searches) return call("browser_find", { text: name ? `${role} "${name}` : role });
    return file ? meter.call(file, () => readFileSync(path.resolve(folder, file), "utf8")) : call("browser_snapshot", {});
  };
  const perform = ({ open, type, press, expect, expectNo }, target) => {
    if (open) return call("browser_navigate", { url: open });
    if (type) return call("browser_type", { target, text: type });
    if (press) return call("browser_press_key", { key: press });
    if (expect || expectNo) return call("browser_wait_for", { text: expect, textGone: expectNo });
    return call("browser_click", { target });
  };
  const act = async (action, ref) => {
    const answer = await perform(action, ref);
    file = answer.match(/\[Snapshot\]\((.+)\)/)?.[1];
    return answer.match(/(?<=^\+).*/gm)?.join("\n");
  };
  return { play: byRefs({ look, act }), stop };
};

/** @type {Start} */
async function chromeDevtoolsMcp(meter, folder) {
  const flags = ["--headless", "--isolated", "--viewport=1280x720", "--chrome-arg=--no-sandbox", "--no-usage-statistics", "--no-performance-crux", "--executable-path", BROWSER];
  const server = await mcpServer(meter, folder, ["chrome-devtools-mcp", ...flags], { CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: "1" });
  // Its wait_for answers with a whole snapshot, so one snapshot serves all the checks that follow an action.
  let current = "";
  const call = (name, input) => ((current = ""), server.call(name, { pageId: 1, ...input }));
  const look = async () => (current ||= await call("take_snapshot"));
  const shownText = () => [...current.matchAll(/uid=\S+ (?:heading )?"(.*)"/g)].map(([, text]) => text).join("");
  const act = async ({ open, type, press, expect, expectNo }, uid) => {
    if (open) await call("navigate_page", { url: open });
    else if (type) await call("fill", { uid, value: type });
    else if (press) await call("press_key", { key: press });
    else if (uid) await call("click", { uid });
    else {
      await look();
      if (expect && !shownText().includes(expect)) current = await call("wait_for", { text: [expect] });
      if (expectNo && shownText().includes(expectNo)) throw new Error(`"${expectNo}" is still in\n${current}`);
      return current;
    }
  };
  return { play: byRefs({ look, act }), stop: server.stop };
}

/** @type {Start} */
async function agentBrowser(meter, cwd) {
  const env = { ...process.env, TMPDIR: cwd, AGENT_BROWSER_SOCKET_DIR: cwd, AGENT_BROWSER_EXECUTABLE_PATH: BROWSER, AGENT_BROWSER_ARGS: "--no-sandbox", AGENT_BROWSER_NO_VERSION_CHECK: "1" };
  const run = async (program, args) => (await promisify(execFile)(program, args, { cwd, env })).stdout;
  // Its Node wrapper makes the native program executable. A global install skips the wrapper after that, and so does this.
  await run(path.join(MODULES, ".bin/agent-browser"), ["--version"]);
  const call = (...args) => meter.call(args.join(" "), () => run(path.join(MODULES, `agent-browser/bin/agent-browser-${process.platform}-${process.arch}`), args));
  const act = async ({ open, type, press, leadsTo, expect, expectNo }, ref) => {
    if (open) await call("open", open);
    else if (type) await call("fill", `@${ref}`, type);
    else if (press) await call("press", press);
    else if (expect) await call("wait", "--text", expect);
    else if (expectNo) await call("wait", "--fn", `!document.body.innerText.includes(${JSON.stringify(expectNo)})`);
    else await call("click", `@${ref}`);
    // A click answers before the next page has loaded.
    if (leadsTo) {
      // Without a star, a part of the address would do, and the old page may have that.
      await call("wait", "--url", `*${leadsTo}`);
      await call("wait", "--load", "domcontentloaded");
    }
  };
  return { play: byRefs({ look: () => call("snapshot", "-i", "-c"), act }), stop: () => call("close") };
}

/** @type {Record<string, Start>} */
const OURS = { "Signoff, a step per call": signoff(1), "Signoff, one call": signoff(Infinity) };
/** @type {Record<string, Start>} */
const PEERS = {
  "Playwright MCP": playwrightMcp({ searches: false }),
  "Playwright MCP, browser_find": playwrightMcp({ searches: true }),
  "chrome-devtools-mcp": chromeDevtoolsMcp,
  "agent-browser": agentBrowser,
};

/** @param {Start} start @param {import("./flows.js").Flow} flow @param {string} baseURL @param {string} warmUpURL */
async function measure(start, flow, baseURL, warmUpURL) {
  const folder = mkdtempSync(path.join(tmpdir(), "signoff-bench-"));
  const meter = new Meter();
  const tool = await start(meter, folder, [warmUpURL, baseURL]);
  try {
    await tool.play(WARM_UP, warmUpURL);
    meter.seconds = meter.bytes = 0;
    await tool.play(flow.steps, baseURL);
    // Otherwise each tool would have a longer page to read than the one before it.
    await flow.undo?.(baseURL);
    return { ...meter };
  } finally {
    await tool.stop();
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

const warmUpSite = createServer((_, response) => response.setHeader("content-type", "text/html").end(WARM_UP_PAGE)).listen(27319, "127.0.0.1").unref();
await once(warmUpSite, "listening");

await forEachApplication(async (flow, baseURL) => {
  const tools = Object.entries({ ...OURS, ...PEERS }).map(([name, start]) => ({ name, start, rounds: [] }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const { start, rounds } of tools) rounds.push(await measure(start, flow, baseURL, `http://127.0.0.1:${warmUpSite.address().port}`));
  }
  const results = tools.map(({ name, rounds }) => ({ name, seconds: median(rounds.map(({ seconds }) => seconds)), bytes: median(rounds.map(({ bytes }) => bytes)) }));
  console.log(`${flow.app}, ${flow.steps.length} steps:`);
  for (const { name, seconds, bytes } of results) console.log(`  ${name.padEnd(30)}${seconds.toFixed(2).padStart(6)} s${(bytes / 1000).toFixed(1).padStart(7)} KB`);
  for (const ours of results.filter(({ name }) => name in OURS)) {
    console.log(`  ${ours.name}, against`);
    for (const { name, seconds, bytes } of results.filter(({ name }) => name in PEERS)) {
      console.log(`    ${name.padEnd(28)}${(seconds / ours.seconds).toFixed(2).padStart(6)}× as fast, ${((100 * ours.bytes) / bytes).toFixed(0)}% of its text`);
    }
  }
});
