import { statSync } from "node:fs";

import { expect, test } from "../support/fixtures.js";
import { Server, launch } from "../support/server.js";
import { Client, PASSWORD } from "../support/team.js";

test.use({ serverEnv: { SIGNOFF_LOG_FORMAT: "json", SIGNOFF_GRACE: "20" } });

test("health, metrics, and a log with no key in it", async ({ server }) => {
  const owner = await Client.owner(server);
  const tokens = await Promise.all([owner, await owner.invite("tester")].map((client) => client.api("tokens/create", { name: "Prometheus" })));
  const [metrics, refused] = await Promise.all(tokens.map((token) => fetch(`${server.origin}/metrics`, { headers: { authorization: `Bearer ${token}` } })));
  expect([await (await fetch(`${server.origin}/health`)).text(), refused.status]).toEqual(["ok", 403]);
  expect((await metrics.text()).split("\n")).toEqual(expect.arrayContaining(["signoff_tests_waiting 0", 'signoff_request_seconds_count{route="/api/tokens/create",status="200"} 2']));

  const conversation = await owner.say("Tell me something about the weather");
  const { url } = await owner.api("shares/save", { conversation, up_to: 1, expires_at: null, signed_in_only: false });
  await Promise.all([url, `${url}/files/a.jpg`].map((address) => fetch(address)));
  await expect.poll(() => server.running.output).toContain("/s/{token}/files/{name}");
  const lines = server.running.output.split("\n").filter((line) => line.startsWith("{"));
  expect(lines.map((line) => JSON.parse(line))).toContainEqual(expect.objectContaining({ level: "INFO", route: "/api/sign-in", status: 200 }));
  for (const key of [...tokens, PASSWORD, url.split("/").at(-1), owner.token.split("@")[0], "weather"]) expect(lines.join()).not.toContain(key);
});

test("a server that is told to end first finishes its turns", async ({ server, model }) => {
  const [owner, release] = [await Client.owner(server), model.willWait()];
  const conversation = await owner.say("A question that takes the model some time");
  await expect.poll(() => model.requests.length).toBe(1);
  const stopped = server.stop();
  await expect.poll(async () => (await fetch(`${server.origin}/health`)).status).toBe(503);
  release("In time.");
  await stopped;
  await server.start();
  expect(JSON.stringify(await owner.settled(conversation))).toMatch(/In time\..*"ended":"done"/);
});

test("a backup of a running server restores whole, and only into an empty installation", async ({ server, site }, testInfo) => {
  const [owner, file, copy] = [await Client.owner(server), testInfo.outputPath("backup.zip"), new Server(server.shared ? { SIGNOFF_KEY: server.shared.SIGNOFF_KEY } : {}, [], false)];
  site.pages["/"] = "Hello";
  await owner.api("secrets/save", { name: "KEY", value: "open-sesame-1", origins: [site.url] });
  await owner.outcomeOf([`Open ${site.url}`, 'Expect "Hello"']);
  expect(await launch(["backup", file, "--data", server.data], server.shared).ended).toMatchObject({ code: 0 });
  expect(statSync(file).mode & 0o077).toBe(0);
  const restore = (from) => launch(["restore", from, "--data", copy.data], copy.env).ended;
  expect((await restore(import.meta.filename)).output).toContain("is no backup of Signoff's");
  expect(await restore(file)).toMatchObject({ code: 0 });
  expect((await restore(file)).output).toContain("is in use");
  const after = owner.at(await copy.start());
  for (const path of ["project/export", "secrets", "runs"]) expect(await after.api(path)).toEqual(await owner.api(path));
  expect((await fetch(copy.origin + (await after.api("results/get", { id: 1 })).evidence.steps[0].screenshot)).status).toBe(200);
  await copy.discard();
});

test("old results lose their evidence and keep their verdicts, once an admin says so", async ({ server }) => {
  const owner = await Client.owner(server);
  const evidence = { steps: [{ line: 1, text: "Open /", verdict: "failed", milliseconds: 1, message: "why" }], requests: [{ method: "GET", url: "/a" }] };
  for (const days of [8, 6]) {
    await owner.api("runs/report", { report: { name: "CI", environment: "", started_at: Date.now() - days * 86_400_000, results: [{ case: "A", title: "A", verdict: "failed", milliseconds: 1, evidence }] } });
  }
  await owner.api("team/rules", { rules: { evidence_days: 7 } });
  await server.stop();
  await server.start();
  const kept = () => Promise.all([1, 2].map(async (id) => (await owner.api("results/get", { id })).evidence));
  await expect.poll(kept).toMatchObject([{ steps: evidence.steps, requests: [] }, evidence]);
});
