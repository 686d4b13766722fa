import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";

import { expect, test } from "../support/fixtures.js";
import { ENVIRONMENT, PROGRAM } from "../support/server.js";
import { create } from "../support/tester.js";

test.use({ hasModel: false });

const onStdio = (data, env) => new StdioClientTransport({ command: PROGRAM, args: ["mcp", "--data", data], env: { ...ENVIRONMENT, ...env } });

/** With `answer`, the client has elicitation. */
async function connected(transport, answer) {
  const client = new Client({ name: "coder", version: "1" }, { capabilities: answer ? { elicitation: {} } : {} });
  if (answer) client.setRequestHandler(ElicitRequestSchema, ({ params }) => answer(params));
  await client.connect(transport);
  client.call = async (name, input) => {
    const { content, isError } = await client.callTool({ name, arguments: input });
    return `${isError ? "Error: " : ""}${content[0].text}`;
  };
  return client;
}

test("over HTTP with a token, a coding agent writes and runs a test, and its writes wait on cards", async ({ tester, page, server }) => {
  await page.goto(`${server.origin}/settings/mcp`);
  await page.getByLabel("Token name").fill("Editor");
  await tester.button("Create token").click();
  const { url, headers } = JSON.parse(await page.locator(".code-block code").textContent()).mcpServers.signoff;
  const client = await connected(new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }));
  const notes = Object.fromEntries((await client.listTools()).tools.map(({ name, annotations }) => [name, [annotations.readOnlyHint, annotations.destructiveHint]]));
  expect(notes).toMatchObject({ find_test_cases: [true, false], create_test_case: [false, false], update_test_case: [false, true], browser_steps: [false, true] });

  expect(await client.call("browser_steps", { steps: `Open ${await tester.demoUrl()}\nClick Kettle\nExpect "Add to cart"` })).toContain("Recorded: 1 to 3");
  const saving = client.call("create_test_case", { title: "Kettle" });
  await page.getByRole("link", { name: "MCP: Editor Approval needed" }).click();
  expect(await client.call("find_test_cases", {})).toBe("[]");
  await tester.button("Allow").click();
  expect(await saving).toContain('"id":1');
  const running = client.call("run_tests", {});
  await expect(tester.card).toContainText("Run tests");
  await tester.button("Allow").click();
  expect(await running).toContain("1 passed");
  const deleting = client.call("delete_test_case", { id: 1 });
  await tester.button("Deny").click();
  expect(await deleting).toMatch(/^Error: The user denied this/);
  expect((await tester.api("audit", { filter: { text: "", tool: "", decision: "" } })).map(({ through }) => through)).toEqual(Array(3).fill("an MCP client"));

  await tester.api("tokens/revoke", { name: "Editor" });
  await expect(client.call("find_test_cases", {})).rejects.toThrow("Create a token");
});

test("signoff mcp joins a running server, and a cancelled call takes its card away", async ({ tester, page, server }) => {
  const client = await connected(onStdio(server.data));
  const [[name, input], cancel] = [create("Never"), new AbortController()];
  const calling = client.callTool({ name, arguments: input }, undefined, { signal: cancel.signal }).catch(() => "cancelled");
  await page.getByRole("link", { name: "MCP: coder" }).click();
  await expect(tester.card).toBeVisible();
  cancel.abort();
  await expect(tester.card).toHaveCount(0);
  expect([await calling, await tester.titles()]).toEqual(["cancelled", []]);
  await client.close();
});

test("alone, it asks by elicitation, or else refuses with instructions", async ({ site }, testInfo) => {
  const [asked, answers] = [[], [{ action: "accept", content: { approve: false } }, { action: "decline" }, { action: "accept", content: { approve: true } }]];
  const asking = await connected(onStdio(testInfo.outputPath()), ({ message }) => answers[asked.push(message) - 1]);
  const results = await Promise.all(["A", "B", "C"].map((title) => asking.call(...create(title))));
  expect(results.map((result) => result.startsWith("Error: The user denied")).sort()).toEqual([false, true, true]);
  expect(asked[0]).toMatch(/Create test case[^]*Expect "Products"/);
  await asking.close();

  const plain = await connected(onStdio(testInfo.outputPath(), { SIGNOFF_SECRET_KEY: "kept-from-clients" }));
  expect(await plain.call(...create("D"))).toMatch(/^Error: Nothing was done.*signoff serve/);
  expect(await plain.call(...create("D", { dry_run: true }))).toContain("Dry run");
  expect(JSON.parse(await plain.call("find_test_cases", {}))).toHaveLength(1);
  site.pages["/"] = "<input aria-label=Word>";
  expect(await plain.call("browser_steps", { steps: `Open ${site.url}\nType {{secret.KEY}} into Word` })).toMatch(/^Error: [^]*FAILED/);
  expect(await plain.call("browser_steps", { steps: "Send POST /" })).toMatch(/^Error: Nothing was run/);
  expect((await plain.readResource({ uri: "signoff://docs/steps" })).contents[0].text).toMatch(/^# /);
  expect((await plain.getPrompt({ name: "learn_about_a_feature", arguments: { feature: "healing" } })).messages[0].content.text).toContain("Look up healing");
  await plain.close();
});

test("in the newest protocol, an answer counts only for the card that was asked about", async ({ tester, server }) => {
  const token = await tester.api("tokens/create", { name: "New" });
  const _meta = { "io.modelcontextprotocol/protocolVersion": "2026-07-28", "io.modelcontextprotocol/clientInfo": { name: "c", version: "1" }, "io.modelcontextprotocol/clientCapabilities": { elicitation: { form: {} } } };
  const call = async ([name, input], more) => {
    const headers = { authorization: `Bearer ${token}`, accept: "application/json, text/event-stream", "content-type": "application/json", "mcp-protocol-version": "2026-07-28", "mcp-method": "tools/call", "mcp-name": name };
    const response = await fetch(`${server.origin}/mcp`, { method: "POST", headers, body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: input, _meta, ...more } }) });
    return JSON.parse((await response.text()).match(/\{.*/)[0]).result;
  };
  const inputResponses = { approval: { action: "accept", content: { approve: true } } };
  const { resultType, requestState } = await call(create("A"), { inputResponses, requestState: "guessed" });
  expect([resultType, await tester.titles()]).toEqual(["input_required", []]);
  expect(await call(create("A"), { inputResponses, requestState })).toMatchObject({ isError: false });
  expect(await call(create("B"), { inputResponses, requestState })).toMatchObject({ resultType: "input_required" });
  expect(await tester.titles()).toEqual(["A"]);
});
