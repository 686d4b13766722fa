// Every screen, empty and full. With SHOTS=DIR, each is also saved there as a picture.

import { AxeBuilder } from "@axe-core/playwright";

import { expect, test } from "../support/fixtures.js";
import { furnish } from "../support/furnished.js";
import { Client } from "../support/team.js";

const KINDS = ["suite", "test_data", "file", "keyword", "requirement", "milestone", "schedule", "workflow", "defect", "app", "dynamic_app", "tunnel"];
const LISTS = ["/", "/tests", "/objects", "/runs", "/bugs", "/dashboard", "/audit", "/docs", "/docs/steps", ...KINDS.map((kind) => `/records/${kind}`)];
const SETTINGS = ["", "/mcp", "/prompts", "/team", "/account"].map((page) => `/settings${page}`);
const MISSING = ["/tests/99", "/chat/99", "/nowhere", "/join#x", "/s/x"];

test.use({ hasModel: false });

for (const [colorScheme, width] of [["light", 1440], ["dark", 390], ["dark", 1440], ["light", 390]].slice(0, process.env.SHOTS ? 4 : 2)) {
  test(`axe finds nothing serious, and nothing overflows: ${colorScheme}, ${width} px`, async ({ tester, page, server }) => {
    test.setTimeout(240_000);
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.setViewportSize({ width, height: 900 });
    const [faults, owner] = [[], await Client.owner(server)];
    const look = async (state, addresses) => {
      for (const address of addresses) {
        await tester.open(address);
        await page.locator(":is(main, .empty) :is(h1, h2, .error)").first().waitFor();
        await expect(page.locator(".loading")).toHaveCount(0);
        if (process.env.SHOTS) await page.screenshot({ path: `${process.env.SHOTS}/${colorScheme}-${width}-${state}${address.replace(/\W/g, "-")}.png` });
        const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
        const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
        faults.push(...serious.map(({ id, nodes }) => `${state} ${address}: ${id} at ${nodes[0].target}`));
        if (await page.evaluate(() => document.documentElement.scrollWidth > innerWidth)) faults.push(`${state} ${address}: it overflows`);
      }
    };
    await look("empty", [...LISTS.slice(0, 10), ...MISSING]);
    await furnish(owner);
    const records = await Promise.all(KINDS.map(async (kind) => (await owner.api("records/names", { kind })).slice(0, 1).map(([id]) => `/records/${kind}/${id}`)));
    await look("full", [...LISTS.slice(1), ...SETTINGS, ...records.flat(), "/tests/1", "/runs/1", "/results/2", "/bugs/1", "/chat/1", "/chat/2", "/chat/4"]);
    await owner.api("account/sign-out", { everywhere: true });
    await look("signed-out", ["/"]);
    expect(faults).toEqual([]);
  });
}

test("the main job works by keyboard alone", async ({ server, page }) => {
  const tabTo = async (target) => {
    await target.waitFor();
    for (let presses = 0; !(await target.evaluate((own) => own === document.activeElement)); presses++) {
      expect(presses).toBeLessThan(120);
      await page.keyboard.press("Tab");
    }
    await page.keyboard.press("Enter");
  };
  await page.goto(server.link);
  await tabTo(page.getByRole("button", { name: "Try it on the demo shop" }));
  await expect(page.getByText("Passes on replay")).toBeVisible({ timeout: 30_000 });
  await tabTo(page.getByRole("button", { name: "Allow", exact: true }));
  await tabTo(page.getByRole("link", { name: "Tests", exact: true }));
  await tabTo(page.getByRole("main").getByRole("link", { name: /coupon/i }).first());
  await tabTo(page.getByRole("button", { name: "Run", exact: true }));
  await expect(page.locator(".facts .badge")).toHaveText("Passed", { timeout: 30_000 });
});
