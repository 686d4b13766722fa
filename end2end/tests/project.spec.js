// The pages on which people edit the project themselves, runs and schedules, and the folder in git.

import { readFileSync, readdirSync, writeFileSync } from "node:fs";

import { file } from "../support/files.js";
import { expect, test, verdict } from "../support/fixtures.js";
import { launch } from "../support/server.js";

test.use({ hasModel: false });

async function fill(tester, values) {
  const dialog = tester.page.getByRole("dialog");
  for (const [label, value] of Object.entries(values)) await dialog.getByLabel(label, { exact: true }).fill(value);
  await dialog.locator("footer button").last().click();
  await expect(dialog).toHaveCount(0);
}

const listed = ({ page }) => page.locator("td.grow > a");

test("the editor completes and marks steps, and every version can be restored", async ({ tester, page }) => {
  await tester.act("create_keyword", { phrase: "Empty the cart", steps: ["Open /empty"] });
  await tester.act("update_object", { target: "the Checkout button", stands_for: "Pay" });
  await tester.goTo("Tests");
  await tester.button("New test case").click();
  const steps = page.getByLabel("Steps");
  await steps.pressSequentially("emp");
  await expect(page.getByRole("listbox").getByRole("option")).toHaveText(["Empty the cart"]);
  await steps.press("Tab");
  await steps.pressSequentially("\nClick check");
  await steps.press("Tab");
  await steps.pressSequentially("\nClik Pay");
  await expect(steps).toHaveValue('Empty the cart\nClick the "Checkout" button\nClik Pay');
  await expect(page.locator(".layers .bad")).toHaveText(["Clik Pay"]);
  await fill(tester, { Title: "First", Steps: 'Empty the cart\nExpect "Empty"' });
  await listed(tester).click();
  await tester.button("Edit").click();
  await fill(tester, { Title: "Second" });
  await page.getByText("Version 1", { exact: false }).first().click();
  await tester.button("Restore version 1").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("First");
  await expect(page.getByRole("region", { name: "History" }).locator("summary")).toHaveCount(3);
});

test("test cases are filtered, paged and changed many at once, in folders and suites", async ({ tester, page }) => {
  await tester.addTests(...Array.from({ length: 52 }, (_, index) => `Case ${index + 1}.`));
  await tester.goTo("Tests");
  await tester.button("Next").click();
  await expect(listed(tester)).toHaveText(["Case 51.", "Case 52."]);
  await page.getByLabel("Select all").check();
  await tester.button("Change").click();
  await page.getByRole("dialog").getByLabel("Priority").selectOption("high");
  await fill(tester, { "Add areas": "Cart" });
  await tester.button("Move").click();
  await fill(tester, { Folder: "Shop/Cart" });
  await tester.button("Add to suite").click();
  await fill(tester, { Suite: "Smoke" });
  await page.getByLabel("Any priority").selectOption("High");
  await expect(listed(tester)).toHaveText(["Case 51.", "Case 52."]);
  await page.getByLabel("Any priority").selectOption("");
  await tester.button("Shop").click();
  await tester.button("Duplicate folder").click();
  await fill(tester, { To: "Old" });
  await tester.button("Rename folder").click();
  await fill(tester, { Name: "Store" });
  await tester.button("Old").click();
  await expect(listed(tester)).toHaveText(["Case 51. (copy)", "Case 52. (copy)"]);
  await tester.button("Delete folder").click();
  await expect(page.getByRole("dialog")).toContainText("Old, with 2 test cases");
  await fill(tester, {});
  expect(await tester.api("folders")).toEqual(["Store", "Store/Cart"]);

  await page.getByRole("link", { name: "Suites" }).click();
  await page.getByRole("link", { name: "Smoke" }).click();
  await tester.button("Move up Case 52.").click();
  await expect(listed(tester)).toHaveText(["Case 52.", "Case 51."]);
  await tester.button("Remove Case 51.").click();
  await tester.button("Edit").click();
  await fill(tester, { Name: "Quick", Path: "Store" });
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Quick");
  await expect(listed(tester)).toHaveText(["Case 52."]);
});

test("a table is read from a file and edited in its grid, and its tests follow its name", async ({ tester, page }) => {
  await tester.open("/records/test_data");
  await tester.button("New data table").click();
  await page.locator("input[type=file]").setInputFiles(file("zips.csv", "\ufeffZip codes\r\n\r\nzip;town\r\n01234;Lund\r\n"));
  await expect(page.getByLabel("Row 1, column 1")).toHaveValue("01234");
  await tester.button("Add row").click();
  await fill(tester, { "Row 2, column 1": "00501" });
  await tester.act("create_test_case", { title: "Ships", steps: ["Open /", "Type 1 into Zip"] });
  await tester.act("bind_test_data", { id: 1, data: "zips" });
  await listed(tester).click();
  await tester.button("Edit").click();
  await fill(tester, { Name: "Places" });
  await expect(page.getByRole("table", { name: "Rows" }).getByRole("row")).toHaveText(["Rowziptown", "101234Lund", "200501"]);
  expect((await tester.api("tests")).items[0].content.data).toBe("Places");
});

test("projects keep their records apart, and each tab stays in its own", async ({ tester, page, context }) => {
  await tester.addTests("In the first");
  const first = await context.newPage();
  await first.goto(`${tester.server.origin}/tests?project=1`);
  await tester.button("My project").click();
  await page.getByLabel("Name").fill("Second");
  await tester.button("New project").click();
  await expect(tester.button("Second")).toBeVisible();
  await tester.open("/tests/1");
  await expect(page.getByRole("alert")).toHaveText("There is no test case 1.");
  await first.reload();
  await expect(first.locator("td.grow > a")).toHaveText(["In the first"]);
});

test("a run is cancelled, and what failed is run again", async ({ tester, site, page }) => {
  site.pages["/"] = "Hello";
  for (const [title, check] of [["Good", "200"], ["Bad", "201"]]) await tester.act("create_test_case", { title, base_url: site.url, steps: ["Open /", `Expect the status to be ${check}`] });
  await tester.goTo("Tests");
  await tester.button("Run all").click();
  await tester.button("Run the failed again").click({ timeout: 15_000 });
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Bad");
  await tester.act("create_test_case", { title: "Slow", base_url: site.url, steps: ["Open /", "Wait 60 seconds"] });
  await tester.act("run_tests", { ids: [3] });
  await tester.goTo("Chat");
  await tester.say("/cancel_run 3");
  await tester.allow();
  await tester.open("/runs/3");
  await expect(verdict(tester)).toHaveText("Stopped");
});

test("a schedule is shown in words, fires once for each time through a crash, and tells its webhook", async ({ tester, site, page, server }) => {
  test.setTimeout(60_000);
  const told = [];
  site.pages["/hook"] = async (request) => told.push(JSON.parse(Buffer.concat(await request.toArray())));
  await tester.addTests("Lists");
  await tester.open("/records/schedule");
  await tester.button("New schedule").click();
  await fill(tester, { Name: "Nightly", Cron: "30 2 * * MON-FRI", "Time zone": "Europe/Berlin", Suite: "Regression", Webhook: `${site.url}/hook` });
  await expect(page.locator(".facts")).toHaveText(/02:30.*Monday.*Friday.*Europe\/Berlin/);
  await expect(page.getByRole("region", { name: "Next times" }).getByRole("listitem")).toHaveText(Array(5).fill(/ 02:30 CES?T/));

  const id = Number(page.url().split("/").at(-1));
  const dueIn = async (seconds) => {
    const due = new Date(Date.now() + seconds * 1000);
    await tester.act("update_schedule", { id, time_zone: "UTC", cron: `${due.getUTCSeconds()} ${due.getUTCMinutes()} * * * *` });
    return due;
  };
  await dueIn(3);
  await expect.poll(() => told, { timeout: 15_000 }).toMatchObject([{ schedule: "Nightly", verdict: "passed", counts: { passed: 1 }, url: `${server.origin}/runs/1?project=1` }]);
  await server.crashAndRestart();
  const missed = await dueIn(3);
  await server.stop("SIGKILL");
  await expect.poll(() => Date.now() > missed).toBe(true);
  await server.start();
  await expect.poll(() => told.length, { timeout: 15_000 }).toBe(2);
  await server.crashAndRestart();
  await tester.act("run_tests", { name: "By hand" });
  expect((await tester.api("runs")).items.map(({ name }) => name)).toEqual(["By hand", "Nightly", "Nightly"]);
});

test("the project goes to a folder and back with no loss, and CI's results reach the dashboard", async ({ tester, site, page, server }, testInfo) => {
  test.setTimeout(60_000);
  site.pages["/"] = "<p>Hello ada</p><p>Hello bob</p>";
  await tester.api("secrets/save", { name: "KEY", value: "never-in-git-1", origins: [] });
  await tester.api("environments/save", { environment: { name: "Staging", base_url: site.url, variables: { note: "{{secret.KEY}}" } } });
  await tester.act("create_keyword", { phrase: "{who} is greeted", steps: ['Expect "Hello {{who}}"'] });
  await tester.act("create_test_data", { name: "People", columns: ["who"], rows: [["ada"], ["bob"]] });
  await tester.act("create_test_case", { title: "Greets", folder: "Shop", description: "never-in-git-1", steps: ["Open /", "{{who}} is greeted"] });
  await tester.act("bind_test_data", { id: 1, data: "People" });
  await tester.act("create_feature", { gherkin: "Feature: Hello\nScenario: Eve\nGiven Open /\nThen Expect the status to be 201", suite: "Smoke" });
  await tester.act("create_test_case", { title: "By eye", steps: ["Look closely => It is fine"] });
  await tester.act("create_requirement", { title: "Greeting", key: "R-1", release: "1.0" });
  await tester.act("link_requirement", { requirement: "R-1", test_cases: [2, 1] });
  await tester.act("create_schedule", { name: "Leap", cron: "0 0 29 2 *", webhook: `${site.url}/never-in-git-2` });
  await tester.act("update_object", { target: "Pay", stands_for: "Buy" });
  const SIGNOFF_TOKEN = await tester.api("tokens/create", { name: "CI" });
  const [folder, signoff] = [testInfo.outputPath("project"), (...args) => launch(args, { SIGNOFF_TOKEN }).ended];
  expect((await signoff("pull", folder, "--server", server.origin)).code).toBe(0);
  const files = readdirSync(folder, { recursive: true }).filter((name) => /\.\w+$/.test(name));
  expect(files).toEqual(expect.arrayContaining(["tests/Shop/greets.steps", "tests/hello.feature", "data/People.csv", "keywords/who-is-greeted.keyword", "environments/Staging.yaml"]));
  expect(files.map((name) => readFileSync(`${folder}/${name}`, "utf8")).join()).not.toContain("never-in-git");

  const { code, output } = await signoff("run", folder, "--env", "staging", "--timeout", "0.5", "--report-to", server.origin);
  expect([code, output]).toEqual([1, expect.stringMatching(/hello.feature:4:[^]*2 passed, 1 failed, 1 skipped[^]*Reported as .*\/runs\/1/)]);
  expect(await tester.api("dashboard", { days: 1 })).toMatchObject({ tests: { passed: 1, failed: 1, not_run: 1 }, coverage: { failed: 1 }, days: [[expect.any(Number), 2, 1]] });
  expect((await fetch(`${server.origin}/api/secrets`, { method: "POST", headers: { authorization: `Bearer ${SIGNOFF_TOKEN}` } })).status).toBe(401);

  await tester.goTo("Tests");
  const exported = async () => {
    await tester.button("Export").click();
    const [download] = await Promise.all([page.waitForEvent("download"), tester.button("Signoff project").click()]);
    return readFileSync(await download.path());
  };
  const original = await exported();
  await page.goto(`${server.origin}/tests?project=${await tester.api("projects/save", { name: "Copy" })}`);
  await tester.button("Import").click();
  await page.locator("input[type=file]").setInputFiles(file("project.zip", original));
  await expect(tester.card).toContainText("3 new test cases");
  await tester.allow();
  await expect(tester.text("import_project - approved")).toBeVisible();
  await tester.goTo("Tests");
  expect((await exported()).equals(original)).toBe(true);

  writeFileSync(`${folder}/tests/by-eye.steps`, readFileSync(`${folder}/tests/by-eye.steps`, "utf8").replace("By eye", "By a sharp eye"));
  expect(await signoff("pull", folder, "--server", server.origin)).toEqual({ code: 2, output: expect.stringContaining("by-eye.steps has changes that would be lost") });
  await page.goto((await signoff("push", folder, "--server", server.origin)).output.match(/http\S+/)[0]);
  await expect(tester.card.locator(".summary")).toHaveText("1 changed test case");
  await tester.allow();
  await expect.poll(tester.titles.bind(tester)).toEqual(["Greets", "Hello", "By a sharp eye"]);
});
