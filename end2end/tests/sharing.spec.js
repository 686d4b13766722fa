import { once } from "node:events";
import { createServer } from "node:http";

import { expect, test } from "../support/fixtures.js";
import { Tester, create } from "../support/tester.js";

async function share(tester) {
  await tester.idle();
  await tester.button("Share").click();
  await tester.button("Create link").click();
  return tester.page.getByRole("textbox", { name: "Link" }).inputValue();
}

async function saveAFlow(tester) {
  await tester.say(`Open ${await tester.demoUrl()}/login\nFill in the password 'not-for-others-7'\nExpect "Your account"`);
  await tester.button("Allow").click();
}

test("a signed-out reader sees the conversation as it stood, and nothing else", async ({ tester, other, page, server }) => {
  await saveAFlow(tester);
  const link = await share(tester);
  await expect(page.getByRole("region", { name: "Preview" })).toContainText("create_test_case - approved");
  await expect(page.getByRole("dialog")).toContainText("can be reached only from this machine");
  expect(link).toMatch(/\/s\/[\w-]{32}$/);
  await page.keyboard.press("Escape");
  await tester.say("/create_suite Later");

  const answered = other.page.waitForResponse("**/api/shares/read");
  await other.page.goto(link);
  const view = other.page.getByRole("article").first();
  await expect(view).toContainText(/Type \{\{secret.PASSWORD\}\} into "password".*create_test_case - approved/s);
  await expect(view.getByRole("img", { name: "The page after this step" })).toHaveJSProperty("naturalWidth", 1280);
  await expect(other.page.locator("button, a, input, textarea")).toHaveCount(0);
  expect(await (await answered).text()).not.toMatch(/not-for-others|Later|signature=|"links"|"detail"/);
  const picture = server.origin + (await view.getByRole("img", { name: "The page after this step" }).getAttribute("src"));

  await tester.button("Deny").click();
  await tester.say(`Open ${await tester.demoUrl()}/cart`);
  await tester.idle();
  const later = (await tester.chat.locator("img").last().getAttribute("src")).match(/[\w-]+\.jpg/)[0];
  expect((await fetch(picture.replace(/[\w-]+\.jpg/, later))).status).toBe(404);
  await tester.button("Share").click();
  await tester.button("Update link").click();
  await expect(tester.button("Update link")).toBeHidden();
  await other.page.reload();
  await expect(view).toContainText("create_suite - denied");

  await tester.button("Revoke link").click();
  await expect(tester.button("Create link")).toBeVisible();
  await other.page.reload();
  await expect(other.page.getByRole("alert")).toContainText("revoked or has expired");
  expect((await fetch(picture)).status).toBe(404);
});

test("a link can expire or need a sign-in, and a copy inherits no grant", async ({ tester, other, page, context, server }) => {
  await tester.say("/create_suite One");
  await tester.button("Allow this conversation").click();
  const link = await share(tester);
  const conversation = tester.conversation;
  const limits = async () => (await tester.api("shares/get", { conversation })).existing;
  await page.getByRole("checkbox", { name: "Signed-in users only" }).check();
  await expect.poll(limits).toMatchObject({ signed_in_only: true });
  await page.getByRole("combobox", { name: "Expires" }).selectOption("In 1 hour");
  await expect.poll(async () => Math.round(((await limits()).expires_at - Date.now()) / 600_000)).toBe(6);
  await other.page.goto(link);
  await expect(other.page.getByRole("alert")).toContainText("only for people who are signed in");

  await page.goto(link);
  await tester.button("Continue in a copy").click();
  await expect(tester.text("create_suite - approved")).toBeVisible();
  await expect(tester.button("Undo")).toBeHidden();
  await tester.say("/create_suite Two");
  await expect(tester.card).toContainText("Two");
  expect(tester.conversation).not.toBe(conversation);

  await tester.api("shares/save", { conversation, ...(await limits()), expires_at: Date.now() - 1 });
  const reader = new Tester(await context.newPage(), server);
  await reader.page.goto(link);
  await expect(reader.page.getByRole("alert")).toContainText("revoked or has expired");
});

test("--host and --public-url make a link that works for others", async ({ server, page, other }) => {
  await server.stop();
  server.args = ["--host", "0.0.0.0", "--public-url", `http://team.localhost:${server.port}`];
  const tester = await new Tester(page, await server.start()).signIn();
  await tester.say("hello there");
  const link = await share(tester);
  await expect(page.getByRole("dialog")).not.toContainText("only from this machine");
  expect(link).toContain(`http://team.localhost:${server.port}/s/`);
  await other.page.goto(link);
  await expect(other.page.getByText("Done.")).toBeVisible();
});

test("the same view downloads as one file that needs no server", async ({ tester, other, page, server }, testInfo) => {
  await saveAFlow(tester);
  await share(tester);
  const downloading = page.waitForEvent("download");
  await tester.button("Download as HTML").click();
  await (await downloading).saveAs(testInfo.outputPath("shared.html"));
  await server.stop();
  await other.page.goto(`file://${testInfo.outputPath("shared.html")}`);
  await expect(other.page.getByText("create_test_case - approved")).toBeVisible();
  await expect(other.page.getByRole("img", { name: "The page after this step" })).toHaveJSProperty("naturalWidth", 1280);
  await expect(other.page.locator(".prompt p")).toHaveCSS("border-radius", "10px");
});

test("HTML, script links and remote images stay inert in the chat, on cards and on a shared page", async ({ tester, other, model, page }) => {
  const fetched = [];
  const elsewhere = createServer((request, response) => response.end(String(fetched.push(request.url)))).listen(0, "127.0.0.1");
  await once(elsewhere, "listening");
  const remote = `http://127.0.0.1:${elsewhere.address().port}`;
  const markup = `<img src=${remote}/a onerror=alert(1)><b id=bold>x</b>`;
  const expectInert = async (shown) => {
    await expect(shown.getByText(markup).first()).toBeVisible();
    await expect(shown.locator('#bold, main script, [onerror], a[href*="javascript" i], a[href^="data:"], img[src^="http"]')).toHaveCount(0);
  };
  model.will(
    [create(markup, { description: markup, steps: [markup] })],
    [["find_test_cases", {}]],
    `${markup}\n\n<script>alert(1)</script>\n\n![leak](${remote}/b) [run](javascript:alert(1)) [run too](JaVaScRiPt:alert(1)) <javascript:alert(1)> [data](data:text/html,x) [web](${remote}/c)`,
  );
  await tester.say(markup);
  await expect(tester.card).toBeVisible();
  await expectInert(page);
  await tester.button("Allow").click();
  await expect(tester.chat.locator(".answer a")).toHaveText(["web"]);
  await expectInert(page);
  await other.page.goto(await share(tester));
  await expectInert(other.page);
  await expect(other.page.locator(".answer a")).toHaveText(["web"]);
  await page.keyboard.press("Escape");
  await tester.goTo("Tests");
  await expectInert(page);
  expect(fetched).toEqual([]);
  elsewhere.close();
});
