// Fills a project with some of everything, for the tests that look at every screen or open stored data.

import { png, zip } from "./files.js";

export async function furnish(owner) {
  const base_url = (await owner.api("overview")).demo_url;
  await owner.api("secrets/save", { name: "PASSWORD", value: "demo-shop-1", origins: [base_url] });
  await owner.api("environments/save", { environment: { name: "Staging", base_url: "https://staging.example.com", variables: { town: "Lund" } }, replacing: null });
  await owner.act("create_test_data", { name: "Products", columns: ["product"], rows: [["Kettle"], ["Desk lamp"]] });
  await owner.act("create_file", { name: "dot.png", base64: png(1, 1).toString("base64") });
  await owner.act("create_keyword", { phrase: "I look at {thing}", steps: ["Open /", 'Click "{{thing}}"'] });
  const passing = await owner.act("create_test_case", { title: "A product has a page", folder: "Shop", steps: ['I look at "Kettle"', 'Expect "Add to cart"'], base_url });
  const failing = await owner.act("create_test_case", { title: "A café is on offer", steps: ["Open /", 'Expect no "Kettle"'], base_url });
  await owner.act("create_suite", { name: "Smoke" });
  await owner.act("add_to_suite", { suite: "Smoke", test_cases: [passing, failing] });
  await owner.act("create_milestone", { name: "1.0", kind: "release" });
  await owner.act("create_requirement", { key: "SHOP-1", title: "Products can be seen", release: "1.0" });
  await owner.act("link_requirement", { requirement: "SHOP-1", test_cases: [passing] });
  await owner.act("create_schedule", { name: "Nightly", cron: "0 2 29 2 *", suite: "Smoke", paused: true });
  await owner.act("create_workflow", { name: "List", steps: ["/find_test_cases"] });
  await owner.act("create_app", { name: "Shop" });
  await owner.act("create_dynamic_app", { name: "Stable", app: "Shop", versions: "1.*" });
  await owner.act("start_tunnel", { name: "office", hosts: ["shop.internal"] });
  const address = (await owner.api("act", { tool: "get_app_upload_url", input: { app: "Shop" } })).summary.match(/(http\S+)VERSION/)[1];
  await fetch(`${address}1.0/build.zip`, { method: "PUT", body: zip({ "index.html": "Built" }) });

  const saved = await owner.say(`Open ${base_url}\nClick "Add to cart" in the "Kettle" card\nClick Cart\nExpect "Kettle"`);
  const socket = await owner.socket();
  socket.tell({ watch: { conversation: saved, after: 0 } });
  while (!socket.entries.some(({ event }) => event.held)) await new Promise((resolve) => socket.once("message", resolve));
  const { seq: card, event } = socket.entries.find((entry) => entry.event.held);
  socket.close();
  await owner.api("conversations/decide", { conversation: saved, card, choices: [{ call: event.held.calls[0], decision: "allowed", edits: {}, note: null }] });
  await owner.settled(await owner.say(`Open ${base_url}\nExpect no "Kettle"`));
  await owner.allow(await owner.say('/run_tests suite="Smoke"'));
  await owner.settled(await owner.say('/create_test_case title="Waiting" steps="Open /"'));
}
