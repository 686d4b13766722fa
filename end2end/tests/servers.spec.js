// Several processes on one PostgreSQL database.

import { readFileSync } from "node:fs";
import path from "node:path";

import { expect, test as base } from "../support/fixtures.js";
import { Server, launch } from "../support/server.js";
import { sharedInstallation, sql } from "../support/services.js";
import { Client } from "../support/team.js";
import { Tester, create } from "../support/tester.js";

const test = base.extend({
  cluster: async ({ model }, use, testInfo) => {
    const [env, servers, workers] = [{ ...sharedInstallation(testInfo.outputPath()), ...model.env }, [], []];
    await use({
      env,
      async server(...args) {
        servers.push(new Server(env, args));
        return servers.at(-1).start();
      },
      async worker(more = {}) {
        const worker = launch(["worker", "--workers", "2"], { ...env, TMPDIR: servers[0].data, ...more });
        workers.push(worker);
        await expect.poll(() => worker.output).toContain("This worker runs");
        return worker;
      },
    });
    await Promise.all(workers.map(({ child, ended }) => child.kill("SIGKILL") && ended));
    await Promise.all(servers.map((server) => server.discard()));
  },
});

test("any server serves any conversation, and a card outlives the server that showed it", async ({ cluster, model, page }) => {
  const [one, other] = await Promise.all([cluster.server(), cluster.server()]);
  const owner = await Client.owner(one);
  await owner.api("overview");
  const member = (await owner.invite("tester")).at(other);
  const elsewhere = await member.socket();

  // The owner's home is the first server, so this tab's requests and its socket are relayed.
  const tester = await new Tester(page, Object.assign(other, { link: one.link.replace(one.origin, other.origin) })).signIn();
  model.will([create("Relayed")], "Saved it.", [create("After a crash")]);
  await tester.say("Please write a test about the products page");
  await expect(tester.card).toBeVisible();
  expect(await owner.allow(tester.conversation)).toContain("as test case 1");
  await expect(tester.text("Saved it.")).toBeVisible();
  await expect.poll(() => elsewhere.messages).toContainEqual({ changed: "project" });

  await tester.say("And another one about the products page");
  await expect(tester.card).toBeVisible();
  model.willWait();
  const interrupted = await owner.say("A question that the model is still thinking about");
  await expect.poll(() => model.requests.length).toBe(4);
  await one.stop("SIGKILL");
  expect(await owner.at(other).allow(tester.conversation)).toContain("After a crash");
  expect(JSON.stringify(await owner.at(other).settled(interrupted))).toContain("its test browser was lost");
  await expect(tester.text("Done.")).toBeVisible();
  expect(await tester.titles()).toEqual(["Relayed", "After a crash"]);
});

test("a server that has lost its lease can append nothing more", async ({ cluster, model }) => {
  const [one, other] = [await cluster.server(), await cluster.server()];
  const [owner, release] = [await Client.owner(one), model.willWait()];
  const conversation = await owner.say("A question that takes the model some time");
  await expect.poll(() => model.requests.length).toBe(1);
  one.running.child.kill("SIGSTOP");
  sql(cluster.env.SIGNOFF_DATABASE_URL, "UPDATE servers SET seen_at = 0 WHERE id = 1");
  const entries = await owner.at(other).settled(conversation);
  release("An answer from the past");
  one.running.child.kill("SIGCONT");
  await expect.poll(() => one.running.output).toContain("Another server has taken this conversation over");
  expect(await owner.settled(conversation)).toEqual(entries);
});

test("a secret that is declared on one server is erased from a conversation that is open on another", async ({ cluster }) => {
  const [one, other] = [await cluster.server(), await cluster.server()];
  const owner = await Client.owner(one);
  const member = (await owner.invite("tester")).at(other);
  const conversation = await member.say("What does the word xylo-zebra-77 mean to you?", null, "ask");
  const socket = await member.socket();
  socket.tell({ watch: { conversation, after: 0 } });
  await member.settled(conversation);
  await owner.api("secrets/save", { name: "WORD", value: "xylo-zebra-77", origins: [] });
  await expect.poll(() => JSON.stringify(socket.entries)).toContain("{{secret.WORD}}");
  await member.say("And xylo-zebra-77 again, what of that?", conversation, "ask");
  expect(JSON.stringify(await member.settled(conversation))).not.toContain("xylo-zebra-77");
});

test("a schedule fires once", async ({ cluster, site }) => {
  const [one] = await Promise.all([cluster.server(), cluster.server(), cluster.server()]);
  const owner = await Client.owner(one);
  site.pages = { "/": "Hello", "/hook": "" };
  await owner.act("create_test_case", { title: "Greets", steps: ["Open /", 'Expect "Hello"'], base_url: site.url });
  await owner.act("create_schedule", { name: "Yearly", cron: "0 0 1 1 *", webhook: `${site.url}/hook` });
  sql(cluster.env.SIGNOFF_DATABASE_URL, "UPDATE records SET updated_at = 0");
  await owner.act("create_suite", { name: "Wakes them all" });
  await expect.poll(() => site.requests, { timeout: 30_000 }).toContain("POST /hook");
  await new Promise((resolve) => setTimeout(resolve, 6000));
  expect([(await owner.api("runs")).items, site.requests.filter((request) => request === "POST /hook").length]).toMatchObject([[{ counts: { passed: 1 } }], 1]);
});

test("a killed worker's tests are begun again elsewhere, with one result each, and the queue shows", async ({ cluster, site, page }) => {
  const server = await cluster.server("--workers", "0");
  const tester = await new Tester(page, server).signIn();
  let isHeld = true;
  site.pages = { "/": "Hello", "/slow": () => (isHeld ? new Promise(() => {}) : "Hello") };
  for (const [index, address] of ["/", "/slow", "/slow", "/", "/"].entries()) {
    await tester.act("create_test_case", { title: `Test ${index}`, steps: [`Open ${address}`, 'Expect "Hello"'], base_url: site.url });
  }
  const id = await tester.act("run_tests", {});
  await tester.open(`/runs/${id}`);
  await expect(page.getByText("Queue: 5 waiting, and no worker is running.")).toBeVisible();
  const first = await cluster.worker();
  await expect.poll(() => site.requests.filter((request) => request === "GET /slow").length).toBe(2);
  first.child.kill("SIGKILL");
  await expect(page.getByText(/Queue: 2 running and \d waiting, 2 at a time/)).toBeVisible();
  isHeld = false;
  await cluster.worker();
  await expect(page.locator(".facts")).toContainText("5 passed", { timeout: 40_000 });
  const [{ counts }, { items }] = await tester.api("runs/get", { id });
  expect([counts, items.map((result) => result.is_retried)]).toEqual([{ passed: 5 }, [false, true, true, false, false]]);
  await expect(page.getByText("Retried")).toHaveCount(2);
  expect((await tester.api("dashboard", { days: 2 })).days).toMatchObject([[expect.any(Number), 5, 0]]);
  const { screenshot } = (await tester.api("results/get", { id: items[1].id })).evidence.steps[1];
  expect((await (await fetch(server.origin + screenshot)).arrayBuffer()).byteLength).toBeGreaterThan(1000);
});

test("an SQLite installation moves over whole", async ({ cluster, site }) => {
  const server = await new Server({}, [], false).start();
  const before = await Client.owner(server);
  site.pages["/"] = "<input aria-label=Key oninput=\"this.value === 'open-sesame-1' && say('Opened')\">";
  await before.api("secrets/save", { name: "KEY", value: "open-sesame-1", origins: [site.url] });
  const steps = [`Open ${site.url}`, "Type {{secret.KEY}} into Key", 'Expect "Opened"'];
  expect(await before.outcomeOf(steps)).toBe("passed");
  const waiting = await before.say('/create_suite name="Waited"');
  await before.settled(waiting);
  const [exported, move] = [await before.api("project/export"), () => launch(["move-to-postgres", "--data", server.data], { ...cluster.env, SIGNOFF_KEY: "" }).ended];
  expect((await move()).output).toContain("another Signoff is using");
  await server.stop();
  expect(await move()).toMatchObject({ code: 0 });
  expect((await move()).output).toContain("is in use");
  await expect(cluster.server()).rejects.toThrow("not the key");

  cluster.env.SIGNOFF_KEY = readFileSync(path.join(server.data, "key"), "utf8");
  const after = before.at(await cluster.server());
  expect(await after.api("project/export")).toBe(exported);
  expect((await fetch(after.origin + (await after.api("results/get", { id: 1 })).evidence.steps[0].screenshot)).status).toBe(200);
  expect([await after.allow(waiting), await after.outcomeOf(steps)]).toEqual([expect.stringContaining("Created the suite"), "passed"]);
  await server.discard();
});
