// Walks every built-in tool. One that is added fails here until it has an input below.

import { expect, test } from "../support/fixtures.js";

test.use({ hasModel: false });

const FEATURE = "Feature: Pay\nScenario: One\nGiven Open /";

test("no write runs without approval, and no read or dry run changes a record", async ({ tester, tracker, site }) => {
  test.setTimeout(120_000);
  site.pages["/"] = "<button id=save>Save</button><input aria-label=User>";
  tracker.add({ title: "Lamp shines", type: "Bug" });
  tracker.add({ title: "A story" });
  await tracker.connect(tester);
  await tester.say(`# Lamp shines\nOpen ${site.url}\nType ada into User\nClick Save\nExpect "Save"`);
  await tester.allow();
  for (const check of ["201", "202"]) await tester.say(`Open ${site.url}/${check}\nExpect the status to be ${check}`);
  await tester.idle();
  await tester.act("save_bug_as_test", { id: 2 });
  await tester.act("create_feature", { gherkin: FEATURE, folder: "Shop/Cart" });
  await tester.addTests("Trashed");
  await tester.act("delete_test_case", { id: 4 });
  const created = { suite: { name: "S" }, test_data: { name: "T", columns: ["user"], rows: [["bob"]] }, keyword: { phrase: "Go {where}", steps: ["Open {{where}}"] }, requirement: { title: "R" } };
  Object.assign(created, { milestone: { name: "M", kind: "sprint" }, schedule: { name: "C", cron: "0 0 29 2 *" }, workflow: { name: "W", steps: ["/create_suite Made"] } });
  Object.assign(created, { file: { name: "F", text: "x" }, app: { name: "A" }, dynamic_app: { name: "D", app: "Built" } });
  await tester.act("create_app", { name: "Built" });
  const [upload, tunnel] = [await tester.api("act", { tool: "get_app_upload_url", input: { app: "Built" } }), await tester.act("start_tunnel", { name: "n", hosts: ["a.test"] })];
  await fetch(`${upload.summary.match(/(http\S+)VERSION/)[1]}1.0/a.apk`, { method: "PUT", body: "built" });
  const inputs = {};
  for (const [kind, content] of Object.entries(created)) {
    const [id, [key]] = [await tester.act(`create_${kind}`, content), Object.keys(content)];
    Object.assign(inputs, { [`create_${kind}`]: { ...content, [key]: "Other" }, [`update_${kind}`]: { id, [key]: "Other" }, [`delete_${kind}`]: { id } });
  }
  await tester.act("link_requirement", { requirement: "R", test_cases: [1] });
  const [defect, trashed] = [await tester.act("link_defect", { key: "SHOP-9", test_cases: [1] }), await tester.act("create_suite", { name: "Gone" })];
  await tester.act("delete_suite", { id: trashed });
  site.pages["/"] = site.pages["/"].replace(">Save<", ">Keep<");
  await tester.act("update_test_case", { id: 1, steps: ["Open /", 'Type "ada" into "User"', 'Click "Save"', 'Expect "Keep"'] });
  const run = await tester.act("run_tests", { ids: [1, 2] });
  await expect.poll(async () => (await tester.api("runs/get", { id: run }))[0].counts, { timeout: 30_000 }).toEqual({ healed: 1, failed: 1 });
  const cases = { test_cases: [1] };
  Object.assign(inputs, {
    browser_steps: { steps: `Open ${site.url}` }, browser_look: {}, propose_plan: { goal: "G", steps: "Open /" }, explore_site: { url: site.url }, start_manual_session: { id: 1 },
    find_test_cases: {}, read_test_case: { id: 1 }, find_objects: {}, find_records: { kind: "suite" }, read_record: { id: defect }, find_runs: {}, read_run: { id: run }, read_result: { id: 2 },
    report_quality: {}, find_bugs: {}, search_docs: { query: "steps" }, read_docs: { page: "steps" }, find_tools: { query: "suite" }, search_tickets: {}, read_ticket: { key: "SHOP-1" },
    triage_bugs: {}, preview_workflow: { name: "W" }, run_workflow: { name: "W" },
    create_test_case: { title: "New", steps: ["Open /"] }, update_test_case: { id: 1, title: "Other" }, update_test_cases: { ids: [1, 2], priority: "low" }, duplicate_test_case: { id: 1 },
    move_test_cases: { ids: [1], folder: "Shop" }, delete_test_case: { id: 1 }, restore_test_case: { id: 4 }, replace_steps_with_call: { id: 1, from: 1, to: 2, call: "Start" },
    create_feature: { gherkin: FEATURE }, update_feature: { id: 3, gherkin: `${FEATURE}cart` }, bind_test_data: { id: 1, data: "T" },
    update_object: { target: '"Save"', stands_for: '"Keep"' }, delete_object: { target: '"Save"', on: "/" },
    create_folder: { path: "New" }, rename_folder: { path: "Shop", name: "Store" }, move_folder: { path: "Shop/Cart", into: "/" }, duplicate_folder: { path: "Shop" }, delete_folder: { path: "Shop" },
    restore_record: { id: trashed }, add_to_suite: { suite: "S", ...cases }, remove_from_suite: { suite: "Regression", ...cases }, order_suite: { suite: "Regression", test_cases: [2, 1] }, duplicate_suite: { suite: "S" },
    link_requirement: { requirement: "R", test_cases: [2] }, unlink_requirement: { requirement: "R", ...cases }, run_tests: {}, rerun_tests: { run }, accept_healing: { result: 1 },
    save_bug_as_test: { id: 1 }, mark_bug_known: { id: 2 }, dismiss_bug: { id: 1 }, create_defect: { bug: 1 }, comment_on_ticket: { key: "SHOP-1", text: "Hi" },
    set_ticket_priority: { key: "SHOP-1", priority: "high" }, link_defect: { key: "SHOP-1", ...cases }, import_requirements: {}, delete_defect_link: { id: defect },
    get_app_upload_url: { app: "Built" }, delete_build: { app: "Built", version: "1.0" }, start_tunnel: { name: "other", hosts: ["a.test"] }, update_tunnel: { id: tunnel, hosts: ["b.test"] }, stop_tunnel: { id: tunnel },
  });
  // With nothing under way to act on, these can only be refused. The tests of each take it through its card.
  const refused = { cancel_run: { run }, record_run: { report: "" }, import_project: { files: "" }, save_objects: {}, read_on: { source: "0" }, ask_person: { question: "" }, record_steps: { url: "/", test: 1 }, capture_objects: { url: "/" } };

  const read = (paths) => Promise.all(paths.map(([path, body]) => tester.api(path, body)));
  const content = () => read([["project/export"], ["bugs"], ["tests", { trashed: true }]]);
  const state = async () => JSON.stringify([tracker.writes, await content(), await read([["tests"], ["runs"], ["secrets"], ["dashboard", { days: 1 }]])]);
  const before = await state();
  const call = async (tool, input) => {
    const conversation = await tester.api("conversations/send", { text: `/${tool} ${JSON.stringify(input)}`, mode: "agent", browser: "away" });
    let made;
    const look = async () => ([made] = (await tester.api("shares/get", { conversation })).view.rows.flatMap((row) => row.Call ?? row.Card?.calls ?? []));
    await expect.poll(async () => (await look()) && (made?.outcome ?? made?.card), { message: tool, intervals: [10] }).toBeTruthy();
    expect(await state(), tool).toBe(before);
    return { conversation, ...made, state: made.outcome?.status ?? "waiting", summary: `${tool}: ${made.outcome?.summary}` };
  };
  const { tools } = await tester.api("overview");
  expect(tools.map(({ name }) => name).sort()).toEqual(Object.keys({ ...inputs, ...refused }).sort());
  const cards = [];
  for (const { name, effect } of tools) {
    const made = await call(name, inputs[name] ?? refused[name]);
    if (name in refused || name === "browser_look") expect(made.state, made.summary).toBe("failed");
    else if (["read", "drive"].includes(effect)) expect(made.state, made.summary).toBe("done");
    else {
      expect(made.state, made.summary).toBe("waiting");
      expect((await call(name, { ...inputs[name], dry_run: true })).summary).toContain("Dry run, nothing was written");
      cards.push([name, made]);
    }
  }

  // What stays inside the project is undone to the very records that there were.
  const [original, outside] = [await content(), /^(propose_plan|explore_site|start_manual|run_tests|rerun|create_defect|comment_on|set_ticket|get_app_upload|delete_build)/];
  for (const [name, { conversation, card, id }] of cards.filter(([name]) => !outside.test(name))) {
    await tester.api("conversations/decide", { conversation, card, choices: [{ call: id, decision: "allowed", edits: {} }] });
    await expect.poll(content, { message: name, intervals: [10] }).not.toEqual(original);
    await tester.api("conversations/undo", { conversation, calls: [id] });
    expect(await content(), name).toEqual(original);
  }
});
