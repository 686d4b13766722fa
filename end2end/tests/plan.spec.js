import { expect, test } from "../support/fixtures.js";

const PAGE = `<input aria-label=Name id=n><button onclick="say('Hello ' + n.value)">Greet</button>
  <button onclick="fetch('/wipe', { method: 'POST' }); say('Wiped')">Delete everything</button><button onclick="fetch('/boom')">Boom</button>`;
const planned = ({ card }) => card.getByRole("list", { name: "Planned steps" }).getByRole("listitem");
const plan = (...steps) => [["propose_plan", { goal: "Greeting works", steps: steps.join("\n") }]];

test.beforeEach(async ({ tester, site }) => {
  Object.assign(site.pages, { "/": PAGE, "/wipe": "", "/boom": (_, response) => ((response.statusCode = 500), "") });
  await tester.chooseMode("Plan");
});

test.describe("with no model", () => {
  test.use({ hasModel: false });

  test("plain steps are the plan, which is edited, approved, reviewed and saved", async ({ tester, site }) => {
    await tester.say(`Open ${site.url}\nClick Greet\nType Ada into Name\nClick "Delete everything"\nExpect "Hello Grace"`);
    await expect(tester.card.getByRole("heading", { name: "Strategic Plan" })).toBeVisible();
    await expect(planned(tester).filter({ hasText: "Risky" })).toHaveText([/Delete everything/]);
    await expect(tester.button("Always allow this tool")).toBeHidden();
    await planned(tester).nth(3).getByRole("button", { name: "Remove step" }).click();
    await planned(tester).nth(2).getByRole("button", { name: "Move up" }).click();
    await planned(tester).nth(1).getByRole("button", { name: "Edit step" }).click();
    await tester.card.getByRole("textbox", { name: "Step" }).fill("Tpye Grace");
    await tester.button("Approve Plan").click();
    await expect(tester.card.getByRole("alert")).toContainText("Line 2");
    await tester.card.getByRole("textbox", { name: "Step" }).fill("Type Grace into Name");
    await expect(tester.card.getByRole("region", { name: "Your changes" }).locator("del")).toHaveCount(2);
    expect(site.requests).toEqual([]);

    await tester.button("Approve Plan").click();
    await expect(tester.card.getByRole("region", { name: "Review" })).toContainText("4 of 4 steps done as planned.");
    await expect(tester.chat.locator(".record .step.passed")).toHaveCount(4);
    await tester.button("Allow").click();
    await expect.poll(() => tester.titles()).toHaveLength(1);
    expect(site.requests).not.toContain("POST /wipe");
  });

  test("a failed check skips the rest and goes to the ledger, which follows its test", async ({ tester, site }) => {
    await tester.say(`Open ${site.url}\nClick Greet`);
    await tester.message.fill("Skip the second step");
    await tester.message.press("Enter");
    await expect(tester.chat.getByRole("alert")).toContainText("needs a model");
    await tester.say(`Open ${site.url}\nClick Greet\nExpect "Goodbye"\nClick "Delete everything"`);
    await expect(tester.card.getByRole("region", { name: "Changes from the last version" }).locator("ins")).toHaveCount(2);
    await tester.button("Approve Plan").click();
    await expect(tester.chat.locator(".record .step.skipped")).toHaveText([/Delete everything/], { timeout: 10_000 });
    await tester.chat.getByRole("link", { name: "Open bug" }).click();
    const status = tester.page.locator(".facts .badge");
    await expect(status).toHaveText("Observed");
    await expect(tester.page.getByRole("img", { name: "Screenshot after step 3" })).toHaveJSProperty("naturalWidth", 1280);
    await tester.button("Save as test").click();
    await expect(status).toHaveText("Open");
    await tester.button("Mark as known").click();
    await expect(status).toHaveText("Known");
    site.pages["/"] += "Goodbye";
    await tester.button("Run its test").click();
    await expect(status).toHaveText("Passed");
    await tester.goTo("Bugs");
    await expect(tester.page.getByRole("table", { name: "Bugs" }).locator(".badge")).toHaveText(["Fixed"]);
  });

  test("a server error in Default is listed once, and goes with its conversation", async ({ tester, site }) => {
    await tester.chooseMode("Default");
    for (const count of [1, 2]) {
      await tester.say(`Open ${site.url}\nClick Boom`);
      await expect(tester.chat.getByRole("link", { name: "Open bug" })).toHaveCount(count);
    }
    expect(await tester.api("bugs")).toMatchObject([{ bug: { title: "/boom answers with a server error" } }]);
    await tester.api("conversations/delete", { conversation: tester.conversation });
    expect(await tester.api("bugs")).toEqual([]);
  });
});

test("the gate keeps the browser locked, and a reply brings a new version", async ({ tester, model, site }) => {
  await tester.addTests("Saved");
  model.will([["browser_steps", { steps: `Open ${site.url}` }], ["browser_look", {}], ["run_tests", {}]], plan(`Open ${site.url}`, "Click Greet"));
  await tester.say(`Try the greeting on ${site.url}`);
  await expect(planned(tester)).toHaveCount(2);
  expect(JSON.stringify(model.requests.at(-1).messages).match(/only an approved plan unlocks/g)).toHaveLength(3);

  model.will(plan(`Open ${site.url}`, "Type Ada into Name", "Click Greet", 'Expect "Hello Ada"'));
  await tester.say("Use the name Ada, please");
  await expect(tester.card.getByRole("region", { name: "Changes from the last version" }).locator("ins")).toHaveText([/Ada/, /Hello Ada/]);
  expect(site.requests).toEqual([]);
  await tester.button("Approve Plan").click();
  await expect(tester.card).toContainText("Save to Suite");
  await tester.button("Deny").click();

  // An approval ends with its turn.
  model.will([["browser_steps", { steps: "Click Greet" }]]);
  await tester.say("And once more");
  await expect.poll(() => model.heard).toContain("only an approved plan unlocks");
});

test("an action outside the plan pauses, and the review shows it", async ({ tester, model, site }) => {
  const steps = (text) => [["browser_steps", { steps: text }]];
  model.will(plan(`Open ${site.url}`, "Type Ada into Nickname", "Click Greet", 'Expect "Hello Ada"'), steps("Type Ada into Name"), steps('Click Greet\nExpect "Hello Ada"'));
  await tester.say(`Try the greeting on ${site.url}`);
  await tester.button("Approve Plan").click();
  await expect(tester.card).toContainText("This is outside the approved plan.", { timeout: 10_000 });
  await expect(tester.button("Always allow this tool")).toBeHidden();
  await tester.button("Allow").click();
  const review = tester.card.getByRole("region", { name: "Review" });
  await expect(review).toContainText("3 of 4 steps done as planned, and 1 that the plan did not have.");
  await expect(review.locator("del")).toHaveText([/Nickname/]);
});
