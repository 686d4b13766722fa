// One walk over every route, socket message and tool. They are read from the source, so a new one is walked too.

import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";

import { expect, test } from "../support/fixtures.js";
import { Client, PASSWORD } from "../support/team.js";

const ROOT = path.resolve(import.meta.dirname, "../..");
const source = (file) => readFileSync(path.join(ROOT, file), "utf8");
const MARK = "CONFIDENTIAL";

/** Every id is 1, which is that of the first project's first record of each kind. */
const SAMPLES = {
  Id: 1, Seq: 1, usize: 0, u32: 1, bool: false, String: "first", Role: "admin", Kind: "suite", Mode: "agent", Rules: {}, ToolSettings: {}, ExportFormat: "csv", ModelOwner: "person",
  AuditFilter: { text: "", tool: "", decision: "" }, Reply: { step: "Reload" }, Environment: { name: "first", base_url: "http://other.test" }, ServerAction: "remove",
  ServerAddress: { url: "http://unlisted.test" }, ModelChoice: { model: "x", base_url: "http://unlisted.test" }, SavedPrompt: { title: "first", text: "x" }, Value: {},
  Report: { name: "x", environment: "", started_at: 0, results: [] },
};
const sample = (type) => (type === "Option<Id>" ? 1 : type.startsWith("Option") ? null : type.startsWith("Vec") ? [] : SAMPLES[type]);

const ENDPOINTS = [...source("crates/protocol/src/api.rs").matchAll(/^ {4}(\w+) "([\w/-]+)" \w+ \{(.*)\} ->/gm)].map(([, role, path, fields]) => ({
  role, path, body: Object.fromEntries([...fields.matchAll(/(\w+): ([\w<>(]+)/g)].map(([, name, type]) => [name, sample(type)])),
}));
/** The routes that are no such endpoint, with what a request must not get. */
const OTHERS = {
  '"/api/socket"': null, '"/health"': null, '"/.well-known/{*unknown}"': null, '"/api/{*unknown}"': null,
  '"/mcp"': ["POST", "/mcp"], '"/metrics"': ["GET", "/metrics"], UPLOAD_PATH: ["POST", "/api/uploads?name=a.txt", "for members"],
  '"/upload/{*path}"': ["PUT", "/upload/signoff_upload_x/1/a.apk"], '"/files/{name}"': ["GET", "/files/a.jpg?expires=99999999999999&signature=x"],
  '"/s/{token}/files/{name}"': ["GET", "/s/x/files/a.jpg"], CONTROL_PATH: ["GET", "/api/tunnels/control?name=first"], CONNECTION_PATH: ["GET", "/api/tunnels/connection?ticket=x"],
  "signoff_tools::DIAL_PATH": ["GET", "/peers/dial"],
};

function inputFor({ parameters }) {
  const value = ({ kind }) => ({ integer: 1, integers: [1], lines: ["first"], boolean: true })[kind] ?? kind.choice?.[0] ?? "first";
  return Object.fromEntries(parameters.filter(({ required, name }) => required || /^ids?$/.test(name)).map((parameter) => [parameter.name, value(parameter)]));
}

async function furnish(owner) {
  const case_ = await owner.act("create_test_case", { title: `${MARK} test`, steps: ["Open /", `Expect "${MARK}"`], base_url: (await owner.api("overview")).demo_url });
  await owner.act("create_suite", { name: "first", description: MARK });
  await owner.act("add_to_suite", { suite: "first", test_cases: [case_] });
  for (const [tool, input] of [["create_app", { description: MARK }], ["start_tunnel", { hosts: ["confidential.test"] }]]) await owner.act(tool, { name: "first", ...input });
  await owner.api("runs/report", { report: { name: MARK, environment: "", started_at: 1, results: [{ case: `${MARK} test`, title: `${MARK} test`, verdict: "failed", milliseconds: 1 }] } });
  await owner.api("secrets/save", { name: "first", value: "vault-value-1", origins: ["https://confidential.test"] });
  await owner.api("environments/save", { environment: { name: "first", base_url: "https://confidential.test" }, replacing: null });
  await owner.api("prompts/save", { prompt: { title: "first", text: MARK }, replacing: null });
  await owner.act("create_schedule", { name: "first", cron: "0 0 1 1 *", webhook: "https://hooks.test/vault-value-2" });
  await owner.api("tokens/create", { name: "first" });
  await owner.settled(await owner.say('/create_test_case title="PRIVATE talk" steps="Open /"'));
  await owner.api("team/invite", { role: "viewer" });
}

test.use({ hasModel: false });

test("a stranger, a viewer and a member of another project get no further than they may", async ({ server }) => {
  test.slow();
  const web = readdirSync(path.join(ROOT, "server/src/web"), { recursive: true }).filter((name) => name.endsWith(".rs"));
  const routed = web.flatMap((name) => [...source(`server/src/web/${name}`).matchAll(/\.route\(\s*([^,]+),/g)].map(([, route]) => route));
  expect(routed.filter((route) => !route.endsWith("::PATH")).sort()).toEqual(Object.keys(OTHERS).sort());
  expect(ENDPOINTS.length).toBeGreaterThan(90);

  const owner = await Client.owner(server);
  await furnish(owner);
  const viewer = await owner.invite("viewer");
  const outsider = await owner.openProject(await owner.api("projects/save", { id: null, name: "Other" })).invite("admin", "outsider");
  await owner.openProject(1);
  const state = () => Promise.all([
    ...["project/export", "team", "secrets", "prompts", "tokens", "runs", "docs"].map((path) => owner.api(path)),
    owner.api("conversations", { query: "" }), owner.settled(1),
  ]);
  const before = await state();
  const [stranger, claimant] = [new Client(server.origin), outsider.at(server).openProject(1)];
  const people = { stranger, viewer, outsider, claimant };
  const unseen = (who) => (who === "viewer" ? /PRIVATE|vault-value/ : /PRIVATE|vault-value|CONFIDENTIAL|confidential/);

  for (const [who, client] of Object.entries(people)) {
    for (const { role, path, body } of ENDPOINTS.filter(({ path }) => path !== "account/sign-out")) {
      const response = await client.post(path, path === "account/save" ? { ...body, name: who, email: `${who}@example.com`, password: "", current_password: PASSWORD } : body);
      const [text, what] = [await response.text(), `${who}: ${path}`];
      expect(text, what).not.toMatch(unseen(who));
      expect(response.status, `${what}: ${text}`).not.toBe(422);
      if (role === "Anyone") expect(response.ok, what).toBe(path === "sign-in/ways");
      else if (who === "stranger") expect(response.status, what).toBe(401);
      else if (role !== "Viewer" && who !== "outsider") expect(response.status, what).toBe(403);
    }
    for (const [method, address, isForMembers] of Object.values(OTHERS).filter(Boolean)) {
      const response = await fetch(server.origin + address, { method, headers: client.headers, body: method === "GET" ? undefined : "text" });
      expect(response.ok, `${who}: ${address}`).toBe(Boolean(isForMembers) && who !== "stranger");
    }

    const socket = await client.socket();
    const messages = { watch: { conversation: 1, after: 0 }, gesture: { text: "x" }, grant_answer: { question: 0, grant: "always" }, unwatch: null, hello: { token: owner.token, browser: "one" } };
    expect([...source("crates/protocol/src/socket.rs").split("pub enum")[1].matchAll(/^ {4}([A-Z]\w+)/gm)]).toHaveLength(Object.keys(messages).length);
    if (who !== "stranger") {
      for (const [name, content] of [...Object.entries(messages), ["watch", messages.watch]]) socket.tell(content ? { [name]: content } : name);
    }
    await expect.poll(() => socket.messages.filter((message) => message !== "welcome" && !message.changed)).toEqual(who === "stranger" ? ["signed_out"] : Array(2).fill({ no_such_conversation: 1 }));
    socket.close();
  }

  expect(JSON.stringify(await viewer.api("records/get", { id: (await viewer.api("records/names", { kind: "schedule" }))[0][0] }))).toContain('"webhook":"(set)"');
  const { tools } = await owner.api("overview");
  expect(tools.length).toBeGreaterThan(85);
  for (const who of ["viewer", "outsider"]) {
    for (const tool of tools) {
      // What drives a browser or waits for a person names no record of another project.
      if (who === "outsider" && tool.server === "browser" && tool.name !== "start_manual_session") continue;
      const conversation = await people[who].say(`/${tool.name} ${JSON.stringify(inputFor(tool))}`);
      const entries = await people[who].settled(conversation);
      const said = JSON.stringify(entries) + (entries.at(-1).event.held ? await people[who].allow(conversation) : "");
      expect(said, `${who}: ${tool.name}`).not.toMatch(unseen(who));
      if (who === "viewer" && tool.effect !== "read") expect(said, tool.name).toContain("That needs the role tester");
    }
  }
  expect(await state()).toEqual(before);
});
