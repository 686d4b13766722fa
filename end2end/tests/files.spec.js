import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";

import { file } from "../support/files.js";
import { expect, test } from "../support/fixtures.js";
import { pull } from "../support/release.js";
import { launch } from "../support/server.js";
import { Client } from "../support/team.js";

test.use({ hasModel: false });

test("a project's file is uploaded whole in the chat, in a run and from a pulled folder, and nothing else can be", async ({ tester, page, server, site }, testInfo) => {
  const [photo, owner] = [randomBytes(3 << 20), await Client.owner(server)];
  site.pages["/"] = '<form action=/sent method=post enctype=multipart/form-data><label>Picture <input type=file name=p></label><button>Send</button></form>';
  site.pages["/sent"] = async (request) => {
    const body = Buffer.concat(await request.toArray());
    return body.includes(photo) && body.includes('filename="My photo.jpg"') ? "Arrived whole" : "Damaged";
  };
  await tester.open("/records/file");
  await page.locator("input[type=file]").setInputFiles(file("My photo.jpg", photo));
  await page.getByRole("link", { name: "My photo.jpg" }).click();
  const [download] = await Promise.all([page.waitForEvent("download"), tester.button("Download").click()]);
  expect(readFileSync(await download.path()).equals(photo)).toBe(true);
  expect(JSON.stringify(await owner.api("audit", { filter: { text: "", tool: "", decision: "" } })).length).toBeLessThan(2000);

  const steps = [`Open ${site.url}`, 'Upload "My photo.jpg" to Picture', "Click Send", 'Expect "Arrived whole"'];
  expect(await owner.allow(await owner.say(steps.join("\n")))).toContain("Saved");
  await pull(owner, testInfo.outputPath("pulled"));
  expect(await launch(["run", testInfo.outputPath("pulled")]).ended).toMatchObject({ code: 0 });
  expect((await launch(["export", testInfo.outputPath("pulled"), "--to", "playwright", "--out", testInfo.outputPath("out")]).ended).code).toBe(0);
  expect(readFileSync(testInfo.outputPath("out/files/My photo.jpg")).equals(photo)).toBe(true);
  expect(await owner.outcomeOf(steps)).toBe("passed");

  expect(await owner.outcomeOf([steps[0], `Upload "${server.data}/key" to Picture`])).toContain("the project has no file");
  await expect(owner.act("create_file", { name: "../a.txt", text: "x" })).rejects.toThrow("A file's name cannot");
});
