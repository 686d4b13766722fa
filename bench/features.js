// Each feature through the web interface's API, the command line and MCP, at two sizes.

import { mkdtempSync, rmSync, writeFileSync, mkdirSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

import { Client as McpClient } from "../end2end/node_modules/@modelcontextprotocol/sdk/dist/esm/client/index.js";
import { StreamableHTTPClientTransport } from "../end2end/node_modules/@modelcontextprotocol/sdk/dist/esm/client/streamableHttp.js";
import { ElicitRequestSchema } from "../end2end/node_modules/@modelcontextprotocol/sdk/dist/esm/types.js";
import { zip } from "../end2end/support/files.js";
import { Server, launch } from "../end2end/support/server.js";
import { Site } from "../end2end/support/site.js";
import { Client } from "../end2end/support/team.js";

/** @param {number} length */
const range = (length) => Array.from({ length }, (_, index) => index);
/** @param {number} count */
const stepsOf = (count) => ["Open /", ...range(count / 2).flatMap((index) => ['Click "Add"', `Expect "Row ${index}"`])];

/** @type {Record<string, string[]>} */
const rows = {};
/** @param {string} what @param {() => Promise<unknown>} work */
async function time(what, work) {
  const started = performance.now();
  await work();
  (rows[what] ??= []).push((performance.now() - started).toFixed(0));
}

/** @param {string[]} words @param {Record<string, string>} env */
async function command(words, env = {}) {
  const { code, output } = await launch(words, env).ended;
  if (code !== 0) throw new Error(output);
}

/** @param {Server} server @param {string} token */
async function overMcp(server, token) {
  const client = new McpClient({ name: "bench", version: "1" }, { capabilities: { elicitation: {} } });
  client.setRequestHandler(ElicitRequestSchema, () => ({ action: "accept", content: { approve: true } }));
  await client.connect(new StreamableHTTPClientTransport(new URL(`${server.origin}/mcp`), { requestInit: { headers: { authorization: `Bearer ${token}` } } }));
  /** @param {string} name @param {Record<string, unknown>} input */
  const call = async (name, input) => {
    const { isError, content } = await client.callTool({ name, arguments: input }, undefined, { timeout: 600_000 });
    if (isError) throw new Error(JSON.stringify(content));
  };
  return { call, close: () => client.close() };
}

/** @param {number} size 1 or 10 @param {Site} site @param {string} folder */
async function measure(size, site, folder) {
  const server = await new Server().start();
  try {
    const owner = await Client.owner(server);
    const SIGNOFF_TOKEN = await owner.api("tokens/create", { name: "Bench" });
    const [mcp, inside] = [await overMcp(server, SIGNOFF_TOKEN), (/** @type {string} */ name) => path.join(folder, `${size}-${name}`)];
    const file = (/** @type {number} */ index) => `---\nbase_url: ${site.url}\nsuites: [${index < 4 * size ? "Some" : "Rest"}]\n---\n# Case ${index}\n${stepsOf(10).join("\n")}\n`;
    const files = Object.fromEntries(range(500 * size).map((index) => [`tests/${index}.steps`, file(index)]));
    mkdirSync(path.join(inside("in"), "tests"), { recursive: true });
    for (const [name, text] of Object.entries(files)) writeFileSync(path.join(inside("in"), name), text);

    await time("Import 500 tests | Web", async () => owner.allow(Number((await owner.api("project/import", { zip: zip(files).toString("base64") })).match(/\d+/)[0])));
    await time("Pull those | Command line", () => command(["pull", inside("pulled"), "--server", server.origin], { SIGNOFF_TOKEN }));
    await time("Export those to Playwright | Web", () => owner.api("project/export-to", { format: "playwright", suite: "", test_case: null, onto: null }));
    await time("Export those to Playwright | Command line", () => command(["export", inside("in"), "--to", "playwright", "--out", inside("out")]));
    await time("Search those | Web", () => owner.api("tests", { query: "case 49" }));
    await time("Search those | MCP", () => mcp.call("find_test_cases", { query: "case 49" }));
    await time("Back those up | Command line", () => command(["backup", inside("backup.zip"), "--data", server.data]));
    const ids = range(50 * size).map((index) => index + 1);
    await time("Update 50 tests | Web", () => owner.act("update_test_cases", { ids, priority: "high" }));
    await time("Update 50 tests | MCP", () => mcp.call("update_test_cases", { ids, priority: "low" }));
    const table = { columns: ["a", "b"], rows: range(500 * size).map((index) => [`x${index}`, "007"]) };
    await time("Create a table of 500 rows | Web", () => owner.act("create_test_data", { name: "One", ...table }));
    await time("Create a table of 500 rows | MCP", () => mcp.call("create_test_data", { name: "Other", ...table }));
    await time("Run 4 tests | Web", async () => owner.allow(await owner.say('/run_tests suite="Some"')));
    await time("Run 4 tests | MCP", () => mcp.call("run_tests", { suite: "Some" }));
    await time("Run 4 tests | Command line", () => command(["run", inside("in"), "--suite", "Some"]));
    const steps = [`Open ${site.url}`, ...stepsOf(20 * size).slice(1)].join("\n");
    await time("Drive 20 steps | Web", async () => owner.settled(await owner.say(steps)));
    await time("Drive 20 steps | MCP", () => mcp.call("browser_steps", { steps }));
    await mcp.close();
  } finally {
    await server.discard();
  }
}

const [site, folder] = [await new Site().start(), mkdtempSync(path.join(tmpdir(), "signoff-bench-"))];
site.pages["/"] = "<script>let count = 0</script><button onclick=\"say('Row ' + count++)\">Add</button>";
try {
  for (const size of [1, 10]) await measure(size, site, folder);
} finally {
  site.stop();
  rmSync(folder, { recursive: true });
  console.log("| What | Through | ms | Ten times as much, ms |\n|---|---|---|---|");
  for (const [what, times] of Object.entries(rows)) console.log(`| ${what} | ${times.join(" | ")} |`);
}
