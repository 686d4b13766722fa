// Each common use case, with a scripted model. Learning about a feature is in library.spec.js.

import { file, xlsx } from "../support/files.js";
import { expect, test, verdict } from "../support/fixtures.js";

const LOGIN = `<label>User <input id=user></label><label>Code <input id=code></label>
  <button id=go onclick="say(code.value === '007' ? 'Hello ' + user.value : 'Refused')">Log in</button>`;
const STEPS = ["Open /", 'Type "ada" into "User"', 'Type "007" into "Code"', 'Click "Log in"', 'Expect "Hello ada"'];

test.beforeEach(({ site }) => (site.pages["/"] = LOGIN));

const addLogin = (tester, site) => tester.act("create_test_case", { title: "Logs in", steps: STEPS, base_url: site.url });
const stepsOf = async (tester, id) => (await tester.api("tests/get", { id })).case.content.steps;

async function run(tester, id) {
  await tester.open(`/tests/${id}`);
  await tester.button("Run").click();
}

test("objects are captured by pointing, a new test reuses them, and one edit mends it", async ({ tester, model, site, page }) => {
  site.pages["/"] = `<button id=go style="position:fixed;inset:0 50% 50% 0" onclick="say('Booked')">Make appointment</button>`;
  await tester.open("/objects");
  await tester.button("Capture").click();
  await page.getByLabel("Address").fill(site.url);
  await tester.button("Open").click();
  await page.getByRole("region", { name: "You have the browser" }).getByRole("button", { name: "Capture" }).click();
  await page.getByLabel("Control the test browser").click({ position: { x: 40, y: 40 } });
  await expect(tester.chat).toContainText(/Captured .*Make appointment/);
  await tester.button("Hand back").click();
  await tester.allow();
  await expect(tester.text("save_objects - approved")).toBeVisible();
  const [{ target, picture }] = (await tester.api("objects", { query: "", page: 0 })).items;
  expect(picture).toMatch(/^\/9j\//);

  model.will([["find_objects", {}]], [["browser_steps", { steps: `Open ${site.url}\nClick "make appointment"\nExpect "Booked"` }]], [["create_test_case", { title: "Books" }]]);
  await tester.say("Write a booking test from the objects that I have captured");
  await tester.allow();
  await expect.poll(tester.titles.bind(tester)).toEqual(["Books"]);
  expect(JSON.stringify(model.requests[1].messages)).toContain("Make appointment");
  expect((await stepsOf(tester, 1))[1]).toBe(`Click ${target}`);

  site.pages["/"] = `<a href=# onclick="say('Booked')">Reserve</a>`;
  await tester.open("/objects");
  await page.getByText("Used by").click();
  await expect(page.getByRole("link", { name: "Books" })).toBeVisible();
  await tester.button(`Change ${target}`).click();
  await page.getByLabel("Stands for").fill("the Reserve link");
  await tester.button("Save").click();
  await expect(page.getByText('now stands for the "Reserve" link')).toBeVisible();
  await run(tester, 1);
  await expect(verdict(tester)).toHaveText("Passed");
});

test("every description is updated on one card, and undone together", async ({ tester, model }) => {
  await tester.addTests("One", "Two");
  model.will([["find_test_cases", { whole: true }], ["find_tools", { query: "update many test cases" }]], [["update_test_cases", { each: [1, 2].map((id) => ({ id, description: `Shows ${id}` })) }]]);
  await tester.say("Describe all my tests");
  await expect(tester.card.locator("ins")).toHaveText(["Description: Shows 1", "Description: Shows 2"]);
  expect(model.requests.map(({ tools }) => tools.some((tool) => tool.function.name === "update_test_cases"))).toEqual([false, true]);
  await tester.allow();
  const descriptions = async () => (await tester.api("tests")).items.map(({ content }) => content.description);
  await expect.poll(descriptions).toEqual(["Shows 1", "Shows 2"]);
  await tester.button("Undo").click();
  await expect.poll(descriptions).toEqual(["", ""]);
});

test("one click gives the model a failure's evidence, and a fix that it has not tried is called out", async ({ tester, model, site, page }) => {
  await addLogin(tester, site);
  site.pages["/"] = LOGIN.replace("Log in", "Enter");
  await run(tester, 1);
  await expect(page.locator(".cause")).toContainText("Probably the test", { timeout: 15_000 });
  const mended = STEPS.map((step) => step.replace("Log in", "Enter"));
  model.will([["update_test_case", { id: 1, steps: [...mended.slice(0, 4), 'Expect "Hello"'] }]], [["browser_steps", { steps: mended.join("\n").replace("Open /", `Open ${site.url}`) }]], [["update_test_case", { id: 1, steps: mended }]]);
  await tester.button("Troubleshoot").click();
  await expect(tester.card.locator(".warning")).toHaveText(["This changes or removes a check.", "The assistant has not tried the new steps in the browser."]);
  expect(model.heard).toMatch(/Click .{2}Log in.{2} \[Failed\].*the test is at fault.*image_url/);
  await tester.button("Add a note").click();
  await page.getByLabel("Note to the assistant").fill("Try it first");
  await tester.button("Deny").click();
  await expect(tester.card.locator("ins")).toHaveText(['Click "Enter"']);
  await expect(tester.card.locator(".warning")).toHaveCount(0);
  await tester.allow();
  await expect.poll(() => stepsOf(tester, 1)).toEqual(mended);
});

test("a feature is written from a requirement, with its missing definitions, and runs as its scenarios", async ({ tester, model, site, page }) => {
  const gherkin = `@login\nFeature: Logging in\nBackground:\nGiven Open /\nScenario Outline: As <user>\nWhen I log in as <user> with "<code>"\nThen I should see "<saying>"
    Examples:\n| user | code | saying |\n| ada | 007 | Hello ada |\n| bob | 1 | Refused |`;
  const steps = ["Type {{user}} into User", "Type {{code}} into Code", 'Click "Log in"'];
  model.will([["create_feature", { gherkin }]], [["create_keyword", { phrase: "I log in as {user} with {code}", steps }]]);
  await tester.attach(file("story.md", "As a member, I log in with my code."));
  await tester.say(`Write a feature for this story, for ${site.url}`);
  await expect(tester.card).toContainText(/2 scenarios[^]*A run fails until a keyword defines "I log in as ada/);
  await tester.allow();
  await expect(tester.card).toContainText("Create keyword");
  expect(model.heard).toContain("Each of these steps needs a keyword");
  await tester.allow();
  await tester.idle();
  await tester.open("/tests/1");
  await expect(page.getByRole("region", { name: "Step definitions" }).locator("td:last-child")).toHaveText(["Plain step", "Keyword", "Plain step"]);
  await tester.button("Run").click();
  await expect(page.getByRole("table", { name: "Results" }).getByRole("row")).toHaveText([/As ada \[example 1\][^]*Passed/, /As bob \[example 2\][^]*Passed/]);
});

test("a test is generated from a ticket, linked to it, and counted in its release", async ({ tester, model, tracker, site, page }) => {
  tracker.add({ title: "Members log in", description: "The code 007 lets ada in", release: "1.0" });
  await tracker.connect(tester);
  model.will([["read_ticket", { key: `${tracker.url}/browse/SHOP-1` }]], [["browser_steps", { steps: STEPS.join("\n") }]]);
  model.will([["create_test_case", { title: "Logs in" }], ["import_requirements", { keys: ["SHOP-1"] }], ["link_requirement", { requirement: "SHOP-1", test_cases: [1] }]]);
  await tester.say(`Write a test for SHOP-1 on ${site.url}`);
  await expect(tester.card).toContainText("1 of 3");
  expect(JSON.stringify(model.requests[1].messages.at(-1))).toContain("The code 007 lets ada in");
  await tester.allow();
  await tester.idle();
  await tester.goTo("Requirements");
  await expect(page.getByRole("row").last()).toHaveText(/SHOP-1Members log in · 1.0001Not run/);
  await page.getByRole("link", { name: "SHOP-1", exact: true }).click();
  await tester.button("Run").click();
  await expect(verdict(tester)).toHaveText("Passed");
  await tester.goTo("Dashboard");
  await expect(page.getByRole("region", { name: "Release readiness" })).toContainText("1.01 of 1Ready");
  await tester.goTo("Chat");
  await tester.say("/report_quality");
  await expect(tester.chat).toContainText("1.0 is ready: 1 of 1 requirements pass");
});

test("a suite is made of existing test cases, in the order given", async ({ tester, model }) => {
  await tester.addTests("Cart adds", "Search finds", "Cart empties");
  model.will([["find_test_cases", { query: "cart" }]], () => [["add_to_suite", { suite: "Cart", test_cases: JSON.parse(JSON.parse(model.heard)).map(({ id }) => id).reverse() }]]);
  await tester.say("Group the cart tests");
  await expect(tester.card).toContainText("2 test cases into Cart (new)");
  await tester.allow();
  await tester.chat.getByRole("link", { name: "Open suite" }).click();
  await expect(tester.page.locator("td.grow > a")).toHaveText(["Cart empties", "Cart adds"]);
});

test("a table is previewed, created and bound, and gives one result a row", async ({ tester, model, site, page }) => {
  await addLogin(tester, site);
  const table = { name: "Logins", columns: ["user", "code", "saying"], rows: [["ada", "007", "Hello ada"], ["bob", "", "Refused"], ["eve", "7", "Hello eve"]] };
  model.will([["create_test_data", table], ["bind_test_data", { id: 1, data: "logins" }]]);
  await tester.say("Make the login test data-driven");
  await expect(tester.card.getByRole("table").getByRole("row")).toHaveText(["usercodesaying", "ada007Hello ada", "bobRefused", "eve7Hello eve"]);
  expect(await tester.api("records/names", { kind: "test_data" })).toEqual([]);
  await tester.allow();
  await expect.poll(() => stepsOf(tester, 1)).toEqual(["Open /", 'Type {{user}} into "User"', 'Type {{code}} into "Code"', 'Click "Log in"', "Expect {{saying}}"]);
  await run(tester, 1);
  await expect(page.getByRole("table", { name: "Results" }).getByRole("row")).toHaveText([/row 1[^]*Passed/, /row 2[^]*Passed/, /row 3[^]*Failed/], { timeout: 15_000 });
  expect((await tester.api("dashboard", { days: 1 })).tests).toEqual({ passed: 0, failed: 1, not_run: 0 });

  await tester.goTo("Chat");
  model.will([["create_test_data", { name: "Read", attachment: "people.xlsx" }]]);
  await tester.attach(file("people.xlsx", xlsx([["People"], ["zip", "born"], ["01234", 46447]])));
  await tester.say("Keep this sheet as test data");
  await expect(tester.card.getByRole("table").getByRole("row")).toHaveText(["zipborn", "012342027-03-01"]);
});

test("keywords are made of steps or of a script, and are steps from then on", async ({ tester, model, site }) => {
  model.will([
    ["create_keyword", { phrase: "Sign in as {user}", steps: [`Open ${site.url}`, "Type {{user}} into User", 'Click "Log in"'] }],
    ["create_keyword", { phrase: "Preset the code to {code}", script: "code.value = args.code; document.querySelector('#go').click()" }],
  ]);
  await tester.say("Add two keywords for me");
  await tester.allow();
  await tester.say('# With keywords\nSign in as ada\nExpect "Refused"\nPreset the code to "007"\nExpect "Hello ada"');
  await tester.allow();
  await expect.poll(tester.titles.bind(tester)).toEqual(["With keywords"]);
  await run(tester, 1);
  await expect(verdict(tester)).toHaveText("Passed");
  expect(model.requests).toHaveLength(2);
});

test("a workflow's own words are worked out by the model, which can read but only propose", async ({ tester, model }) => {
  await tester.addTests("Cart adds");
  await tester.act("create_workflow", { name: "Tidy", steps: ["/create_suite Smoke", "Put the cart tests into Smoke"] });
  model.will([["find_test_cases", {}], ["browser_steps", { steps: "Open /" }]], [["add_to_suite", { suite: "Smoke", test_cases: [9] }]], [["add_to_suite", { suite: "Smoke", test_cases: [1] }]]);
  await tester.say("/run_workflow Tidy");
  await expect(tester.card).toContainText("1 of 2");
  expect(JSON.stringify(model.requests.at(-1).messages)).toMatch(/Cart adds.*Ask mode changes nothing.*There is no test case 9.*Proposed/);
  expect(await tester.api("records/names", { kind: "suite" })).toHaveLength(1);
  await tester.allow();
  await expect.poll(async () => (await tester.api("tests")).items[0].suites.map(({ name }) => name)).toEqual(["Regression", "Smoke"]);
});

test("a manual session does what it can, records verdicts and notes, and offers an automated version", async ({ tester, model, site, page }) => {
  const steps = ['Type "ada" into "User"', 'Get in with the usual code => She is greeted', "The greeting looks friendly"];
  await tester.act("create_test_case", { title: "Greeting", steps, base_url: site.url });
  await expect(tester.act("run_tests", {})).rejects.toThrow("A manual test is not run");
  model.will('Type "007" into Code\nClick "Log in"', 'Expect "Hello ada"', "NONE");
  await tester.open("/tests/1");
  await tester.button("Start manual session").click();
  await expect(tester.card).toContainText("3 steps");
  expect(site.requests).toEqual([]);
  await tester.allow();
  const step = page.getByRole("region", { name: "Manual step" });
  await expect(step).toContainText(/Step 2 of 3[^]*It has been done[^]*own check of that holds/);
  await tester.button("Pass").click();
  await expect(step).toContainText(/Step 3 of 3[^]*Do this yourself/);
  await step.getByLabel("Note").fill("A bit terse");
  await tester.button("Pass").click();
  await tester.allow();
  await expect.poll(tester.titles.bind(tester)).toEqual(["Greeting", "Greeting (automated)"]);
  expect(await stepsOf(tester, 2)).toEqual(STEPS);
  const { summary, evidence } = await tester.api("results/get", { id: 1 });
  expect([summary.verdict, evidence.steps[2].message]).toEqual(["passed", "A bit terse"]);
});
