import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";

import { expect, test } from "../support/fixtures.js";
import { isOnDisk, launch } from "../support/server.js";
import { Tester } from "../support/tester.js";

async function replayAndDownload({ page }, title, testInfo) {
  await page.getByRole("link", { name: "Tests" }).click();
  await page.getByRole("link", { name: title }).click();
  const downloading = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download" }).click();
  const file = testInfo.outputPath((await downloading).suggestedFilename());
  await (await downloading).saveAs(file);

  await page.getByRole("button", { name: "Run", exact: true }).click();
  await expect(page.locator(".facts .badge")).toHaveText("Passed");
  await expect(page.getByRole("list", { name: "Steps" }).getByRole("listitem").first()).toContainText(/Open .*\d+(\.\d)? m?s/);
  await page.getByRole("list", { name: "Steps" }).getByRole("button").first().click();
  await expect(page.getByRole("img", { name: "Screenshot after step 1" })).toHaveJSProperty("naturalWidth", 1280);
  return file;
}

test.describe("with no model", () => {
  test.use({ hasModel: false });

  test("numbered steps are carried out, saved on approval, replayed, and run from the command line", async ({ page, server }, testInfo) => {
    await page.goto(server.link);
    await expect(page.getByRole("radio", { name: "Ask" })).toBeChecked();
    await page.getByRole("radio", { name: "Agent" }).check();
    const tester = new Tester(page, server);
    const shop = await tester.demoUrl();
    await tester.say(`Please make a test that signs in,
going through these steps:
 1. Open a browser to the URL [${shop}](${shop}/)
 2. Click the log in link
 3. Fill in the email 'ada@example.com'
 4. Fill in the password 'demo-shop-1'
 5. Click the login button
 6. Close the browser`);

    await expect(page.getByRole("list", { name: "Lines that are not steps" }).getByRole("listitem")).toHaveCount(2);
    await expect(tester.card.getByRole("heading", { name: "Save to Suite" })).toBeVisible();
    const live = page.getByRole("region", { name: "Live browser" });
    await expect(live.getByRole("img", { name: "The page in the test browser" })).toHaveJSProperty("naturalWidth", 1280);
    await expect(live.getByRole("listitem").filter({ hasText: "proposed check" }).first()).toContainText('Expect "Welcome back, Ada"');
    await expect(tester.card).toContainText('Type {{secret.PASSWORD}} into "password"');
    expect(await tester.titles()).toEqual([]);

    await tester.card.getByLabel("Title").fill("Ada signs in");
    await tester.card.getByRole("combobox", { name: "Suite" }).selectOption("New suite…");
    await tester.card.getByLabel("Name of the new suite").fill("Accounts");
    await tester.button("Allow").click();
    await expect(tester.text("create_test_case - approved")).toBeVisible();
    await expect(tester.chat).toContainText('Saved "Ada signs in" to Accounts');
    expect((await tester.api("tests/get", { id: 1 })).objects.map(({ signals }) => signals.tag)).toEqual(["a", "input", "input", "button"]);

    const file = await replayAndDownload(tester, "Ada signs in", testInfo);
    expect(path.basename(file)).toBe("ada-signs-in.steps");
    expect((await launch(["run", file], { SIGNOFF_SECRET_PASSWORD: "demo-shop-1" }).ended).code).toBe(0);
    expect(await launch(["run", file, "--timeout", "1"], { SIGNOFF_SECRET_PASSWORD: "another-one" }).ended).toMatchObject({ code: 1 });
    expect(readFileSync(file, "utf8")).not.toContain("demo-shop-1");
    expect(isOnDisk(server, "Ada signs in")).toBe(true);
    expect(isOnDisk(server, "demo-shop-1")).toBe(false);
  });

  test("the first screen leads to a saved, passing test in four clicks", async ({ page, server }) => {
    await page.goto(server.link);
    await page.getByRole("button", { name: "Try it on the demo shop" }).click();
    await page.getByRole("button", { name: "Allow", exact: true }).click();
    await page.getByRole("link", { name: "Open test" }).click();
    await page.getByRole("button", { name: "Run", exact: true }).click();
    await expect(page.locator(".facts .badge")).toHaveText("Passed");
  });

  test("a proposed check leaves out what differs on the next run, and a duplicate title is pointed out", async ({ tester }, testInfo) => {
    await tester.addTests("Order");
    await tester.say(`# Order
${await tester.demoUrl()}
Click "Add to cart" in the Kettle card, then go to /checkout
Fill in Full name with {{$randomFullName}} and enter {{$randomEmail}} in Email
Set Address to "1 High Street" and tick "I accept the terms" and press the Place order button`);
    await expect(tester.card).toContainText("A test case with this title already exists");
    await expect(tester.card.locator(".save-to-suite")).toContainText('Expect "is on its way to {{$randomFullName}}"');
    await tester.card.getByLabel("Title").fill("Guest checkout");
    await tester.button("Allow").click();
    await replayAndDownload(tester, "Guest checkout", testInfo);
  });

  test("a line that is not a step stops everything, and a goal asks for a model", async ({ tester, page }) => {
    await tester.say(`Open ${await tester.demoUrl()}\nClik Cart`);
    await expect(tester.chat).toContainText("Nothing was run");
    await expect(tester.chat).toContainText("The nearest form is: Click TARGET");
    await expect(page.getByRole("region", { name: "Live browser" })).toBeHidden();
    await tester.say("buy the cheapest thing");
    await expect(tester.chat).toContainText("This needs a model");
    await expect(tester.button("Test connection")).toBeVisible();
  });

  test("Ask mode runs nothing, is remembered, and keeps the history", async ({ tester, page }) => {
    await page.getByRole("radio", { name: "Ask" }).check();
    await tester.say("/create_suite Smoke");
    await expect(tester.chat).toContainText("Ask mode changes nothing");
    await tester.say(`Open ${await tester.demoUrl()} and click Cart`);
    await tester.button("Run in Agent mode").click();
    await expect(tester.card).toContainText('Expect "Your cart"');
    await page.reload();
    await expect(page.getByRole("radio", { name: "Agent" })).toBeChecked();
    await expect(tester.chat).toContainText("/create_suite Smoke");
  });

  test("slash commands complete, and Enter does not send during composition", async ({ tester, page }) => {
    await tester.addTests("Kettle", "Lamp");
    await tester.message.fill("/find_test_c");
    await expect(page.getByRole("option")).toHaveText(["/find_test_casesFind test cases"]);
    await tester.message.press("Enter");
    await tester.message.pressSequentially("lamp");
    await tester.message.dispatchEvent("keydown", { key: "Enter", isComposing: true, bubbles: true });
    expect(await tester.api("conversations", { query: "" })).toEqual([]);
    await tester.message.press("Enter");
    await expect(tester.chat.locator(".links a")).toHaveText(["2. Lamp"]);
  });

  test("Stop ends a step at once", async ({ tester }) => {
    await tester.say(`Open ${await tester.demoUrl()}\nWait 5 minutes`);
    await expect(tester.page.getByRole("region", { name: "Live browser" })).toContainText("Wait 300 seconds");
    await tester.button("Stop").click();
    await expect(tester.text("Stopped.")).toBeVisible();
    await tester.say('Click Cart and expect "Your cart is empty"');
    await expect(tester.card).not.toContainText("Wait");
  });

  test("text that turns out to go into a password field becomes a secret", async ({ tester, server }) => {
    await tester.say(`Open ${await tester.demoUrl()}/login\nType "quiet-otter-9" into the second field`);
    await expect(tester.card).toContainText("Type {{secret.PASSWORD}} into the second field");
    await expect(tester.page.locator("body")).not.toContainText("quiet-otter-9");
    expect(isOnDisk(server, "quiet-otter-9")).toBe(false);
  });

  test("a value marked as secret later is erased from the screen, the tests and the disk", async ({ tester, server, page }) => {
    await tester.say(`Open ${await tester.demoUrl()}\nType "zebra-4471" into Search and press Enter`);
    await tester.button("Allow").click();
    await tester.idle();
    await tester.button("Mark as secret").click();
    await page.getByRole("dialog").getByLabel("Value").fill("zebra-4471");
    await page.getByRole("dialog").getByLabel("Name").fill("CODE");
    await tester.button("Erase from history").click();
    await expect(page.getByRole("dialog")).toBeHidden();
    await expect(tester.chat.locator(".prompt")).toContainText("{{secret.CODE}}");
    await expect(page.locator("body")).not.toContainText("zebra-4471");
    expect((await tester.api("tests/get", { id: 1 })).file).toContain("{{secret.CODE}}");
    expect(isOnDisk(server, "zebra-4471")).toBe(false);
    expect(readdirSync(path.join(server.data, "files"))).toEqual([]);
  });
});

test.describe("with a model", () => {
  const ref = (request, pattern) => JSON.stringify(request.messages).match(pattern)[1];

  test("a goal becomes steps in words, without the wrong turn, and replays with no model", async ({ tester, model }, testInfo) => {
    const shop = await tester.demoUrl();
    model.will(
      [["browser_steps", { steps: `Open ${shop}\nType "headphones" into Search\nPress Enter` }]],
      [["browser_steps", { steps: 'Click "Log in"\nGo back\nClick "Basket"' }]],
      [["browser_look", {}]],
      (request) => [["browser_steps", { steps: `Click ${ref({ messages: request.messages.slice(-1) }, /Studio headphones.*?(e\d+) button/)}\nClick Cart\nExpect the "Total" value to contain "$149.00"` }]],
      [["create_test_case", { title: "The second search result can be bought" }]],
      "I **saved** the test.",
    );
    await tester.say(`On ${shop}, search for headphones, add the second to the cart and check the total`);
    await expect(tester.card.locator(".save-to-suite li")).toHaveText([
      "Open /",
      'Type "headphones" into "Search"',
      "Press Enter",
      'Click the "Add to cart" button in the "Studio headphones" card',
      'Click "Cart"',
      'Expect the "Total" value to contain "$149.00"',
    ], { timeout: 30_000 });
    await tester.button("Allow").click();
    await expect(tester.chat.locator(".answer strong")).toHaveText("saved");
    expect(model.heard).toContain('\\"id\\":1');

    await replayAndDownload(tester, "The second search result can be bought", testInfo);
    expect(model.requests).toHaveLength(6);
  });

  test("plain steps never go to the model", async ({ tester, model }) => {
    await tester.say(`Open ${await tester.demoUrl()}\nClick Cart`);
    await tester.button("Allow").click();
    await tester.idle();
    expect(model.requests).toEqual([]);
  });

  test("a password never reaches the model, and is typed only on the site that it was given for", async ({ tester, model, server }) => {
    const shop = await tester.demoUrl();
    const twin = shop.replace("127.0.0.1", "localhost");
    const logIn = (site) => [["browser_steps", { steps: `Open ${site}/login\nType "ada@example.com" into Email\nType {{secret.PASSWORD}} into Password\nPress Enter` }]];
    model.will(logIn(twin), logIn(shop), "Signed in.");
    await tester.say(`log in to ${shop} as ada@example.com with password demo-shop-1`);
    await tester.button("Deny").click();
    expect(JSON.stringify(model.requests[1])).toContain("is not a site that the user named");
    expect(model.heard).toContain("Welcome back, Ada");
    expect(JSON.stringify(model.requests)).not.toContain("demo-shop-1");

    model.will(logIn(twin), [["browser_steps", { steps: `Open ${server.origin}` }]]);
    await tester.say(`now the same on ${twin}, and then look at ${server.origin}`);
    await expect(tester.chat).toContainText(`the secret PASSWORD was not given for ${twin}`);
    await expect(tester.chat).toContainText("that is Signoff itself");
  });

  test("Ask mode is offered no tool that writes, and the gate refuses one anyway", async ({ tester, model, page }) => {
    await tester.addTests("Kept");
    await page.getByRole("radio", { name: "Ask" }).check();
    model.will([["delete_test_case", { id: 1 }]]);
    await tester.say("what do we have?");
    await expect(tester.text("Done.")).toBeVisible();
    expect(model.requests[0].tools.map((tool) => tool.function.name)).toEqual(["find_test_cases", "read_test_case", "find_objects", "find_records", "read_record", "read_result", "search_docs", "read_docs", "find_tools", "read_on"]);
    expect(await tester.titles()).toEqual(["Kept"]);
  });
});
