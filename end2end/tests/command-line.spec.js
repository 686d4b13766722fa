import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";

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

test("signoff run: filters, shards, variables, retries and the HTML report", async ({ page }, testInfo) => {
  let visits = 0;
  const site = createServer((request, response) => response.setHeader("content-type", "text/html").end(request.url === "/moody" && visits++ === 0 ? "Busy" : "Hello Ada"));
  await once(site.listen(0, "127.0.0.1"), "listening");
  const folder = testInfo.outputPath();
  writeFileSync(`${folder}/a.steps`, "---\nareas: [Smoke]\n---\n# Greets <b>by name</b>\nOpen /\nExpect {{name}}");
  writeFileSync(`${folder}/b.steps`, '# Moody\nOpen /moody\nExpect "Hello"');
  const run = (...more) => launch(["run", folder, "--base-url", `http://127.0.0.1:${site.address().port}`, "--timeout", "1", "--var", "name=Ada", ...more]).ended;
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
  site.close();
});
