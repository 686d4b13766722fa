import { readFileSync } from "node:fs";

import { expect, test } from "../support/fixtures.js";
import { Tester, create } from "../support/tester.js";

const remove = (id) => ["delete_test_case", { id }];

test("the card names the write, lists every field, marks guesses and holds the message box", async ({ tester, model, page }) => {
  model.will([create("Login fails", { priority: "HIGH", precondition: "An account exists", areas: ["Auth"] })], "Saved it.");
  await tester.say('Create a test titled "Login fails" for the Auth area');
  await expect(tester.card.getByRole("heading", { name: "Approval needed · Create test case" })).toBeVisible();
  await expect(tester.message).toBeDisabled();
  await expect(tester.text("Review the approval above to continue")).toBeVisible();
  await expect(page).toHaveTitle(/Approval needed/);
  await tester.card.getByText("Details").click();
  await expect(tester.card.getByRole("term")).toHaveText(["Title", "Project", "Suite", "Priority", "Precondition", "Areas", "Steps"]);
  await expect(tester.card.getByRole("definition").filter({ hasText: "filled in by the assistant" })).toHaveText([/^High/, /^An account exists/, /^Open/]);

  await page.keyboard.press("Escape");
  await tester.card.focus();
  await page.keyboard.press("Enter");
  expect(await tester.titles()).toEqual([]);
  await page.keyboard.press("Alt+Shift+A");
  await tester.text("create_test_case - approved").click();
  await expect(tester.text("An account exists")).toBeVisible();
  await expect(tester.text("Saved it.")).toBeVisible();
  await expect(page).toHaveTitle("Signoff");
});

test("Deny writes nothing and stops the turn; with a note, the assistant acts on it", async ({ tester, model }) => {
  model.will([create("One")], [create("Two")], [create("Two", { priority: "low" })]);
  await tester.say("make a test");
  await tester.button("Deny").click();
  await expect(tester.text("create_test_case - denied")).toBeVisible();
  await tester.idle();
  expect(model.requests).toHaveLength(1);

  await tester.say("another one");
  await tester.button("Add a note").click();
  await tester.card.getByLabel("Note to the assistant").fill("make it low priority");
  await tester.button("Deny").click();
  await expect(tester.card).toContainText("Low");
  expect(model.heard).toContain("make it low priority");
  expect(await tester.titles()).toEqual([]);
});

test("a batch is stepped through, and its outcomes are recorded together or apart", async ({ tester, model }) => {
  await tester.addTests("A", "B", "C", "D");
  model.will([remove(1), remove(2)], "Both gone.", [create("E"), remove(3), remove(4)]);
  await tester.say("delete 1 and 2");
  await expect(tester.card.getByRole("progressbar")).toHaveAttribute("aria-valuenow", "1");
  await expect(tester.card).toContainText(/1 of 2.*"A" \(test case 1\)/s);
  await tester.button("Next action").click();
  await expect(tester.card).toContainText(/2 of 2.*"B" \(test case 2\)/s);
  await tester.button("Previous action").click();
  await expect(tester.button("Deny (2)")).toBeVisible();
  await tester.button("Allow (2)").click();
  await expect(tester.text("delete_test_case - approved ×2")).toBeVisible();

  await tester.say("now the rest");
  await expect(tester.card).toContainText("Includes 2 destructive actions");
  await tester.button("Approve this action").click();
  await expect(tester.card.getByText("Destructive", { exact: true })).toBeVisible();
  await tester.button("Deny this action").click();
  expect(await tester.titles()).toEqual(["C", "D"]);
  await tester.button("Approve this action").click();
  await tester.idle();
  await expect(tester.chat.locator(".record").last().locator("summary")).toHaveText(["create_test_case - approved", "delete_test_case - denied", "delete_test_case - approved"]);
  expect(await tester.titles()).toEqual(["C", "E"]);
});

test("a batch is previewed cumulatively, and a denied write skips the one that depends on it", async ({ tester, model }) => {
  model.will([["create_suite", { name: "Smoke" }], create("Quick", { suite: "Smoke" })]);
  await tester.say("make a suite with a test");
  await tester.button("Deny this action").click();
  await tester.button("Approve this action").click();
  await expect(tester.chat).toContainText("it depends on an action that did not happen");
  expect([await tester.titles(), await tester.api("records/names", { kind: "suite" })]).toEqual([[], []]);
});

test("a granted write keeps its place behind one that waits", async ({ tester, model }) => {
  model.will([create("First")], [["create_suite", { name: "Smoke" }], create("Second")]);
  await tester.say("make things");
  await tester.button("Always allow this tool").click();
  await expect(tester.card).toContainText("Approval needed · Create suite");
  expect(await tester.titles()).toEqual(["First"]);
  await tester.button("Allow").click();
  await expect(tester.chat.locator(".record summary")).toHaveText(["create_test_case - approved", "create_suite - approved", "create_test_case - auto-approved"]);
});

test("the always-approved list is this browser's, in step across tabs, and a removal holds the next write", async ({ tester, model, context, server }) => {
  const tab = await new Tester(await context.newPage(), server).signIn();
  await tab.button("Manage approved tools").click();
  const panel = tab.page.getByRole("dialog", { name: "Always-approved tools" });
  await expect(panel).toContainText("No tools are auto-approved yet.");

  model.will([create("One")], [create("Two")]);
  const answer = model.willWait();
  await tester.say("make three");
  await tester.button("Always allow this tool").click();
  await expect(tester.text("create_test_case - auto-approved")).toBeVisible();
  await tab.button("Remove Create test case").click();
  await expect(panel).toContainText("No tools are auto-approved yet.");
  await expect.poll(() => tester.page.evaluate(() => Object.keys(localStorage).join())).not.toContain("approved");
  answer([create("Three")]);
  await expect(tester.card).toContainText("Three");
  expect(await tester.titles()).toEqual(["One", "Two"]);

  await tester.button("Always allow this tool").click();
  await tab.button("Remove all").click();
  await expect(panel).toContainText("No tools are auto-approved yet.");
});

test("another browser watching the conversation neither gains nor lends a grant", async ({ tester, other, model }) => {
  model.will([create("One")], "Done.", [create("Two")]);
  await tester.say("first");
  await tester.button("Always allow this tool").click();
  await tester.idle();
  await other.signIn();
  await other.page.goto(tester.page.url());
  await other.say("second");
  await expect(other.card).toContainText("Two");
  await tester.page.reload();
  await expect(tester.card).toContainText("Two");
  expect(await tester.titles()).toEqual(["One"]);
  await other.button("Manage approved tools").click();
  await expect(other.page.getByText("No tools are auto-approved yet.")).toBeVisible();
});

test("a conversation grant survives a reload, and ends when it is revoked, cleared or closed", async ({ tester, page }) => {
  let suites = 0;
  const write = () => tester.say(`/create_suite Suite ${++suites}`);
  const grant = async () => {
    await write();
    await tester.button("Allow this conversation").click();
    await tester.idle();
  };
  await grant();
  const address = page.url();
  await page.reload();
  await write();
  await expect(tester.text("create_suite - auto-approved")).toBeVisible();
  await tester.button("Manage approved tools").click();
  await page.getByRole("list", { name: "In this conversation" }).getByRole("button", { name: "Remove Create suite" }).click();
  await page.keyboard.press("Escape");

  await grant();
  await tester.fromMenu("Clear conversation");
  await tester.button("Clear").click();
  await expect(page.getByRole("heading", { name: "What should we test?" })).toBeVisible();
  await grant();
  await tester.fromMenu("Close conversation");
  await page.goto(address);
  await write();
  await expect(tester.card).toBeVisible();
});

test("storage that is corrupt or switched off grants nothing", async ({ tester, other, page }) => {
  await tester.say("/create_suite One");
  await tester.button("Always allow this tool").click();
  await tester.idle();
  await page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("approved")).forEach((key) => (localStorage[key] = '[{"tool":')));
  await tester.say("/create_suite Two");
  await expect(tester.card).toContainText("Two");

  await other.page.addInitScript(() => {
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get() { throw new DOMException("off", "SecurityError"); } });
  });
  await other.signIn();
  await other.say("/create_suite Three");
  await other.button("Always allow this tool").click();
  await expect(other.page.getByRole("alert")).toContainText("will go on asking");
  await other.say("/create_suite Four");
  await expect(other.card).toContainText("Four");
});

test("always allowing a delete takes a second yes, and a grant lapses with its tool's definition or server", async ({ tester, page }) => {
  await tester.addTests("A", "B");
  await tester.say("/delete_test_case 1");
  await tester.button("Always allow this tool").click();
  await tester.button("Cancel").click();
  expect(await tester.titles()).toEqual(["A", "B"]);
  await tester.button("Always allow this tool").click();
  await tester.button("Yes, always allow").click();
  await expect(tester.text("delete_test_case - approved")).toBeVisible();

  for (const [field, reason] of [["definition_hash", "the tool's definition has changed"], ["server", "the tool now comes from another server"]]) {
    await page.evaluate((field) => {
      const key = Object.keys(localStorage).find((key) => key.includes("approved"));
      localStorage[key] = JSON.stringify(JSON.parse(localStorage[key]).map((grant) => ({ ...grant, [field]: "earlier" })));
    }, field);
    await tester.say("/delete_test_case 2");
    await expect(tester.card).toContainText(`has lapsed, because ${reason}`);
    await tester.button("Deny").click();
  }
});

test("Settings: ask before every tool, reset, and the limit with Continue", async ({ tester, model, page }) => {
  await tester.say("/create_suite One");
  await tester.button("Always allow this tool").click();
  await tester.idle();
  await tester.goTo("Settings");
  await tester.button("Reset tool approval").click();
  await expect(page.getByText("0 tools always approved")).toBeVisible();
  await page.getByLabel("Max tool calls").fill("2");
  await page.getByLabel("Max tool calls").blur();
  await expect.poll(async () => (await tester.api("overview")).tool_settings.max_tool_calls).toBe(2);
  await tester.goTo("Chat");
  const find = ["find_test_cases", {}];
  model.will([find], [find, find], "Finished.");
  await tester.say("look and look");
  await expect(tester.button("Continue")).toBeVisible();
  await expect(tester.chat.getByText("Found 0 test cases.")).toHaveCount(2);
  await tester.button("Continue").click();
  await expect(tester.text("Finished.")).toBeVisible();

  await tester.goTo("Settings");
  await page.getByRole("radio", { name: "Ask before every tool" }).check();
  await expect.poll(async () => (await tester.api("overview")).tool_settings.ask_before_every_tool).toBe(true);
  await tester.goTo("Chat");
  await tester.say("/find_test_cases");
  await expect(tester.card).toContainText("Approval needed · Find test cases");
});

test("a dry run is a read: it shows the change, asks nothing and writes nothing, in Ask mode too", async ({ tester, page }) => {
  await tester.addTests("Login");
  await page.getByRole("radio", { name: "Ask" }).check();
  await tester.say("/delete_test_case 1 dry_run=yes");
  await expect(tester.chat).toContainText('Dry run, nothing was written: "Login" (test case 1)');
  expect(await tester.titles()).toEqual(["Login"]);
  expect(await tester.api("audit", { filter: { text: "", tool: "delete_test_case", decision: "", before: null } })).toEqual([]);
});

test("a delete names what depends on the record, and an update shows a diff", async ({ tester }) => {
  await tester.addTests("Log in");
  await tester.api("act", { tool: "create_test_case", input: { title: "Checkout", steps: ['Run the test "Log in"'] } });
  await tester.say("/delete_test_case 1");
  await expect(tester.card).toContainText('"Checkout" (test case 2) runs this test');
  await tester.button("Deny").click();
  await tester.say('/update_test_case 1\nOpen /\nExpect "Shop"');
  await expect(tester.card.locator("del")).toHaveText('Expect "Products"');
  await expect(tester.card.locator("ins")).toHaveText('Expect "Shop"');
});

test("an edit on the card is validated, is what runs, and is told to the model", async ({ tester, model }) => {
  model.will([create("Draft", { priority: "high" })]);
  await tester.say("make a test");
  await tester.button("Edit").click();
  await tester.card.getByLabel("Base URL").fill("not an address");
  await tester.button("Allow").click();
  await expect(tester.card.getByRole("alert")).toContainText("The base URL must be a full address");
  await tester.card.getByLabel("Base URL").fill("");
  await tester.card.getByRole("combobox", { name: "Priority" }).selectOption("low");
  await tester.button("Allow").click();
  await expect(tester.text("Done.")).toBeVisible();
  expect((await tester.api("tests/get", { id: 1 })).case.content.priority).toBe("low");
  expect(model.heard).toContain("the user changed: priority");
});

test("undo takes back one write or a whole group, and refuses once the record has moved on", async ({ tester, model, page }) => {
  await tester.addTests("A", "B");
  model.will([["update_test_case", { id: 1, title: "A2" }], remove(2), create("C", { suite: "New" })]);
  await tester.say("tidy up");
  await tester.button("Allow (3)").click();
  await tester.idle();
  await tester.api("act", { tool: "update_test_case", input: { id: 1, priority: "low" } });
  await tester.button("Undo all").click();
  await expect(tester.chat.getByRole("alert")).toHaveText('Nothing was undone: "A2" has been changed since.');
  expect(await tester.titles()).toEqual(["A2", "C"]);
  await tester.button("Undo").nth(1).click();
  await expect.poll(() => tester.titles()).toEqual(["A2", "B", "C"]);
  await tester.api("act", { tool: "run_tests", input: { ids: [3] } });
  await tester.button("Undo").last().click();
  await expect(tester.chat.getByRole("alert")).toContainText("its results refer to it");

  await tester.say("/delete_test_case 1\n/delete_test_case 2");
  await tester.button("Allow (2)").click();
  await tester.idle();
  await tester.goTo("Tests");
  await tester.button("Trash").click();
  await expect(page.getByRole("button", { name: /^Restore/ })).toHaveCount(2);
  await tester.goTo("Chat");
  await tester.button("Undo all").last().click();
  await expect.poll(() => tester.titles()).toEqual(["A2", "B", "C"]);
});

test("a card survives a reload and a crash, and two browsers deciding at once write once", async ({ tester, other, model, server }) => {
  model.will([create("Once")], "Saved after all.");
  await tester.say("make a test");
  await expect(tester.card).toBeVisible();
  await server.crashAndRestart();
  await tester.page.reload();
  await other.signIn();
  await other.page.goto(tester.page.url());
  await expect(other.card).toBeVisible();
  await expect(tester.card).toBeVisible();
  const doubleClick = ({ page }) => page.evaluate(() => [1, 2].forEach(() => document.querySelector(".card .primary")?.click()));
  await Promise.all([tester, other].map(doubleClick));
  for (const person of [tester, other]) await expect(person.text("Saved after all.")).toBeVisible();
  expect(await tester.titles()).toEqual(["Once"]);
});

test("a record that changed after the preview is shown afresh", async ({ tester }) => {
  await tester.addTests("Harmless");
  await tester.say("/delete_test_case 1");
  await expect(tester.card).toContainText("Harmless");
  await tester.api("act", { tool: "update_test_case", input: { id: 1, title: "Precious" } });
  await tester.button("Allow").click();
  await expect(tester.card).toContainText(/The record changed.*Precious/s);
  expect(await tester.titles()).toEqual(["Precious"]);
  await tester.button("Allow").click();
  await expect.poll(() => tester.titles()).toEqual([]);
});

test("the audit outlives the conversation, filters, and exports cells as text", async ({ tester, model, page }) => {
  model.will([["=cmd()", {}]], [create("Kept"), create("Refused")]);
  await tester.say("make two");
  await tester.button("Approve this action").click();
  await tester.button("Deny this action").click();
  await tester.idle();
  await tester.fromMenu("Delete conversation");
  await tester.button("Delete").click();
  await expect(page.getByText("None yet.")).toBeVisible();
  await tester.goTo("Audit");
  const rows = page.locator("tbody tr");
  await expect(rows).toHaveText([/Refused.*through the model.*denied.*Nothing was written/s, /Kept.*Owner.*allowed once.*Saved "Kept"/s, /=cmd/]);
  const downloading = page.waitForEvent("download");
  await tester.button("Export CSV").click();
  const csv = readFileSync(await (await downloading).path(), "utf8");
  expect(csv.trim().split("\n")).toHaveLength(4);
  expect(csv).toContain(`"'=cmd()"`);
  await page.getByRole("combobox", { name: "Decision" }).selectOption("denied");
  await expect(rows).toHaveText([/Refused/]);
});

test("a double click decides one action, and an edit cannot swap the record unseen", async ({ tester }) => {
  await tester.addTests("Junk", "Precious");
  await tester.say("/delete_test_case 1\n/delete_test_case 2");
  await tester.button("Approve this action").dblclick();
  await expect(tester.card).toContainText("2 of 2");
  await tester.button("Stop").click();

  await tester.say("/delete_test_case 1");
  await tester.button("Edit").click();
  await tester.card.getByLabel("Id").fill("2");
  await tester.goTo("Tests");
  await tester.goTo("Chat");
  await tester.button("Allow").click();
  await expect(tester.card).toContainText(/Review it again.*Precious/s);
  expect(await tester.titles()).toEqual(["Junk", "Precious"]);
});

test("a password in a note or an edit is kept from the model, and a guessed one leaves saved tests alone", async ({ tester, model }) => {
  await tester.api("act", { tool: "create_test_case", input: { title: "admin page", steps: ["Open /admin/", 'Expect "Lion#772y"'] } });
  model.will([create("One")], [create("Two")]);
  await tester.say("log in as admin / admin and make a test");
  await tester.button("Add a note").click();
  await tester.card.getByLabel("Note to the assistant").fill("use password: Zebra#991x");
  await tester.button("Deny").click();
  await expect(tester.card).toContainText("Two");
  await tester.button("Edit").click();
  await tester.card.getByRole("textbox", { name: "Steps" }).fill('Open /\nType "Lion#772y" into Password\nExpect "Hi"');
  await tester.button("Allow").click();
  await expect(tester.text("Done.")).toBeVisible();
  expect(JSON.stringify(model.requests)).toContain("log in as admin / {{secret.PASSWORD}}");
  expect(JSON.stringify([model.requests, await tester.api("tests/get", { id: 2 })])).not.toMatch(/Zebra|Lion/);
  expect((await tester.api("tests/get", { id: 1 })).case.content).toMatchObject({ title: "admin page", steps: ["Open /admin/", 'Expect "Lion#772y"'] });
});
