import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { get } from "node:http";
import { createServer } from "node:net";

import { expect, test } from "../support/fixtures.js";
import { KEY } from "../support/model.js";
import { launch } from "../support/server.js";
import { create } from "../support/tester.js";

async function unusedAddress() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const address = `http://127.0.0.1:${listener.address().port}`;
  await once(listener.close(), "close");
  return address;
}

test("a port or a data folder that is in use is named, with the way out", async ({ server }, testInfo) => {
  const onThePort = await launch(["serve", "--port", String(server.port), "--data", testInfo.outputPath()]).ended;
  expect(onThePort).toEqual({ code: 2, output: expect.stringMatching(/port \d+ is in use.*--port/) });
  const inTheFolder = await launch(["serve", "--port", "0", "--data", server.data]).ended;
  expect(inTheFolder).toEqual({ code: 2, output: expect.stringMatching(/another Signoff is using.*--data/) });
});

test.describe("with no browser", () => {
  test.use({ serverEnv: { SIGNOFF_BROWSER: "no-such-browser" } });

  test("the first screen and the chat say so, and the rest works", async ({ tester, page }) => {
    await expect(page.getByRole("alert")).toContainText("SIGNOFF_BROWSER names no-such-browser");
    await tester.say(`Open ${await tester.demoUrl()}`);
    await expect(tester.chat).toContainText("Point it at Chromium");
    await tester.say("/find_test_cases");
    await expect(tester.chat).toContainText("Found 0 test cases");
  });
});

test("an unreachable address gives the cause, and the next one works", async ({ tester }) => {
  await tester.say(`Open ${await unusedAddress()}`);
  await expect(tester.chat).toContainText("could not be opened: nothing is listening there. Check the address");
  await tester.say(`Open ${await tester.demoUrl()}\nExpect "Kettle"`);
  await expect(tester.card).toContainText("2 steps");
});

test.describe("set up in Settings", () => {
  test.use({ hasModel: false });

  for (const provider of ["OpenAI-compatible", "Anthropic"]) {
    test(`${provider}: a wrong key is refused in words, and the right one streams and calls tools`, async ({ tester, model, page }) => {
      await tester.goTo("Settings");
      const form = page.getByRole("form", { name: "Model set-up" });
      await form.getByRole("combobox", { name: "Provider" }).selectOption(provider);
      await form.getByLabel("Model", { exact: true }).fill("scripted");
      await form.getByLabel("Base URL").fill(model.url);
      await form.getByLabel("API key").fill("mistyped-key");
      await tester.button("Test connection").click();
      await expect(form.getByRole("alert")).toHaveText("The provider refused the API key (401: Incorrect API key provided: …). Check the key in Settings.");
      await form.getByLabel("API key").fill(KEY);
      await tester.button("Test connection").click();
      await expect(form.getByRole("status")).toContainText("Connected");
      await tester.button("Save").click();
      await expect(form.getByRole("status")).toHaveText("Saved.");
      expect(JSON.stringify(await tester.api("overview"))).not.toContain(KEY);

      await tester.goTo("Chat");
      model.will([["find_test_cases", {}], create("First")], "It is saved now.");
      await tester.say("make me a test");
      await tester.button("Allow").click();
      await expect(tester.text("It is saved now.")).toBeVisible();
      expect(await tester.titles()).toEqual(["First"]);
    });
  }
});

test.describe("a model that misbehaves", () => {
  test.use({ serverEnv: { SIGNOFF_MODEL_STALL_SECONDS: "3" } });

  test("gives a message each time, and the conversation stays usable", async ({ tester, model }) => {
    const alert = tester.chat.getByRole("alert").last();
    model.will({ raw: (response) => response.writeHead(200, { "content-type": "text/event-stream" }).write(": thinking\n\n") });
    await tester.say("first");
    await expect(alert).toContainText("The model sent nothing for 3 s. Try again");

    model.will({ raw: (response) => response.end("<html>not a model</html>") });
    await tester.say("second");
    await expect(alert).toContainText(/Check the (provider and the )?address in Settings/);

    model.will([["no_such_tool", {}], ["create_test_case", '{"title": '], ["delete_test_case", { id: "x" }], ["browser_steps", { steps: "Do a dance" }]]);
    await tester.say("third");
    await expect(tester.text("Done.")).toBeVisible();
    const results = model.requests.at(-1).messages.slice(-4).map(({ content }) => JSON.stringify(content));
    expect(results).toEqual(["There is no tool called", "must be one JSON object", "id: invalid type", "this is not a step"].map((text) => expect.stringContaining(text)));

    model.will({ raw: (response) => response.writeHead(429, { "retry-after-ms": "10" }).end("{}") }, "Here at last.");
    await tester.say("fourth");
    await expect(tester.chat).toContainText("attempt 2 of 3");
    await expect(tester.text("Here at last.")).toBeVisible();

    model.will({ raw: (response) => response.socket.destroy() }, "On a new connection.");
    await tester.say("fifth");
    await expect(tester.text("On a new connection.")).toBeVisible();
  });
});

test("nobody is let in without the link's session, from another origin, or by another host name", async ({ tester, other, server, context }) => {
  await other.page.goto(server.origin);
  await expect(other.page.getByRole("heading", { name: "Sign in to Signoff" })).toBeVisible();
  await other.page.goto(`${server.origin}/sign-in#guessed`);
  await expect(other.page.getByRole("heading", { name: "That link did not sign you in" })).toBeVisible();

  const cookie = (await context.cookies()).map(({ name, value }) => `${name}=${value}`).join("; ");
  const authorization = `Bearer ${await tester.page.evaluate(() => JSON.parse(localStorage["signoff.token"]))}`;
  const status = async (headers) => (await fetch(`${server.origin}/api/overview`, { method: "POST", body: "{}", headers: { "content-type": "application/json", ...headers } })).status;
  expect([await status({}), await status({ cookie }), await status({ authorization })]).toEqual([401, 401, 401]);
  expect(await status({ cookie, authorization, origin: await tester.demoUrl() })).toBe(403);
  expect((await once(get(server.origin, { headers: { host: "rebound.test" } }), "response"))[0].statusCode).toBe(403);
  expect((await fetch(`${server.origin}/files/a.jpg?expires=99999999999999&signature=x`)).status).toBe(404);

  const greeting = await other.page.evaluate(() => new Promise((resolve) => {
    const socket = new WebSocket(`ws://${location.host}/api/socket`);
    socket.onopen = () => socket.send(JSON.stringify({ hello: { token: "guessed", browser: "b" } }));
    socket.onmessage = ({ data }) => resolve(data);
  }));
  expect(greeting).toBe('"signed_out"');
  await server.crashAndRestart();
  expect(await status({ cookie, authorization })).toBe(200);
});

test("no browser process outlives a server that is killed", async ({ tester, server }) => {
  // The browser's profile is in this server's data folder, which tells its processes from any other's.
  const browsers = () => execFileSync("ps", ["-eww", "-o", "args"], { encoding: "utf8" }).split("\n").filter((line) => line.includes(`${server.data}/signoff-browser-`));
  await tester.say(`Open ${await tester.demoUrl()}\nWait 5 minutes`);
  await expect(tester.page.getByRole("region", { name: "Live browser" })).toContainText("Wait 300 seconds");
  expect(browsers()).not.toEqual([]);
  await server.crashAndRestart();
  await expect.poll(browsers).toEqual([]);
  await expect(tester.chat).toContainText("Signoff was restarted during this turn, and its test browser was lost");
});
