import { cpSync, readFileSync, readdirSync } from "node:fs";
import path from "node:path";

import { zip } from "../support/files.js";
import { expect, test } from "../support/fixtures.js";
import { RELEASES, contentsOf, pull } from "../support/release.js";
import { Server, launch } from "../support/server.js";
import { Client } from "../support/team.js";
import { Tester } from "../support/tester.js";

const filesOf = (folder) =>
  Object.fromEntries(readdirSync(folder, { recursive: true }).filter((name) => /^[^.].*\.\w+$/.test(name)).map((name) => [name, readFileSync(path.join(folder, name), "utf8")]));

test.use({ hasModel: false });

for (const version of readdirSync(RELEASES)) {
  const [kept, stored] = [(name) => path.join(RELEASES, version, name), (name) => JSON.parse(readFileSync(kept(`${name}.json`), "utf8"))];

  test(`the database and the local storage of ${version} open whole`, async ({ page }) => {
    const server = new Server();
    cpSync(kept("data"), server.data, { recursive: true });
    try {
      const owner = await Client.owner(await server.start());
      expect(await contentsOf(owner)).toMatchObject(stored("contents"));
      expect((await fetch(server.origin + (await owner.api("results/get", { id: 1 })).evidence.steps[0].screenshot)).status).toBe(200);
      expect(await launch(["doctor", "--data", server.data]).ended).toMatchObject({ code: 0, output: expect.stringContaining("the key fits") });
      expect(await owner.allow(4), "a card that was waiting").toContain("Waiting");

      const tester = await new Tester(page, server).signIn();
      await page.evaluate((entries) => Object.assign(localStorage, entries), stored("storage"));
      await page.reload();
      await tester.button("Manage approved tools").click();
      await expect(page.locator(".approved")).toContainText("Create suite");
    } finally {
      await server.discard();
    }
  });

  test(`the project folder of ${version} opens whole, and runs`, async ({ server }, testInfo) => {
    const [owner, files] = [await Client.owner(server), filesOf(kept("folder"))];
    await owner.allow(Number((await owner.api("project/import", { zip: zip(files).toString("base64") })).match(/\d+/)[0]));
    await pull(owner, testInfo.outputPath("again"));
    expect(filesOf(testInfo.outputPath("again"))).toEqual(files);
    const { output } = await launch(["run", kept("folder"), "--base-url", (await owner.api("overview")).demo_url, "--timeout", "2"]).ended;
    expect(output).toContain("2 passed, 1 failed");
  });
}
