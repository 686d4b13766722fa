import { setTimeout as pause } from "node:timers/promises";

import { expect, test } from "../support/fixtures.js";
import { Tester, create } from "../support/tester.js";

test("conversations get a title, and can be renamed, searched, copied and deleted", async ({ tester, model, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  const listed = page.getByRole("navigation", { name: "Conversations" }).getByRole("listitem");
  model.will('Try a zeppelin:\n\n```js\nconst speed = "fast";\n```', "Nothing.");
  await tester.say("how do we travel?");
  await tester.idle();
  await expect(tester.chat.locator("pre .string")).toHaveText('"fast"');
  await tester.button("Copy code").click();
  await expect.poll(clipboard).toBe('const speed = "fast";\n');
  await tester.fromMenu("Copy conversation");
  await expect.poll(clipboard).toMatch(/^\*\*You:\*\* how do we travel\?\n\n\*\*Signoff:\*\* Try a zeppelin/);

  await page.getByRole("link", { name: "New conversation" }).click();
  await tester.say("what is left?");
  await expect(listed).toHaveText(["what is left?", "how do we travel?"]);
  await tester.fromMenu("Rename");
  await page.getByRole("dialog").getByLabel("Title").fill("Leftovers 100%");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toBeHidden();
  for (const [query, found] of [["ZEPPELIN", "how do we travel?"], ["%", "Leftovers 100%"]]) {
    await page.getByLabel("Search conversations").fill(query);
    await expect(listed).toHaveText([found]);
  }
  await page.getByLabel("Search conversations").clear();
  await tester.fromMenu("Delete conversation");
  await tester.button("Delete").click();
  await expect(listed).toHaveText(["how do we travel?"]);
});

test("retry and edit replace what followed, but a write stays on record", async ({ tester, model }) => {
  model.will([create("Made")], "First answer.", "Second answer.", "Third answer.");
  await tester.say("make a test");
  await tester.button("Allow").click();
  await expect(tester.text("First answer.")).toBeVisible();
  await tester.button("Retry").click();
  await expect(tester.chat.locator(".answer")).toHaveText(["Second answer."]);
  await tester.button("Edit and resend").click();
  await tester.chat.getByLabel("Edited prompt").fill("something else");
  await tester.button("Resend").click();
  await expect(tester.chat.locator(".answer")).toHaveText(["Third answer."]);
  await expect(tester.chat.locator(".prompt")).toHaveText(["something else"]);
  await expect(tester.text("create_test_case - approved")).toBeVisible();
  const sent = JSON.stringify(model.requests.at(-1).messages.slice(1));
  expect(sent).not.toMatch(/make a test|First answer|Second answer/);
  expect(sent).toContain("Done earlier: Saved");
});

test("a turn goes on without its tab, up to a write, and the next tab catches up exactly", async ({ tester, other, model, context, server }) => {
  await tester.say("/create_suite One");
  await tester.button("Always allow this tool").click();
  let finish;
  const words = Array.from({ length: 60 }, (_, index) => `w${index} `);
  model.will({ pieces: (async function* () {
    yield* words.slice(0, 30);
    await new Promise((resolve) => (finish = resolve));
    yield* words.slice(30);
  })() });
  await tester.say("talk");
  await expect(tester.chat).toContainText("w29");
  await tester.page.reload();
  await expect(tester.chat).toContainText("w29");
  finish();
  await expect(tester.chat.locator(".answer")).toHaveText(words.join(""));

  const answer = model.willWait();
  await tester.say("go on");
  await other.signIn();
  await tester.page.close();
  answer([["find_test_cases", {}], ["create_suite", { name: "Two" }]]);
  await expect(other.page.getByRole("img", { name: "Approval needed" })).toBeVisible();
  const back = await new Tester(await context.newPage(), server).signIn();
  await back.page.getByRole("link", { name: /create_suite One/ }).click();
  await expect(back.card).toContainText("Two");
  await expect(back.chat.getByText("Found 0 test cases.")).toHaveCount(1);
  expect((await back.api("records/names", { kind: "suite" })).map(([, name]) => name)).toEqual(["One"]);
});

test("text that streams follows the end, but does not move a reader who has scrolled up", async ({ tester, model }) => {
  let goOn;
  const lines = (from, to) => Array.from({ length: to - from }, (_, index) => `Line ${from + index}.\n\n`);
  model.will({ pieces: (async function* () {
    yield* lines(0, 80);
    await new Promise((resolve) => (goOn = resolve));
    for (const line of lines(80, 110)) yield await pause(10, line);
  })() });
  await tester.say("count");
  await expect(tester.text("Line 79.")).toBeInViewport();
  await tester.text("Line 20.").scrollIntoViewIfNeeded();
  const { y } = await tester.text("Line 20.").boundingBox();
  goOn();
  await expect(tester.text("Line 109.")).toBeAttached();
  await tester.idle();
  expect(Math.abs((await tester.text("Line 20.").boundingBox()).y - y)).toBeLessThan(2);
});

test("Stop cuts a model off, and a long conversation shows its beginning on request", async ({ tester, model, page }) => {
  model.willWait();
  await tester.say("the very first");
  await expect.poll(() => model.requests.length).toBe(1);
  await tester.button("Stop").click();
  await expect(tester.text("Stopped.")).toBeVisible();
  for (let turn = 0; turn < 16; turn++) await tester.say(`${turn} more, please`);
  await page.reload();
  await expect(tester.text("15 more, please")).toBeInViewport();
  await expect(tester.chat.locator(".prompt").first()).not.toContainText("the very first");
  await tester.button("Show earlier messages").dispatchEvent("click");
  await expect(tester.chat.locator(".prompt").first()).toContainText("the very first");
});
