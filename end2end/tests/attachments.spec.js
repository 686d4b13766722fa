import { readdirSync } from "node:fs";

import { docx, file, pdf, png, xlsx } from "../support/files.js";
import { expect, test } from "../support/fixtures.js";
import { isOnDisk } from "../support/server.js";

const tray = (tester) => tester.page.getByRole("list", { name: "Attached", exact: true }).getByRole("listitem");

test("every kind of file reaches the model, judged by its content", async ({ tester, model, page, server }) => {
  const utf16 = Buffer.from("\uFEFFname;city\r\nZoë;Köln", "utf16le");
  await tester.attach(
    file("shot.txt", await page.screenshot({ type: "jpeg" })),
    file("spec.pdf", pdf("Refunds take five days")),
    file("story.docx", docx("As a buyer")),
    file("users.xlsx", xlsx([["code", "since"], [], ["007", 45292]])),
    file("people.png", utf16),
    file("login.feature", "Feature: Login\n  Password: Tr0ub4dor-3"),
  );
  await tester.say("Read these for https://shop.test");
  await expect(tester.text("Done.")).toBeVisible();
  for (const text of ["Refunds take five days", "As a buyer", "code,since\\n007,2024-01-01", "Zoë;Köln", "Password: {{secret.PASSWORD}}"]) expect(model.heard).toContain(text);
  expect([isOnDisk(server, "Tr0ub4dor-3"), await tester.api("secrets")]).toEqual([false, [{ name: "PASSWORD", origins: ["https://shop.test"] }]]);
  await expect(page.getByRole("list", { name: "Attachments" }).locator("img")).toHaveJSProperty("naturalWidth", 240);
  await expect(tray(tester)).toHaveCount(0);

  await tester.chat.locator(".prompt").hover();
  await tester.button("Retry").click();
  await expect.poll(() => model.seen.map(({ pictures }) => pictures.length)).toEqual([1, 1]);
  const { view } = await tester.api("shares/get", { conversation: tester.conversation });
  expect(JSON.stringify(view)).toMatch(/^(?!.*(five days|\/files\/)).*spec\.pdf/);
  await tester.api("conversations/delete", { conversation: tester.conversation });
  expect(readdirSync(`${server.data}/files`)).toEqual([]);
});

test("what cannot be attached is refused by name, and the draft is kept", async ({ tester, page }) => {
  await tester.message.fill("My draft");
  const refused = [
    [file("huge.png", Buffer.alloc(10 * 2 ** 20 + 1)), "huge.png is larger than 10 MB"],
    [file("bomb.png", png(30_000, 30_000, 1)), "bomb.png cannot be used: it has 30000 × 30000 pixels"],
    [file("bomb.docx", docx(" ".repeat(101 * 2 ** 20))), "bomb.docx cannot be used: it unpacks to more than 100 MB"],
    [file("program.png", "\x7fELF\x02\x01\0\0"), "program.png cannot be used: it is not a PNG"],
    [file("cut.pdf", "%PDF-1.4\nno more"), "cut.pdf cannot be used: the PDF has a password, is damaged"],
    [file("empty.txt", ""), "empty.txt cannot be used: it is empty"],
  ];
  const notes = Array.from({ length: 11 }, (_, number) => file(`note${number + 1}.md`, "A note"));
  await tester.attach(...refused.map(([one]) => one), ...notes);
  await expect(page.getByRole("alert")).toContainText([...refused.map(([, saying]) => saying), "note11.md was not attached: a message takes at most 10 files"]);
  await expect(tray(tester)).toHaveCount(10);
  await expect(tester.message).toHaveValue("My draft");
});

test("files can be dropped or pasted, and records are found by @", async ({ tester, model, page }) => {
  await tester.addTests("Kettle boils", "Lamp shines");
  const carrying = (name) => page.evaluateHandle((name) => {
    const data = new DataTransfer();
    data.items.add(new File([`Words of ${name}`], name));
    return data;
  }, name);
  await tester.chat.dispatchEvent("drop", { dataTransfer: await carrying("dropped.txt") });
  await tester.message.evaluate((box, clipboardData) => box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true })), await carrying("pasted.txt"));
  await tester.message.pressSequentially("Explain @lamp");
  await expect(page.getByRole("option").first()).toHaveText("Lamp shinesTest case");
  await tester.message.press("Enter");
  await expect(tester.message).toHaveValue('Explain "Lamp shines" ');
  await expect(tray(tester)).toHaveText(["dropped.txt", "pasted.txt", "Lamp shines"]);
  await tester.button("Remove dropped.txt").click();
  await tester.message.press("Enter");
  await expect(tester.text("Done.")).toBeVisible();
  expect(model.heard).toMatch(/^(?!.*dropped).*Words of pasted.txt.*Test case 2.*Products/);
});
