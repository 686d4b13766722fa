// What a release stores, kept in `end2end/releases/VERSION` so that each later one can prove that it opens it whole.
// `node end2end/support/release.js VERSION` makes that folder, with the program and the browser that the tests use.

import { cpSync, writeFileSync } from "node:fs";
import path from "node:path";

import { chromium } from "@playwright/test";

import { furnish } from "./furnished.js";
import { Server, launch } from "./server.js";
import { Client } from "./team.js";
import { Tester } from "./tester.js";

export const RELEASES = path.resolve(import.meta.dirname, "../releases");

const KINDS = ["suite", "test_data", "file", "keyword", "requirement", "milestone", "schedule", "workflow", "app", "dynamic_app", "tunnel"];

/** All that a person can see of a furnished project, without the signatures of its pictures. */
export async function contentsOf(owner) {
  const contents = {};
  const ask = async (route, input = {}) => (contents[`${route} ${JSON.stringify(input)}`] = await owner.api(route, input));
  for (const route of ["secrets", "environments", "folders", "runs", "bugs", "prompts"]) await ask(route);
  await ask("audit", { filter: { text: "", tool: "", decision: "" } });
  await ask("objects", { query: "", page: 0 });
  for (const { id } of (await ask("tests")).items) await ask("tests/get", { id });
  for (const kind of KINDS) for (const [id] of await ask("records/names", { kind })) await ask("records/get", { id });
  for (const { id } of (await ask("runs/get", { id: 1 }))[1].items) await ask("results/get", { id });
  for (const { id } of await ask("conversations", { query: "" })) contents[`conversation ${id}`] = await owner.settled(id);
  return JSON.parse(JSON.stringify(contents).replace(/(\/files\/[^"?]+)\?[^"]*/g, "$1"));
}

export async function pull(owner, folder) {
  const { code, output } = await launch(["pull", folder, "--server", owner.origin], { SIGNOFF_TOKEN: await owner.api("tokens/create", { name: `Pull ${Date.now()}` }) }).ended;
  if (code !== 0) throw new Error(output);
}

async function keep(folder, server, browser) {
  const owner = await Client.owner(server);
  await furnish(owner);
  const tester = await new Tester(await browser.newPage(), server).signIn();
  await tester.say('/create_suite name="Trusted"');
  await tester.button("Always allow this tool").click();
  await tester.idle();
  await pull(owner, path.join(folder, "folder"));
  const storage = await tester.page.evaluate(() => ({ ...localStorage, "signoff.token": undefined }));
  for (const [name, value] of Object.entries({ storage, contents: await contentsOf(owner) })) writeFileSync(path.join(folder, `${name}.json`), `${JSON.stringify(value)}\n`);
  await server.stop();
  cpSync(server.data, path.join(folder, "data"), { recursive: true, filter: (file) => /^(|signoff\.sqlite|key|files.*)$/.test(path.relative(server.data, file)) });
}

if (process.argv[1] === import.meta.filename) {
  const [server, browser] = await Promise.all([new Server().start(), chromium.launch({ executablePath: process.env.SIGNOFF_BROWSER })]);
  await keep(path.join(RELEASES, process.argv[2]), server, browser).finally(() => Promise.all([server.discard(), browser.close()]));
}
