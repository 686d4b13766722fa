import { once } from "node:events";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { connect } from "node:net";
import path from "node:path";

import { LLMock } from "@copilotkit/aimock";

import { file, png } from "../support/files.js";
import { expect, test } from "../support/fixtures.js";
import { KEY } from "../support/model.js";
import { SIGNATURE, frame } from "../support/providers/streams.js";
import { isOnDisk } from "../support/server.js";
import { create } from "../support/tester.js";

const MODELS = { openai: "gpt-5", azure: "deployed", anthropic: "claude-sonnet-4-5", gemini: "gemini-3-pro-preview", bedrock: "us.anthropic.claude-sonnet-4-5-20250929-v1:0", ollama: "qwen3", "openai-compatible": "scripted" };

function choose(tester, provider, url, more = {}, key = KEY) {
  const base_url = new URL(url).origin + (provider.startsWith("openai") ? "/v1" : "");
  return tester.api("settings/model", { choice: { provider, model: MODELS[provider], base_url, region: "eu-west-1", ...more }, key });
}

const refusal = (status, body, headers = {}) => ({ raw: (response) => response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body)) });

/** The model must answer with two calls, and then with "One was saved." */
async function approveOneAndDenyOne(tester) {
  await tester.attach(file("wide.png", png(2400, 20)));
  await tester.say("Write two tests from this picture");
  await tester.button("Approve this action").click();
  await tester.button("Add a note").click();
  await tester.card.getByLabel("Note to the assistant").fill("Not that one");
  await tester.button("Deny this action").click();
  await expect(tester.text("One was saved.")).toBeVisible();
  expect(await tester.titles()).toEqual(["Kept"]);
}

test.use({ hasModel: false });

for (const provider of Object.keys(MODELS)) {
  test(`${provider}: two calls and a picture, by the provider's rules`, async ({ tester, model, server }) => {
    await choose(tester, provider, model.url);
    model.will([create("Kept"), create("Refused")], "One was saved.");
    await approveOneAndDenyOne(tester);
    const [first, second] = model.requests.map((body) => JSON.stringify(body));
    expect(model.seen.map(({ pictures }) => pictures.length)).toEqual([1, 1]);
    expect(second).toContain("Not that one");
    expect(second.includes(SIGNATURE)).toBe(["openai", "anthropic", "gemini", "bedrock"].includes(provider));
    expect(/cache_control|cachePoint/.test(first)).toBe(["anthropic", "bedrock"].includes(provider));
    await expect(tester.chat.locator(".spent")).toHaveText(provider === "ollama" ? "2,040 tokens" : "2,040 tokens, 800 cached");
    expect([isOnDisk(server, KEY), JSON.stringify(await tester.api("overview")).includes(KEY)]).toEqual([false, false]);
  });

  test(`${provider}: the same against aimock`, async ({ tester }) => {
    const mock = new LLMock({ port: 0, host: "127.0.0.1", chunkSize: 4 });
    mock.on({ sequenceIndex: 0 }, { toolCalls: [create("Kept"), create("Refused")].map(([name, input]) => ({ name, arguments: input })) });
    mock.on({}, { content: "One was saved." });
    await choose(tester, provider, await mock.start());
    await approveOneAndDenyOne(tester).finally(() => mock.stop());
  });
}

test("one conversation moves through every provider, and ends in Ask mode", async ({ tester, model, page }) => {
  for (const provider of [...Object.keys(MODELS), "bedrock"]) {
    await choose(tester, provider, model.url);
    if (model.requests.length === 14) await page.getByRole("radio", { name: "Ask" }).check();
    const answer = `Answer ${model.requests.length}.`;
    model.will([["find_test_cases", {}], ["no such.tool", {}]], answer);
    await tester.say(`Look with ${provider}`);
    await expect(tester.text(answer)).toBeVisible();
    await tester.idle();
  }
  await expect(tester.text("Answer 14.")).toBeVisible();
  await expect(tester.chat.getByRole("alert")).toHaveCount(0);
  await expect(page.locator(".chat-header .tokens")).toContainText("16,320 tokens");
});

test("Bedrock signs with access keys or a profile, and tries again when it is throttled in mid-stream", async ({ tester, model, server }) => {
  await choose(tester, "bedrock", model.url, {}, `${KEY}:secret`);
  const throttled = frame({ ":message-type": "exception", ":exception-type": "throttlingException", ":content-type": "application/json" }, { message: "Slow down" });
  model.will({ raw: (response) => response.writeHead(200, { "content-type": "application/vnd.amazon.eventstream" }).end(throttled) }, "By keys.", "By profile.");
  await tester.say("Hello");
  await expect(tester.chat).toContainText(/Trying again in 1 s \(attempt 2 of 3\)[^]*By keys/);

  server.env.AWS_SHARED_CREDENTIALS_FILE = path.join(server.data, "credentials");
  writeFileSync(server.env.AWS_SHARED_CREDENTIALS_FILE, `[qa]\naws_access_key_id=${KEY}\naws_secret_access_key=secret\n`);
  await choose(tester, "bedrock", model.url, { profile: "qa" }, "");
  await server.crashAndRestart();
  await tester.page.reload();
  await tester.say("Again");
  await expect(tester.text("By profile.")).toBeVisible();
});

test("Gemini's delay is read from the body, and a spending cap is not retried", async ({ tester, model }) => {
  await choose(tester, "gemini", model.url);
  model.will(refusal(429, { error: { message: "Quota", details: [{ retryDelay: "2s" }] } }), "Here.", refusal(429, { error: { message: "You have reached your spend limit" } }));
  await tester.say("Hello");
  await expect(tester.chat).toContainText(/Trying again in 2 s[^]*Here\./);
  await choose(tester, "anthropic", model.url);
  await tester.say("Again");
  await expect(tester.chat.getByRole("alert")).toContainText("spend limit");
  expect(model.requests).toHaveLength(3);
});

test("a model that cannot see, or that disowns its reasoning, is asked again without", async ({ tester, model }) => {
  await choose(tester, "anthropic", model.url);
  model.will("First.", refusal(400, { error: { message: "image input is not supported" } }), refusal(400, { error: { message: "Invalid signature in thinking block" } }), "Second.");
  await tester.say("Hello");
  await tester.attach(file("a.png", png(4, 4)));
  await tester.say("Look");
  await expect(tester.chat).toContainText(/refused the pictures[^]*earlier reasoning[^]*Second\./);
  expect([model.seen[3].pictures, JSON.stringify(model.requests[3]).includes(SIGNATURE)]).toEqual([[], false]);
});

test("a personal model is used before the project's", async ({ tester, model, page }) => {
  await choose(tester, "ollama", model.url);
  await tester.goTo("Settings");
  await page.getByRole("radio", { name: "Personal" }).check();
  await page.getByRole("textbox", { name: "Model" }).fill("mine");
  await page.getByRole("form", { name: "Model set-up" }).getByRole("button", { name: "Save" }).click();
  await expect(tester.button("Remove model")).toBeVisible();
  await tester.goTo("Chat");
  await tester.say("Hello");
  await expect(tester.text("Done.")).toBeVisible();
  expect(model.requests[0].model).toBe("mine");
});

test("requests go through the platform's proxy, and trust its private CA", async ({ tester, model, server }) => {
  const [key, cert] = ["tls.key", "tls.pem"].map((name) => path.join(server.data, name));
  const subject = ["-subj", "/CN=model", "-addext", "subjectAltName=IP:127.0.0.1", "-addext", "basicConstraints=CA:FALSE"];
  execFileSync("openssl", ["req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", key, "-out", cert, ...subject], { stdio: "pipe" });
  const secure = createSecureServer({ key: readFileSync(key), cert: readFileSync(cert) }, (...exchange) => model.server.emit("request", ...exchange));
  let tunnels = 0;
  const proxy = createServer().on("connect", (_, socket) => {
    tunnels++;
    socket.on("error", () => socket.destroy()).write("HTTP/1.1 200 OK\r\n\r\n");
    socket.pipe(connect(secure.address().port, "127.0.0.1").on("error", () => socket.destroy())).pipe(socket);
  });
  await Promise.all([secure, proxy].map((one) => once(one.listen(0, "127.0.0.1").unref(), "listening")));
  const url = `https://127.0.0.1:${secure.address().port}`;
  await choose(tester, "openai", url);
  await tester.say("Hello");
  await expect(tester.chat.getByRole("alert")).toContainText("certificate");

  Object.assign(server.env, { SSL_CERT_FILE: cert, HTTPS_PROXY: `http://127.0.0.1:${proxy.address().port}`, NO_PROXY: "", no_proxy: "" });
  await server.crashAndRestart();
  await tester.page.reload();
  for (const provider of ["openai", "bedrock"]) {
    await choose(tester, provider, url);
    model.will(`From ${provider}.`);
    await tester.say("Again");
    await expect(tester.text(`From ${provider}.`)).toBeVisible();
  }
  expect(tunnels).toBe(2);
});
