// The server's memory over an hour of mixed work. MINUTES sets another length.

import { readFileSync, readdirSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";

import { zip } from "../end2end/support/files.js";
import { ScriptedModel } from "../end2end/support/model.js";
import { Server } from "../end2end/support/server.js";
import { Client } from "../end2end/support/team.js";
import { create } from "../end2end/support/tester.js";

const MINUTES = Number(process.env.MINUTES ?? 60);

const model = await new ScriptedModel().start();
const server = await new Server(model.env).start();
try {
  const owner = await Client.owner(server);
  const [base_url, process_] = [(await owner.api("overview")).demo_url, `/proc/${server.running.child.pid}`];
  const id = await owner.act("create_test_case", { title: "Kettle", steps: ["Open /", "Click Kettle", 'Expect "Add to cart"'], base_url });
  console.log("| Minute | Rounds | MB | Of which heap | Open files |\n|---|---|---|---|---|");
  for (let [round, reported, started] = [1, -5, Date.now()]; reported < MINUTES; round++) {
    model.requests.length = model.seen.length = 0;
    model.will([create(`Written ${round}`)], "It is saved. ".repeat(200));
    const conversation = await owner.say("Please write a test about the products page");
    await owner.allow(conversation);
    await owner.settled(await owner.say(`/browser_steps steps="Open ${base_url}"`, conversation));
    await owner.allow(await owner.say(`/run_tests ids=${id}`, conversation));
    const files = Object.fromEntries(Array.from({ length: 20 }, (_, index) => [`tests/${index}.steps`, `# Imported ${index}\nOpen /${round}`]));
    await owner.allow(Number((await owner.api("project/import", { zip: zip(files).toString("base64") })).match(/\d+/)[0]));
    await Promise.all([owner.api("dashboard", { days: 7 }), owner.api("docs/search", { query: "healing" }), owner.api("project/export")]);
    if (round % 5) await owner.api("conversations/delete", { conversation });
    if ((Date.now() - started) / 60_000 >= reported + 5) {
      const [all, heap] = ["VmRSS", "RssAnon"].map((field) => (Number(readFileSync(`${process_}/status`, "utf8").match(`${field}:\\s+(\\d+)`)?.[1]) / 1024).toFixed(0));
      console.log(`| ${(reported += 5)} | ${round} | ${all} | ${heap} | ${readdirSync(`${process_}/fd`).length} |`);
    }
    await pause(5000);
  }
} finally {
  await server.discard();
  model.stop();
}
