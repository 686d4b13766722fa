// The official MCP conformance suite. docs/mcp.md says why the other scenarios are left out.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import path from "node:path";

import { expect, test } from "../support/fixtures.js";

const NODE = process.env.RECENT_NODE;
const NOT_FOR_THE_CLIENT = /^auth\/(basic-cimd|client-credentials|enterprise|dpop|wif)|preservation$/;
const FOR_THE_SERVER = {
  "2025-11-25": "server-initialize server-session-lifecycle ping tools-list resources-list prompts-list server-sse-multiple-streams dns-rebinding-protection",
  "2026-07-28": "tools-list resources-list prompts-list sep-2164-resource-not-found caching http-header-validation server-sse-multiple-streams dns-rebinding-protection",
};

test.skip(!NODE, "It needs Node.js 22.");
// One at a time, since a run of the suite starts a Signoff for each of its scenarios at once.
test.describe.configure({ mode: "default" });

/** The names of the scenarios that passed, and of those that did not. */
async function conformance(...args) {
  const run = spawn(NODE, ["node_modules/.bin/conformance", ...args], { cwd: path.resolve(import.meta.dirname, ".."), stdio: ["ignore", "pipe", "ignore"] });
  const output = (await run.stdout.setEncoding("utf8").toArray()).join("");
  return ["✓", "✗"].map((mark) => [...output.matchAll(new RegExp(`^${mark} (\\S+):`, "gm"))].map((line) => line[1]));
}

for (const [revision, scenarios] of Object.entries(FOR_THE_SERVER)) {
  test(`as a client, ${revision}`, async () => {
    test.slow();
    const [passed, failed] = await conformance("client", "--command", `"${NODE}" support/conformance-client.js`, "--requirements", revision, "--timeout", "120000");
    expect(failed.filter((name) => !NOT_FOR_THE_CLIENT.test(name))).toEqual([]);
    expect(passed.length).toBeGreaterThanOrEqual(17);
  });

  test(`as a server, ${revision}`, async ({ tester, server }) => {
    // The suite cannot send a token.
    const authorization = `Bearer ${await tester.api("tokens/create", { name: "Suite" })}`;
    const proxy = createServer((request, response) => {
      const onward = forward(server.origin + request.url, { method: request.method, headers: { ...request.headers, authorization } }, (answer) => {
        response.writeHead(answer.statusCode, answer.headers).flushHeaders();
        answer.pipe(response);
      });
      request.pipe(onward.on("error", () => response.destroy()));
    });
    await once(proxy.listen(0, "127.0.0.1").unref(), "listening");
    const [passed] = await conformance("server", "--url", `http://127.0.0.1:${proxy.address().port}/mcp`, "--requirements", revision);
    expect(passed).toEqual(expect.arrayContaining(scenarios.split(" ")));
  });
}
