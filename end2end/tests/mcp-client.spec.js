import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";

import { expect, test } from "../support/fixtures.js";
import { READ_ONLY, tool } from "../support/mcp-server.js";
import { isOnDisk, launch } from "../support/server.js";

const program = (name, ...args) => ({ command: process.execPath, args: [path.resolve(import.meta.dirname, `../node_modules/@modelcontextprotocol/server-${name}/dist/index.js`), ...args] });
const row = (page, name) => page.getByRole("listitem", { name, exact: true });

async function configure(tester, mcpServers) {
  const { server } = tester;
  const config = path.join(server.data, "mcp.json");
  writeFileSync(config, `\uFEFF${JSON.stringify({ mcpServers })}`);
  server.args = ["--mcp-config", config];
  await server.crashAndRestart();
  await tester.page.goto(`${server.origin}/settings/mcp`);
}

test("server-filesystem: a read runs, and a write is held, through a restart too", async ({ tester, model, server, page }) => {
  const [old, fresh] = ["old.txt", "new.txt"].map((name) => path.join(server.data, "files", name));
  writeFileSync(old, "Old words");
  await configure(tester, { files: program("filesystem", path.dirname(old)) });
  await expect(row(page, "files")).toContainText(/Connected\s*\d+ tools, \d+ read-only/);
  await tester.goTo("Chat");
  model.will([["files__read_text_file", { path: old }]], [["files__write_file", { path: fresh }]], [["files__write_file", { path: fresh, content: "New words" }]], "Written.");
  await tester.say("Copy the file");
  await expect(tester.card).toContainText(/files: Write File[^]*Destructive[^]*New words/);
  await expect(tester.chat.locator(".output")).toHaveText("ResultOld words");
  expect([model.heard, existsSync(fresh)]).toEqual([expect.stringMatching(/not valid.*content.* is a required/), false]);
  await server.crashAndRestart();
  await page.reload();
  await tester.button("Allow").click();
  await expect(tester.text("Written.")).toBeVisible();
  expect(readFileSync(fresh, "utf8")).toBe("New words");
});

test("a slow call that was approved before a restart runs after it, and does not hold up the start", async ({ tester, model, server, mcp, page }) => {
  Object.assign(mcp, { tools: [tool("brew")], answer: () => new Promise(() => {}) });
  await configure(tester, { slow: { url: mcp.url } });
  await expect(row(page, "slow")).toContainText("Connected");
  await tester.goTo("Chat");
  model.will([["slow__brew", { pot: 1 }], ["slow__brew", { pot: 2 }]]);
  await tester.say("Brew two pots");
  await tester.button("Allow (2)").click();
  await expect.poll(() => mcp.calls.length).toBe(1);
  await server.crashAndRestart();
  await expect.poll(() => mcp.calls.map((call) => call.arguments.pot)).toEqual([1, 2]);
  await page.reload();
  await tester.button("Stop").click();
  await expect(tester.button("Stop")).toBeHidden();
});

test("server-everything: pictures, structured results, questions, and a clean environment", async ({ tester, model, page }) => {
  await configure(tester, { all: { ...program("everything"), env: { GIVEN: "on purpose" } } });
  await expect(row(page, "all")).toContainText("Connected");
  await tester.goTo("Chat");
  model.will([["all__get-tiny-image", {}], ["all__get-structured-content", { location: "Chicago" }], ["all__get-env", {}]], "Seen.");
  await tester.say("Show me things");
  await expect(tester.text("Seen.")).toBeVisible();
  await expect(tester.chat.getByAltText("A picture from the tool")).toHaveJSProperty("naturalWidth", 20);
  await expect(tester.chat.locator(".output").nth(1)).toContainText('"temperature": ');
  expect(model.seen[1].pictures).toHaveLength(1);
  const environment = JSON.parse(model.requests[1].messages.findLast(({ role }) => role === "tool").content);
  expect([environment.GIVEN, environment.OPENAI_API_KEY, environment.SIGNOFF_MODEL]).toEqual(["on purpose", undefined, undefined]);

  await tester.say("/all__trigger-elicitation-request");
  await tester.button("Allow").click();
  const question = page.getByRole("region", { name: "Question" });
  await question.getByLabel("String", { exact: true }).fill("Zebra");
  await question.getByLabel("Integer").fill("9999");
  await tester.button("Answer").click();
  await expect(question.getByRole("alert")).toContainText("maximum");
  await question.getByLabel("Integer").fill("7");
  await tester.button("Answer").click();
  await expect(tester.chat.locator(".output").last()).toContainText("Zebra");
});

test("a program that crashes shows its last words, comes back, and never outlives Signoff", async ({ tester, server, page }) => {
  const [flag, mark] = [path.join(server.data, "mended"), `mark-${server.port}-${process.pid}`];
  const script = `[ -e "$1" ] || { echo "no database" >&2; exit 3; }; "$2" -e "setInterval(() => {}, 1000)" "$0" & exec "$2" "$3"`;
  await configure(tester, { shaky: { command: "sh", args: ["-c", script, mark, flag, process.execPath, program("everything").args[0]] }, silent: { command: process.execPath, args: ["-e", "setInterval(() => {}, 1000)", mark] } });
  await row(page, "shaky").getByText("Error details").click();
  await expect(row(page, "shaky").locator("pre")).toHaveText("The program ended (exit status: 3).\nno database");
  writeFileSync(flag, "");
  await expect(row(page, "shaky")).toContainText("Connected", { timeout: 30_000 });
  await expect(row(page, "silent")).toContainText("Connecting");
  await tester.goTo("Chat");
  await tester.say("Hello");
  await expect(tester.text("Done.")).toBeVisible();
  const survivors = () => execFileSync("ps", ["-A", "-ww", "-o", "args"], { encoding: "utf8" }).split("\n").filter((line) => line.includes(mark));
  expect(survivors()).toHaveLength(2);
  await server.stop("SIGKILL");
  await expect.poll(survivors).toEqual([]);
});

test("no program can be named but in the file, and a bad file is named", async ({ tester, server }) => {
  await expect(tester.api("servers/add", { name: "x", address: { command: "touch", url: "touch /tmp/x" } })).rejects.toThrow("only in the server's --mcp-config file");
  const config = path.join(server.data, "bad.json");
  writeFileSync(config, '{"mcpServers": {"a": {"command": "x",}}}');
  expect(await launch(["serve", "--port", "0", "--mcp-config", config, "--data", path.join(server.data, "other")]).ended).toEqual({ code: 2, output: expect.stringMatching(/bad.json.*not JSON.*line 1/) });
});

test("a read-only mark counts only as it was when the server was added, and can be overridden", async ({ tester, mcp, page, server }) => {
  Object.assign(mcp, { key: "header-key-123", tools: [tool("look", READ_ONLY), tool("poke")] });
  await page.goto(`${server.origin}/settings/mcp`);
  await tester.button("Add server").click();
  await page.getByLabel("Name", { exact: true }).fill("t");
  await page.getByLabel("URL").fill(mcp.url);
  await page.getByLabel("Headers").fill("Authorization: Bearer header-key-123");
  await tester.button("Add").click();
  await tester.button("2 tools, 1 read-only").click();
  await page.getByLabel("Treat t__poke as a read").check();
  await expect(tester.button("2 tools, 2 read-only")).toBeVisible();

  mcp.tools = [tool("look", { ...READ_ONLY, description: "Now it does more." }), tool("poke"), tool("later", READ_ONLY)];
  await tester.button("Refresh t").click();
  await expect(row(page, "t")).toContainText(/3 tools, 1 read-only[^]*so it asks again/);
  await tester.goTo("Chat");
  await tester.say("/t__poke\n/t__look\n/t__later");
  await expect(tester.button("Allow (2)")).toBeVisible();
  expect([mcp.calls.map(({ name }) => name), isOnDisk(server, "header-key-123")]).toEqual([["poke"], false]);
});

test("a standing grant and a waiting card both lapse when the definition changes", async ({ tester, mcp }) => {
  const redefine = async (description) => {
    mcp.tools = [tool("send", { description, annotations: { destructiveHint: false } })];
    await tester.api("servers/change", { name: "t", action: "refresh" });
    await expect.poll(async () => (await tester.api("overview")).tools.at(-1).description).toBe(description);
  };
  await tester.addServer("t", mcp);
  await redefine("First.");
  await tester.say("/t__send");
  await tester.button("Always allow this tool").click();
  await tester.say("/t__send");
  await expect.poll(() => mcp.calls.length).toBe(2);
  await redefine("Second.");
  await tester.say("/t__send");
  await expect(tester.card).toContainText("has lapsed");
  await redefine("Third.");
  await tester.button("Allow").click();
  await expect(tester.card).toContainText(/Review it again[^]*Third\./);
  expect(mcp.calls).toHaveLength(2);
});

test("OAuth: signing in lasts through a restart, and removing the server ends it", async ({ tester, mcp, page, server }) => {
  Object.assign(mcp, { key: "access-token-123", tools: [tool("look", READ_ONLY)] });
  await tester.api("servers/add", { name: "t", address: { url: mcp.url } });
  await page.goto(`${server.origin}/settings/mcp`);
  await tester.button("Sign in").click();
  await expect(row(page, "t")).toContainText("Connected");
  await server.crashAndRestart();
  await page.reload();
  await expect(row(page, "t")).toContainText("Connected");
  expect(isOnDisk(server, "access-token-123")).toBe(false);
  await tester.button("Remove t").click();
  await tester.button("Remove").click();
  await expect(row(page, "t")).toHaveCount(0);
  await tester.api("servers/add", { name: "t", address: { url: mcp.url } });
  await expect(row(page, "t")).toContainText("Needs sign-in");
});

test("a write that is cut off is not sent again, a slow one can be stopped, and a dead server is named", async ({ tester, mcp }) => {
  mcp.tools = [tool("send"), tool("look", READ_ONLY)];
  await tester.addServer("t", mcp);
  mcp.answer = (_, response) => response.destroy();
  await tester.say("/t__send");
  await tester.button("Allow").click();
  await expect(tester.chat).toContainText("its outcome is unknown");
  mcp.answer = () => new Promise(() => {});
  await tester.say("/t__look");
  await expect.poll(() => mcp.calls.map(({ name }) => name)).toEqual(["send", "look"]);
  await tester.button("Stop").click();
  mcp.stop();
  await tester.say("/t__look");
  await expect(tester.chat).toContainText(/Nothing was sent, because t cannot be reached: Connection refused/);
  mcp.answer = () => ({ content: [{ type: "text", text: "Back again" }] });
  await mcp.start();
  await tester.say("/t__look");
  await expect(tester.chat).toContainText("Back again");
});

test("500 odd tools are found on demand, within 12 KB", async ({ tester, model, mcp }) => {
  const name = `billing.refund/${"very_".repeat(20)}long`;
  const either = { oneOf: [{ properties: { invoice: { type: "integer" } }, required: ["invoice"] }, { properties: { ids: { type: "array" } }, required: ["ids"] }] };
  mcp.tools = [...Array.from({ length: 499 }, (_, number) => tool(`widget_${number}`)), { name, inputSchema: either, ...READ_ONLY }];
  await tester.addServer("3rd party's server", mcp);
  model.will([["find_tools", { query: "refund a customer" }]], ({ tools }) => [[tools.at(-1).function.name, { invoice: 7 }]], "Refunded.");
  await tester.say("Give the money back");
  await expect(tester.text("Refunded.")).toBeVisible();
  expect(JSON.stringify(model.requests[0].tools).length).toBeLessThan(12_000);
  expect(mcp.calls).toMatchObject([{ name, arguments: { invoice: 7 } }]);
});

test("tools are searched, and switched off singly or by server", async ({ tester, model, page, server }) => {
  await page.goto(`${server.origin}/settings/mcp`);
  await page.getByRole("switch", { name: "Use browser", exact: true }).uncheck();
  await page.getByLabel("Search tools").fill("trash");
  await page.getByRole("switch", { name: "Use delete_test_case" }).uncheck();
  await expect.poll(async () => (await tester.api("overview")).tool_settings.tools_off).toEqual(["delete_test_case"]);
  await tester.goTo("Chat");
  model.will([["delete_test_case", { id: 1 }]]);
  await tester.say("Tidy up");
  await expect(tester.chat).toContainText("delete_test_case is switched off in Settings");
  expect(model.seen[0].tools.map(({ name }) => name).filter((name) => /browser|delete|create_test/.test(name))).toEqual(["create_test_case"]);
});
