import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";

import { expect, test } from "../support/fixtures.js";
import { launch } from "../support/server.js";

test("signoff run: exit codes and the JUnit report", async ({ tester }, testInfo) => {
  const folder = testInfo.outputPath("suite");
  mkdirSync(folder);
  writeFileSync(`${folder}/a.steps`, '# Passes <always>\nOpen /\nExpect "Kettle"');
  const run = (...more) => launch(["run", folder, "--junit", `${folder}/out/report.xml`, "--timeout", "1", "--workers", "2", ...more]).ended;
  const shop = ["--base-url", await tester.demoUrl()];
  expect((await run(...shop)).code).toBe(0);

  writeFileSync(`${folder}/b.steps`, '# Fails\nOpen /\n\nExpect "Teapot"');
  writeFileSync(`${folder}/c.steps`, "# Unreadable\nOpen /\nAdmire the page");
  expect(await run(...shop)).toEqual({ code: 1, output: expect.stringContaining("1 passed, 2 failed") });
  const report = readFileSync(`${folder}/out/report.xml`, "utf8");
  expect(report).toContain('<testcase name="Passes &lt;always&gt;"');
  expect(report).toContain(`<failure message="${folder}/b.steps:4: &quot;Teapot&quot; is not on the page`);
  expect(report).toContain(`<failure message="${folder}/c.steps:3: this is not a step`);

  expect((await run()).output).toContain("there is no base URL");
  expect((await launch(["run", `${folder}/missing`]).ended).code).toBe(2);
  expect(await launch(["run", folder], { SIGNOFF_BROWSER: "false" }).ended).toEqual({ code: 2, output: expect.stringContaining("did not start") });
});

test("signoff run: filters, shards, variables, retries and the HTML report", async ({ page, site }, testInfo) => {
  let visits = 0;
  site.pages = { "/": "Hello Ada", "/moody": () => (visits++ ? "Hello Ada" : "Busy") };
  const folder = testInfo.outputPath();
  writeFileSync(`${folder}/a.steps`, "---\nareas: [Smoke]\n---\n# Greets <b>by name</b>\nOpen /\nExpect {{name}}");
  writeFileSync(`${folder}/b.steps`, '# Moody\nOpen /moody\nExpect "Hello"');
  const run = (...more) => launch(["run", folder, "--base-url", site.url, "--timeout", "1", "--var", "name=Ada", ...more]).ended;
  for (const filter of [["--tag", "smoke"], ["--grep", "GREETS"], ["--shard", "1/2"]]) {
    expect(await run(...filter)).toEqual({ code: 0, output: expect.stringMatching(/Greets.*\n\n1 passed, 0 failed in/) });
  }
  expect(await run("--grep", "nothing")).toEqual({ code: 2, output: expect.stringContaining("no test matches") });

  const retried = await run("--retries", "1", "--html", `${folder}/report.html`, "--junit", `${folder}/report.xml`);
  expect(retried).toEqual({ code: 0, output: expect.stringContaining("1 passed, 0 failed, 1 flaky") });
  expect(readFileSync(`${folder}/report.xml`, "utf8")).toContain(`<flakyFailure message="${folder}/b.steps:3:`);
  await page.goto(`file://${folder}/report.html`);
  await expect(page.locator(".test > summary")).toHaveText([/^flakyMoody/, /^passedGreets <b>by name<\/b>/]);
  await expect(page.locator("img").last()).toHaveJSProperty("naturalWidth", 1280);
});

test("signoff run: --record, healing, marks and --strict", async ({ site }, testInfo) => {
  const folder = testInfo.outputPath();
  mkdirSync(`${folder}/smoke`);
  writeFileSync(`${folder}/smoke/save.steps`, '# Saves\nOpen /\nClick Save\nExpect "Saved"');
  const run = (...more) => launch(["run", folder, "--base-url", site.url, "--timeout", "1", "--junit", `${folder}/report.xml`, ...more]).ended;
  const [repository, report] = ["objects.signoff.yaml", "report.xml"].map((name) => () => readFileSync(`${folder}/${name}`, "utf8"));
  site.pages["/"] = `<button id=save onclick="say('Saved')">Save</button>`;
  expect((await run("--record")).code).toBe(0);
  const recorded = repository();

  site.pages["/"] = `<button id=save onclick="say('Saved')">Keep</button>`;
  expect(await run()).toEqual({ code: 0, output: expect.stringMatching(/Name +Save +Keep[^]*0 passed, 0 failed, 1 healed/) });
  expect((await run("--strict")).code).toBe(1);
  expect(report()).toContain(`<failure message="${folder}/smoke/save.steps:3: Healed`);
  expect(repository()).toBe(recorded);
  await run("--record");
  expect((await launch(["run", `${folder}/smoke/save.steps`, "--base-url", site.url, "--strict"]).ended).code).toBe(0);

  writeFileSync(`${folder}/bug.steps`, '---\nknown_bug: SHOP-12\n---\nOpen /\nExpect "Fixed"');
  writeFileSync(`${folder}/moody.steps`, '---\nquarantined: true\n---\nOpen /\nExpect "Calm"');
  expect(await run()).toEqual({ code: 0, output: expect.stringContaining("1 passed, 0 failed, 1 known bug, 1 quarantined") });
  expect(report()).toContain(`<skipped message="known bug: ${folder}/bug.steps:5:`);
  expect((await run("--strict")).code).toBe(1);
  expect((await run("--strict", "--suite", "Smoke")).code).toBe(0);

  writeFileSync(`${folder}/objects.signoff.yaml`, "<<<<<<< HEAD");
  expect(await run("--record")).toEqual({ code: 1, output: expect.stringContaining("objects.signoff.yaml cannot be read") });
  expect(repository()).toBe("<<<<<<< HEAD");
});

test("signoff run: missing secrets and environments are named before anything is opened", async ({ site }, testInfo) => {
  const folder = testInfo.outputPath();
  writeFileSync(`${folder}/a.steps`, '# Buys\nOpen /\nRun the test "Logs in"\nType {{secret.CARD}} into Card');
  writeFileSync(`${folder}/b.steps`, "# Logs in\nOpen /\nType {{totp.OTP}} into Code");
  const run = (...more) => launch(["run", `${folder}/a.steps`, "--base-url", site.url, ...more]).ended;
  expect(await run()).toEqual({ code: 1, output: expect.stringMatching(/^signoff: the secrets CARD, OTP are not set/) });
  expect(await run("--env", "qa")).toEqual({ code: 2, output: expect.stringContaining("there is no environments/qa.yaml") });
  expect(site.requests).toEqual([]);
});

test("signoff doctor tries each part, says what to do about one that fails, and makes nothing", async ({ server, model }, testInfo) => {
  model.will("Ready");
  expect(await launch(["doctor", "--data", server.data], model.env).ended).toEqual({ code: 0, output: expect.stringMatching(/✓ Browser: .*Chrom.*\n✓ Model: .*\n✓ Database: SQLite/) });
  expect(model.requests).toHaveLength(1);
  const nowhere = testInfo.outputPath("nowhere");
  expect(await launch(["doctor", "--data", nowhere], { SIGNOFF_BROWSER: "", PATH: nowhere }).ended).toEqual({ code: 1, output: expect.stringMatching(/✗ Browser: .*signoff install-browser/) });
  expect(existsSync(nowhere)).toBe(false);
});

test("docs/reference.md is what signoff reference writes", async () => {
  expect((await launch(["reference"]).ended).output).toBe(readFileSync(new URL("../../docs/reference.md", import.meta.url), "utf8"));
});
