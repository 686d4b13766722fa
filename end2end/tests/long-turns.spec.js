import { expect, test } from "../support/fixtures.js";
import { READ_ONLY, tool } from "../support/mcp-server.js";

test("the token budget stops a runaway turn, which can be continued", async ({ tester, model }) => {
  await tester.api("settings/tools", { settings: { max_tokens: 1500 } });
  model.will(...["a", "b", "c"].map((query) => [["find_test_cases", { query }]]), "Found none.");
  await tester.say("Keep looking");
  await expect(tester.chat).toContainText("used up its token budget");
  expect(model.requests).toHaveLength(3);
  await tester.button("Continue").click();
  await expect(tester.text("Found none.")).toBeVisible();
});

test("a huge result is cut, and the model can read on or search in it", async ({ tester, model, mcp }) => {
  mcp.tools = [tool("dump", READ_ONLY)];
  mcp.answer = () => ({ content: [{ type: "text", text: `${"é".repeat(10_000)}second piece${"x".repeat(400_000)} needle 42` }] });
  await tester.addServer("big", mcp);
  const wayOn = () => model.heard.match(/source \\"(\d+)\\" and from (\d+)/);
  model.will([["big__dump", {}]], () => [["read_on", { source: wayOn()[1], from: Number(wayOn()[2]) }]], () => [["read_on", { source: wayOn()[1], search: "NEEDLE" }]], "Read.");
  await tester.say("Dump it");
  await expect(tester.text("Read.")).toBeVisible();
  const results = model.requests[3].messages.filter(({ role }) => role === "tool").map(({ content }) => content);
  expect(results).toEqual([expect.stringMatching(/^é{10000}\n\[Cut/), expect.stringMatching(/^second piece[^]*from 40000/), expect.stringContaining("needle 42")]);
});

test.describe("with a small context", () => {
  test.use({ serverEnv: { SIGNOFF_MODEL_CONTEXT_TOKENS: "16000" } });

  test("a long turn is compacted before it overflows, and keeps its prompt", async ({ tester, model, mcp }) => {
    mcp.tools = [tool("page", READ_ONLY)];
    mcp.answer = (call) => ({ content: [{ type: "text", text: `Page ${call.arguments.number} `.repeat(700) }] });
    await tester.addServer("book", mcp);
    model.will(...Array(30).fill(({ tools }) => (!tools ? "So far, pages." : mcp.calls.length < 14 ? [["book__page", { number: mcp.calls.length }]] : "The end.")));
    await tester.say("Read every page of the zebra book");
    await expect(tester.text("The end.")).toBeVisible();
    await expect(tester.chat).toContainText("now gets a summary");
    expect(Math.max(...model.requests.map((body) => JSON.stringify(body).length))).toBeLessThan(16_000 * 3);
    expect(JSON.stringify(model.requests.at(-1).messages.slice(1, 3))).toMatch(/So far, pages[^]*zebra book/);
  });
});

test("a model that takes less than was thought gets less, even if it can give no summary", async ({ tester, model }) => {
  const tooLong = { raw: (response) => response.writeHead(400).end('{"error": {"message": "This model\'s maximum context length is exceeded"}}') };
  model.will("Noted.", tooLong, tooLong, "It fits.");
  await tester.say(`Remember the zebra. ${"Filler words here. ".repeat(3000)}`);
  await tester.say("And now?");
  await expect(tester.text("It fits.")).toBeVisible();
  expect(JSON.stringify(model.requests[3].messages[1])).toMatch(/^.{0,400}summary[^]{0,4000}$/);
});
