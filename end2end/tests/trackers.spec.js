import { expect, test } from "../support/fixtures.js";
import { isOnDisk } from "../support/server.js";
import { TOKEN } from "../support/tracker.js";

test.use({ hasModel: false });

async function failingResult(tester, site) {
  site.pages["/"] = "<h1>Total 9</h1>";
  await tester.act("create_test_case", { title: "A coupon lowers the total", priority: "critical", base_url: site.url, steps: ["Open /", 'Expect no "<b>{noformat}"', "Expect the status to be 201"] });
  const id = await tester.act("run_tests", {});
  await expect.poll(async () => (await tester.api("results/get", { id })).summary.verdict, { timeout: 15_000 }).toBe("failed");
  return id;
}

for (const kind of ["jira_cloud", "jira_data_center", "azure_dev_ops"]) {
  test(`${kind}: a defect is filed from a result with its steps and screenshot, and linked back`, async ({ tester, tracker, site, page, server }) => {
    await expect(tracker.connect(tester, kind, "a-wrong-token")).rejects.toThrow("refused the token");
    await tracker.connect(tester, kind);
    const result = await failingResult(tester, site);
    await tester.open(`/results/${result}`);
    await tester.button("Create defect").click();
    await expect(tester.card).toContainText("Steps to reproduce1. Open /");
    expect(tracker.writes).toEqual([]);
    tracker.mishaps.push(429);
    await tester.allow();
    await expect(tester.chat).toContainText(`Created ${tracker.keyOf(1)}.`);
    expect(tracker.writes).toEqual(["create", "attachment"]);
    const [{ title, description, files }] = tracker.tickets;
    expect(title).toBe("A coupon lowers the total fails at: Expect the status to be 201");
    expect(description).toContain({ jira_cloud: "<b>{noformat}", jira_data_center: "<b>{ noformat}", azure_dev_ops: "&lt;b&gt;" }[kind]);
    expect(files[0].includes(Buffer.of(0xff, 0xd8))).toBe(true);
    await expect(tester.button("Undo")).toHaveCount(0);
    await tester.open(`/results/${result}`);
    await page.getByRole("link", { name: tracker.keyOf(1), exact: true }).click();
    await expect(page.getByRole("table", { name: "Test cases" })).toContainText("A coupon lowers the total");
    expect(isOnDisk(server, TOKEN)).toBe(false);
  });

  test(`${kind}: requirements are fetched through every page, and a time-out or a refusal is named`, async ({ tester, tracker }) => {
    for (let number = 1; number <= 120; number++) tracker.add({ title: `Story ${number}`, description: "It must work", release: "1.0", sprint: "Sprint 7" });
    tracker.add({ title: "A bug", type: "Bug" });
    await tracker.connect(tester, kind);
    await tester.say("/import_requirements");
    await expect(tester.card).toContainText("120 requirements");
    await tester.allow();
    await expect.poll(async () => (await tester.api("dashboard", { days: 7 })).milestones.map(([, name, { uncovered }]) => [name, uncovered])).toEqual([["1.0", 120], ["Sprint 7", 120]]);
    for (const [command, mishaps, saying] of [
      ["/import_requirements", [], "nothing would change"],
      ["/search_tickets Story 117", [], `${tracker.keyOf(117)} Story 117`],
      [`/read_ticket ${tracker.keyOf(3)}`, [], "It must work"],
      ["/read_ticket ../../myself", [], "is not a ticket's key"],
      ["/search_tickets", [429, 429, 429], "is limiting requests"],
      ["/search_tickets", [401], "refused the token"],
      ["/search_tickets", ["silence"], "did not answer in time"],
    ]) {
      tracker.mishaps = mishaps;
      await tester.say(command);
      await expect(tester.chat.locator(".call").last()).toContainText(saying);
    }
    await tester.say(`/comment_on_ticket ${tracker.keyOf(3)} text=Covered now`);
    tracker.mishaps = ["silence"];
    await tester.allow();
    await expect(tester.chat).toContainText("its outcome is unknown");
    expect(tracker.writes).toEqual(["comment"]);
  });
}

test("a triage is previewed with nothing written, and its run puts exactly those changes on one card", async ({ tester, tracker, site, page }) => {
  for (const title of ["The coupon does not lower the total", "Logo is blurry", "Coupons do not lower totals"]) tracker.add({ title, type: "Bug" });
  await tester.open("/settings");
  for (const [label, value] of Object.entries({ "Tracker address": `${tracker.url}/`, "Project key": "SHOP", "Email address": "qa@example.test", "Access token": TOKEN })) await page.getByLabel(label).fill(value);
  await tester.button("Connect").click();
  await expect(tester.button("Disconnect")).toBeVisible();
  await failingResult(tester, site);
  await tester.open("/records/workflow");
  await tester.button("Preview").click();
  await expect(tester.chat).toContainText(/A run would propose 3 changes[^]*Link defect: SHOP-1 to "A coupon lowers[^]*SHOP-1 to priority Highest[^]*SHOP-3: This may be a duplicate of SHOP-1/);
  expect([tracker.writes, await tester.api("records/names", { kind: "defect" })]).toEqual([[], []]);
  tracker.add({ title: "The logo is blurry", type: "Bug" });
  await tester.say("/run_workflow triage the tracker's bugs");
  await expect(tester.card).toContainText("1 of 3");
  expect(tracker.writes).toEqual([]);
  await tester.allow();
  await expect.poll(() => tracker.writes).toEqual(["priority", "comment"]);
  await tester.say("/preview_workflow triage");
  await expect(tester.chat.locator(".call").last()).toContainText(/propose 1 change[^]*SHOP-4: This may be a duplicate of SHOP-2/);
});
