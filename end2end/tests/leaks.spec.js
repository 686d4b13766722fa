import { readFileSync, readdirSync, writeFileSync } from "node:fs";

import { expect, test } from "../support/fixtures.js";
import { isOnDisk, launch } from "../support/server.js";

const SECRET = "pl@nted key/77+x";
const OTHER_SECRET = "qm@ouec lfz/88+y";
const SPELLINGS = [SECRET, encodeURIComponent(SECRET), new URLSearchParams({ a: SECRET }).toString().slice(2), btoa(SECRET).replace(/=+$/, "")];
const leaksIn = (text) => SPELLINGS.filter((spelling) => text.includes(spelling));

/** It repeats what is typed wherever a page can. */
const TELLTALE = `<body style="font-family:monospace"><input aria-label=Key id=k style="font-family:monospace;caret-color:transparent"><p id=p></p>
  <button onclick="this.title = document.title = p.textContent = k.value; console.error(k.value, btoa(k.value)); fetch('/log?' + new URLSearchParams({ k: k.value }));
  history.pushState(0, '', '?k=' + encodeURIComponent(k.value)); alert(k.value); setTimeout(() => { throw new Error(k.value) })">Send</button>`;
const STEPS = ["Type {{secret.PLANTED}} into Key", "Click Send", "Remember Key as copy", "Hover over Send"];

test("a planted secret is in no report, log, repository or screenshot of the command line", async ({ site }, testInfo) => {
  site.pages["/"] = TELLTALE;
  const folder = testInfo.outputPath();
  writeFileSync(`${folder}/passes.steps`, ["Open /", ...STEPS].join("\n"));
  writeFileSync(`${folder}/fails.steps`, ["Open /", ...STEPS, 'Expect the URL to contain "nothing"'].join("\n"));
  const run = async (secret) => {
    const options = ["--base-url", site.url, "--timeout", "1", "--record", "--verbose", "--html", `${folder}/report.html`, "--junit", `${folder}/report.xml`];
    const { code, output } = await launch(["run", folder, ...options], { SIGNOFF_SECRET_PLANTED: secret, SIGNOFF_LOG: "signoff=trace" }).ended;
    expect(code).toBe(1);
    return [output, ...readdirSync(folder).map((name) => readFileSync(`${folder}/${name}`, "utf8"))].join("\n");
  };
  const written = await run(SECRET);
  expect(written).toContain("Console: {{secret.PLANTED}}");
  expect(leaksIn(written)).toEqual([]);
  // If two secrets give the same picture, it shows neither.
  const lastPicture = (text) => text.match(/data:image\/jpeg[^"]+/g).at(-1);
  expect(lastPicture(await run(OTHER_SECRET))).toBe(lastPicture(written));
});

test("a planted secret is in no event, model request, result, share or export", async ({ tester, model, site, server, page }) => {
  site.pages["/"] = TELLTALE;
  const heard = [];
  page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => heard.push(payload)));
  await page.reload();
  await tester.api("secrets/save", { name: "PLANTED", value: SECRET, origins: [site.url] });
  model.will([["browser_steps", { steps: [`Open ${site.url}`, ...STEPS].join("\n") }], ["browser_look", {}]]);
  model.will([["create_test_case", { title: "Tells", steps: ["Open /", ...STEPS, "Expect the status to be 500"] }]], [["run_tests", {}]]);
  await tester.say(`Try the key on ${site.url} please`);
  await tester.button("Allow").click();
  await expect(tester.card).toContainText("Run tests");
  await tester.button("Allow").click();
  await expect(tester.chat).toContainText("Run 1: 1 failed");
  const { conversation } = tester;
  const exports = [["results/get", { id: 1 }], ["tests/get", { id: 1 }], ["shares/get", { conversation }], ["audit/csv", { filter: { text: "", tool: "", decision: "" } }]];
  const everything = JSON.stringify([heard, model.requests, server.running.output, await Promise.all(exports.map((request) => tester.api(...request)))]);
  expect(everything).toContain("/log?k={{secret.PLANTED}}");
  expect(leaksIn(everything)).toEqual([]);
  expect(SPELLINGS.filter((spelling) => isOnDisk(server, spelling))).toEqual([]);
});
