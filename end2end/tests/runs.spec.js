import { readFileSync } from "node:fs";

import { expect, test, verdict } from "../support/fixtures.js";
import { isOnDisk, launch } from "../support/server.js";

test.use({ hasModel: false });


async function run(tester, id) {
  await tester.page.goto(`${tester.server.origin}/tests/${id}`);
  await tester.button("Run").click();
}

test("a healed result shows old and new, and the repository changes only on a card", async ({ tester, site, page }) => {
  const form = (name) => `<button>Back</button><button id=save onclick="say('Saved')">${name}</button>`;
  site.pages["/"] = form("Save");
  await tester.say(`Open ${site.url}\nClick Save\nExpect "Saved"`);
  await tester.button("Allow").click();
  await tester.idle();
  site.pages["/"] = form("Keep changes");
  await run(tester, 1);
  await expect(verdict(tester)).toHaveText("Healed", { timeout: 20_000 });
  await expect(page.getByRole("table", { name: "Old and new" }).getByRole("row").nth(1)).toHaveText("NameSaveKeep changes");
  const nowCalled = async () => (await tester.api("tests/get", { id: 1 })).objects[0].now_called;

  await tester.button("Review and keep").click();
  await expect(tester.card.locator("ins").first()).toHaveText("Name: Keep changes");
  expect(await nowCalled()).toBeUndefined();
  await tester.button("Allow").click();
  await expect(tester.text("accept_healing - approved")).toBeVisible();
  const conversation = page.url();
  await run(tester, 1);
  await expect(verdict(tester)).toHaveText("Passed");
  await page.goto(conversation);
  await tester.button("Undo").click();
  await expect.poll(nowCalled).toBeUndefined();
});

test("an environment is managed in Settings, chosen for a run, and downloaded for the command line", async ({ tester, site, page, server }, testInfo) => {
  site.pages["/"] = ({ headers }) => (headers["x-api-key"] === "staging-key-9" ? "<h1>Hello Lund</h1>" : "No key");
  await tester.api("act", { tool: "create_test_case", input: { title: "Greets", steps: ["Open /", 'Expect "Hello {{town}}"'], base_url: await tester.demoUrl() } });
  await tester.goTo("Settings");
  await tester.button("Add environment").click();
  const form = page.getByRole("dialog");
  for (const [label, value] of Object.entries({ Name: "Staging", "Base URL": site.url, Variables: "town = Lund", "Extra headers": "X-Api-Key: staging-key-9", Viewport: "wide" })) {
    await form.getByLabel(label, { exact: true }).fill(value);
  }
  await form.getByRole("button", { name: "Save" }).click();
  await expect(form.getByRole("alert")).toContainText('"wide" is not a viewport');
  await form.getByLabel("Viewport").fill("800x600");
  await form.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("region", { name: "Secrets" })).toContainText("X_API_KEY");
  expect(isOnDisk(server, "staging-key-9")).toBe(false);
  const downloading = page.waitForEvent("download");
  await tester.button("Download Staging").click();
  await (await downloading).saveAs(testInfo.outputPath("environments/staging.yaml"));

  await page.goto(`${server.origin}/tests/1`);
  const saving = page.waitForEvent("download");
  await tester.button("Download").click();
  await (await saving).saveAs(testInfo.outputPath("tests/greets.steps"));
  await page.getByLabel("Environment").selectOption("Staging");
  await tester.button("Run").click();
  await expect(verdict(tester)).toHaveText("Passed");
  await expect(page.locator(".filmstrip img")).toHaveJSProperty("naturalWidth", 800);

  expect(readFileSync(testInfo.outputPath("environments/staging.yaml"), "utf8")).toContain("{{secret.X_API_KEY}}");
  const command = ["run", testInfo.outputPath("tests"), "--env", "Staging", "--suite", "regression"];
  expect((await launch(command, { SIGNOFF_SECRET_X_API_KEY: "staging-key-9" }).ended).code).toBe(0);

  await tester.api("secrets/delete", { name: "X_API_KEY" });
  await tester.goTo("Chat");
  await tester.say("/run_tests environment=staging");
  await expect(tester.card).toContainText("the secret X_API_KEY is not set");
});

test("a failure shows the console and the requests, and a known bug is excused", async ({ tester, site, page }) => {
  site.pages["/"] = `<button onclick="console.error('No stock'); fetch('/stock')">Buy</button>`;
  await tester.api("act", { tool: "create_test_case", input: { title: "Buys", steps: ["Open /", "Click Buy", "Expect the status to be 201"], base_url: site.url } });
  await run(tester, 1);
  await expect(verdict(tester)).toHaveText("Failed");
  await expect(page.getByText("No stock")).toBeVisible();
  await expect(page.getByRole("table", { name: "Requests" }).getByRole("row").last()).toContainText(`404GET ${site.url}/stock`);
  await page.getByRole("link", { name: "Open test" }).click();
  await tester.button("Edit").click();
  await page.getByLabel("Known bug").check();
  await tester.button("Save").click();
  await tester.button("Run").click();
  await expect(verdict(tester)).toHaveText("Excused");
});
