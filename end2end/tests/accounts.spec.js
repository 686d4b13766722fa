import { execFileSync } from "node:child_process";
import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { createServer } from "node:https";
import { connect } from "node:net";

import Provider from "oidc-provider";

import { expect, test } from "../support/fixtures.js";
import { Server, isOnDisk } from "../support/server.js";
import { freePort } from "../support/services.js";
import { Client, PASSWORD } from "../support/team.js";
import { Tester, create } from "../support/tester.js";

async function fill(page, fields, button) {
  for (const [label, value] of Object.entries(fields)) await page.getByLabel(label, { exact: true }).fill(value);
  await page.getByRole("button", { name: button, exact: true }).click();
}

async function signOut(tester, button = "Sign out") {
  await tester.open("/settings/account");
  await tester.button(button).click();
  await tester.page.getByRole("dialog").getByRole("button", { name: "Sign out" }).click();
  await expect(tester.page.getByRole("heading", { name: "Sign in to Signoff" })).toBeVisible();
}

test("an invitation works once, a role takes effect at once, and signing out everywhere ends every tab", async ({ tester, other, page, server }) => {
  await tester.open("/settings/team");
  await page.getByLabel("Role to invite").selectOption("Viewer");
  await tester.button("Invite").click();
  const link = await page.locator("pre").innerText();
  await other.page.goto(link);
  await fill(other.page, { Name: "Grace", Email: "Grace@Example.com", Password: "short" }, "Join");
  await expect(other.page.getByRole("alert")).toContainText("from 10 to");
  await fill(other.page, { Password: PASSWORD }, "Join");
  await expect(other.page.getByText("You are a viewer here")).toBeVisible();
  expect(isOnDisk(server, PASSWORD)).toBe(false);
  await expect(new Client(server.origin).enter("invitations/join", { token: link.split("#")[1], name: "B", email: "b@example.com", password: PASSWORD })).rejects.toThrow("has been used");

  await page.getByLabel("Role of Grace").selectOption("Tester");
  await expect(other.page.getByText("You are a viewer here")).toBeHidden();
  await page.getByLabel("Role of Owner").selectOption("Viewer");
  await expect(page.getByRole("alert")).toContainText("owner is an admin of every project");
  expect(JSON.stringify(await tester.api("audit", { filter: { text: "", tool: "team", decision: "" } }))).toContain("Gave Grace the role tester");

  const second = await new Client(server.origin).enter("sign-in/password", { email: " grace@example.com", password: PASSWORD });
  const socket = await second.socket();
  await signOut(other, "Sign out everywhere");
  await expect.poll(() => socket.messages).toContain("signed_out");
  expect((await second.post("overview")).status).toBe(401);
  await fill(other.page, { Email: "grace@example.com", Password: PASSWORD }, "Sign in");
  await expect(other.message).toBeVisible();
});

test("attempts are limited, the owner can reset a password, and the printed link ends once the owner has one", async ({ server }) => {
  const owner = await Client.owner(server);
  const member = await owner.invite("admin", "ada");
  const attempt = (password) => new Client(server.origin).enter("sign-in/password", { email: "ada@example.com", password }).then(() => "in", String);
  const answers = await Promise.all(Array.from({ length: 14 }, (_, index) => attempt(`wrong ${index}`)));
  expect(answers.filter((answer) => answer.includes("do not go together"))).toHaveLength(10);
  expect(await attempt(PASSWORD)).toContain("too many attempts");

  await expect(member.api("team/reset", { user: 1 })).rejects.toThrow("Only the installation's owner");
  const token = (await owner.api("team/reset", { user: await member.id() })).split("#")[1];
  await expect(owner.api("invitations/accept", { token })).rejects.toThrow("for choosing a new password");
  await new Client(server.origin).enter("invitations/join", { token, name: "", email: "", password: "another long one" });
  expect([await attempt("another long one"), (await member.post("overview")).status]).toEqual(["in", 401]);

  await owner.api("account/save", { name: "Owner", email: "owner@example.com", password: PASSWORD, current_password: "" });
  await expect(owner.api("account/save", { name: "Owner", email: "x@example.com", password: "", current_password: "no" })).rejects.toThrow("not your current password");
  await expect(Client.owner(server)).rejects.toThrow("has a password");
});

test("somebody who was removed loses their tokens, and can be invited back", async ({ server }) => {
  const owner = await Client.owner(server);
  const member = await owner.invite("tester", "ada");
  const program = Object.assign(new Client(server.origin), { headers: { "content-type": "application/json", authorization: `Bearer ${await member.api("tokens/create", { name: "CI" })}` } });
  expect((await program.post("project/export")).status).toBe(200);
  const user = await member.id();
  await owner.api("team/role", { user, role: null });
  expect([(await program.post("project/export")).status, (await member.post("tests")).status]).toEqual([401, 401]);
  expect(await (await owner.invite("viewer", "ada")).id()).toBe(user);
  expect((await program.post("project/export")).status).toBe(401);
});

test("approval never grants access: the role is checked again when the write runs", async ({ server, model }) => {
  const owner = await Client.owner(server);
  const member = await owner.invite("tester");
  model.will([create("Too late")]);
  const conversation = await member.say("Please write a test about the products page");
  await member.settled(conversation);
  await owner.api("team/role", { user: await member.id(), role: "viewer" });
  expect(await member.allow(conversation)).toContain("That needs the role tester");
  expect((await owner.api("tests")).items).toEqual([]);
  expect(await owner.api("conversations", { query: "" })).toEqual([]);
});

test("two users of one browser have their own lists, and an admin can make a tool always ask or forbid it", async ({ tester, page, server }) => {
  const command = (title) => `/create_test_case title="${title}" steps="Open /"`;
  const owner = await Client.owner(server);
  await owner.invite("tester", "ada");
  await tester.api("account/save", { name: "Owner", email: "owner@example.com", password: PASSWORD, current_password: "" });
  await tester.say(command("One"));
  await tester.button("Always allow this tool").click();
  await tester.say(command("Two"));
  await expect.poll(() => tester.titles()).toEqual(["One", "Two"]);

  const become = async (name) => {
    await signOut(tester);
    await fill(page, { Email: `${name}@example.com`, Password: PASSWORD }, "Sign in");
    await page.getByRole("radio", { name: "Agent" }).check();
  };
  await become("ada");
  await tester.say(command("Three"));
  await expect(tester.card).toBeVisible();

  await become("owner");
  await tester.open("/settings/team");
  await page.getByLabel("Always ask").selectOption("create_test_case");
  await page.getByLabel("Forbidden").selectOption("delete_test_case");
  await tester.button("Save rules").click();
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  await tester.open("/");
  await tester.say(command("Four"));
  await expect(tester.card).toContainText("An admin has set this tool to always ask.");
  await expect(tester.act("delete_test_case", { id: 1 })).rejects.toThrow("An admin has forbidden delete_test_case");
  expect(await tester.titles()).toEqual(["One", "Two"]);
});

test("with a second user, the server reaches only the hosts that an admin lists", async ({ server, site, mcp, model, tracker }) => {
  const owner = await Client.owner(server);
  site.pages["/"] = "Hello";
  site.pages["/away"] = (_, response) => void response.writeHead(302, { location: mcp.url });
  await owner.act("create_test_case", { title: "In use", steps: ["Open /"], base_url: site.url });
  const member = await owner.invite("tester");
  expect(await member.outcomeOf([`Open ${site.url}`, 'Expect "Hello"'])).toBe("passed");
  expect(await member.outcomeOf([`Open ${site.url}/away`])).toContain("failed");
  expect(await member.outcomeOf([`Open ${model.url}`])).toContain("is not among this project's allowed hosts");

  const choice = { provider: "openai-compatible", model: "scripted", base_url: model.url };
  const refused = [
    ["servers/add", { name: "x", address: { url: mcp.url } }],
    ["settings/model", { choice, key: "k", owner: "person" }],
    ["settings/test-model", { choice, key: "k", owner: "person" }],
    ["docs/add-site", { url: model.url }],
    ["tracker/save", { tracker: { kind: "jira_data_center", url: tracker.url, project: "QA" }, token: "t" }],
    ["act", { tool: "create_schedule", input: { name: "S", cron: "0 2 * * *", webhook: model.url } }],
  ];
  for (const [path, body] of refused) await expect(member.api(path, body), path).rejects.toThrow("allowed hosts");
  await expect(member.api("settings/test-model", { choice, key: "k", owner: "project" })).rejects.toThrow("needs the role admin");
  await expect(member.api("team/rules", { rules: { hosts: ["*"] } })).rejects.toThrow("needs the role admin");
  await member.api("environments/save", { environment: { name: "Mail", base_url: site.url, inbox: model.url }, replacing: null });
  expect(await member.outcomeOf(["Open /", "Open the link in the email to ada@example.com"], { environment: "Mail" })).toContain("allowed hosts");
  expect(model.requests).toEqual([]);

  await owner.api("team/rules", { rules: { hosts: [mcp.url] } });
  await member.api(...refused[0]);
  await expect.poll(async () => (await member.api("servers"))[0].state).toBe("connected");
  expect(await owner.api("servers")).toEqual([]);
});

test("single sign-on joins by invitation, signs in again, and lets no stranger in", async ({ browser }) => {
  const [port, own] = [await freePort(), await freePort()];
  const issuer = `http://localhost:${port}`;
  const provider = new Provider(issuer, {
    clients: [{ client_id: "signoff", client_secret: "client-secret", redirect_uris: [`http://127.0.0.1:${own}/single-sign-on`] }],
    claims: { email: ["email"], profile: ["name"] },
    conformIdTokenClaims: false,
    ttl: Object.fromEntries(["Interaction", "Session", "Grant", "AccessToken", "IdToken"].map((kind) => [kind, 600])),
    cookies: { keys: ["tests"] },
    jwks: { keys: [generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" })] },
    findAccount: (_, id) => ({ accountId: id, claims: () => ({ sub: id, name: `Dr ${id}`, email: `${id}@example.com` }) }),
  }).listen(port, "127.0.0.1");
  const server = await Object.assign(new Server({ SIGNOFF_OIDC_ISSUER: issuer, SIGNOFF_OIDC_CLIENT_ID: "signoff", SIGNOFF_OIDC_CLIENT_SECRET: "client-secret" }), { port: own }).start();
  const through = async (address, button, login) => {
    const page = await (await browser.newContext()).newPage();
    // The provider's own pages ask for a font from the internet.
    await page.route((url) => !["localhost", "127.0.0.1"].includes(url.hostname), (route) => route.abort());
    await page.goto(address);
    await page.getByRole("button", { name: button }).click();
    await page.locator("[name=login]").fill(login);
    await page.locator("[name=password]").fill("any");
    for (const name of ["Sign-in", "Continue"]) await page.getByRole("button", { name }).click();
    return new Tester(page, server);
  };
  try {
    const owner = await Client.owner(server);
    await owner.invite("admin", "mallory");
    await expect((await through(await owner.api("team/invite", { role: "tester" }), "Join with single sign-on", "ada")).message).toBeVisible();
    const again = await through(server.origin, "Use single sign-on", "ada");
    await expect(again.message).toBeVisible();
    expect(await again.api("overview")).toMatchObject({ role: "tester", person: { name: "Dr ada", email: "ada@example.com" } });
    await expect((await through(server.origin, "Use single sign-on", "mallory")).page.getByText("You have no account here yet")).toBeVisible();
    await again.open("/single-sign-on?code=x&state=y");
    await expect(again.page.getByText("was not begun in this tab")).toBeVisible();
  } finally {
    provider.close();
    await server.discard();
  }
});

test("it works behind a TLS proxy, given its public URL", async ({ browser }, testInfo) => {
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => testInfo.outputPath(name));
  execFileSync("openssl", ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=qa.localhost", "-keyout", key, "-out", cert], { stdio: "ignore" });
  const [outer, port] = [await freePort(), await freePort()];
  const proxy = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (asked, answer) => {
    const onward = request({ host: "127.0.0.1", port, path: asked.url, method: asked.method, headers: asked.headers }, (got) => got.pipe(answer.writeHead(got.statusCode, got.headers)));
    asked.pipe(onward).on("error", () => answer.destroy());
  }).on("upgrade", (asked, socket) => {
    const inner = connect(port, "127.0.0.1");
    inner.write(`GET ${asked.url} HTTP/1.1\r\n${Object.entries(asked.headers).map((pair) => `${pair.join(": ")}\r\n`).join("")}\r\n`);
    socket.on("error", () => {}).pipe(inner).on("error", () => {}).pipe(socket);
  }).listen(outer, "127.0.0.1");
  await once(proxy, "listening");
  const server = await Object.assign(new Server({}, ["--public-url", `https://qa.localhost:${outer}`]), { port }).start();
  const profile = await browser.newContext({ ignoreHTTPSErrors: true });
  try {
    const tester = await new Tester(await profile.newPage(), server).signIn();
    await tester.say('/create_test_case title="Over TLS" steps="Open /"');
    await tester.allow();
    await expect.poll(() => tester.titles()).toEqual(["Over TLS"]);
    expect(await tester.api("team/invite", { role: "viewer" })).toContain(`https://qa.localhost:${outer}/join#`);
    expect(await profile.cookies()).toMatchObject([{ secure: true, httpOnly: true }]);
  } finally {
    await profile.close();
    proxy.close();
    await server.discard();
  }
});
