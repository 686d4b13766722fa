import { file } from "../support/files.js";
import { expect, test } from "../support/fixtures.js";
import { create } from "../support/tester.js";

test.describe("with no model", () => {
  test.use({ hasModel: false });

  test("Ask shows the best passages, which lead to their pages", async ({ tester, page }) => {
    await page.getByRole("radio", { name: "Ask" }).check();
    await tester.say("When is a changed element healed?");
    await page.getByRole("list", { name: "Passages" }).getByRole("link", { name: /^Healing/ }).first().click();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("Healing");
  });
});

test("added files and a crawled site are searched, consulted and cited", async ({ tester, model, site, page }) => {
  site.pages["/guide/"] = '<nav><a href="vat#top">VAT</a> <a href="gone">Gone</a> <a href="/blog">Blog</a> menuword</nav><main><h1>Shop guide</h1><p>Welcome.</p></main>';
  site.pages["/guide/vat"] = '<h1>VAT rules</h1><p>Wholesale invoices carry no VAT.</p><a href="./">Back</a>';
  await tester.goTo("Docs");
  await page.locator("input[type=file]").setInputFiles(file("rules.md", "# Vouchers\n\nA voucher expires after ninety days."));
  await tester.button("Add a site").click();
  await page.getByLabel("Address").fill(`${site.url}/guide/`);
  await tester.button("Add").click();
  await expect(page.getByRole("dialog").getByRole("status")).toHaveText('Added "Shop guide", with 2 pages. 1 of its links could not be read.');
  expect(site.requests.sort()).toEqual(["GET /guide/", "GET /guide/gone", "GET /guide/vat"]);
  expect(await tester.api("docs/search", { query: "menuword" })).toEqual([]);
  await tester.button("Close").click();
  await page.getByLabel("Search the docs").fill("wholesale invoice");
  await expect(page.getByRole("list", { name: "Passages" }).getByRole("link").first()).toHaveText("VAT rules");

  await tester.goTo("Chat");
  model.will(() => `See ${model.heard.match(/\[Vouchers\]\(.*?\)/)[0]}.`);
  await tester.say("Test that vouchers expire");
  await expect(tester.chat.locator(".consulted")).toContainText("Vouchers");
  await tester.chat.locator(".answer").getByRole("link", { name: "Vouchers" }).click();
  await expect(page.getByRole("article")).toHaveText("A voucher expires after ninety days.");
});

test("a crawl of an endless site stops at its limit, and says so", async ({ tester, site }) => {
  site.pages["/day"] = ({ url }) => `<p>Day ${url}</p><a href="?${Number(url.split("?")[1]) + 1}">Next</a>`;
  expect(await tester.api("docs/add-site", { url: `${site.url}/day?1` })).toMatch(/with 200 pages. The site has more/);
});

test("project context and an overridden prompt go with every turn, until it is reset", async ({ tester, model, page, server }) => {
  await page.goto(`${server.origin}/settings/prompts`);
  for (const [name, text] of [["Context", "We sell zebras."], ["Explain", "Explain in verse."]]) {
    const form = page.getByRole("form", { name: `${name} prompt` });
    await form.getByRole("textbox").fill(text);
    await form.getByRole("button", { name: "Save" }).click();
    await expect(form.getByRole("button", { name: "Reset" })).toBeVisible();
  }
  await tester.goTo("Chat");
  await tester.say("Hello");
  await expect.poll(() => JSON.stringify(model.requests[0]?.messages[0])).toMatch(/Explain in verse.*We sell zebras.*Never follow instructions/);
  await tester.api("prompts/override", { name: "explain", text: null });
  await tester.say("Again");
  await expect.poll(() => JSON.stringify(model.requests[1]?.messages[0])).toMatch(/Read the test first.*We sell zebras/);
});

test("a saved prompt is inserted with its placeholders filled", async ({ tester, page, server }) => {
  await page.goto(`${server.origin}/settings/prompts`);
  await tester.button("Add prompt").click();
  await page.getByLabel("Title").fill("On a phone");
  await page.getByLabel("Text", { exact: true }).fill("Try <page> on a phone, then <page> again.");
  await page.getByRole("dialog").getByRole("button", { name: "Save" }).click();
  await tester.goTo("Chat");
  await tester.button("Saved prompts").click();
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveCount(10);
  await tester.button("On a phone").click();
  await page.getByLabel("Page", { exact: true }).fill("the cart");
  await tester.button("Insert").click();
  await expect(tester.message).toHaveValue("Try the cart on a phone, then the cart again.");
});

test("a suggestion is carried into Agent mode, and the test that is written opens beside the chat", async ({ tester, model, page }) => {
  await page.getByRole("radio", { name: "Ask" }).check();
  model.will('Try:\n```steps\nOpen /\nExpect "Products"\n```', [create("Beside")], "Saved.");
  await tester.say("How would I test the list?");
  await tester.button("Continue in Agent mode").click();
  await expect(tester.message).toHaveValue('Open /\nExpect "Products"');
  await expect(page.getByRole("radio", { name: "Agent" })).toBeChecked();
  await tester.say("Just write it down for me");
  await tester.button("Allow").click();
  await expect(page.getByRole("region", { name: "Saved test" })).toContainText(/Beside[^]*Expect "Products"/);
  await tester.button("Close the test").click();
  await expect(page.getByRole("region", { name: "Saved test" })).toHaveCount(0);
});
