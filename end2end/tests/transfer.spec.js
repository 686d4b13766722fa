import { execFile } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";

import { file, xlsx, zip } from "../support/files.js";
import { expect, test, verdict } from "../support/fixtures.js";
import { ENVIRONMENT, launch } from "../support/server.js";

const SECRET = { SIGNOFF_SECRET_PASSWORD: "open sesame" };
const signoff = (...args) => launch(args, SECRET).ended;
const run = (program, args, options) => promisify(execFile)(program, args, options).catch((failure) => failure);

function write(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), text);
  }
  return folder;
}

const PAGES = {
  "/": `<title>Shop</title><label>Name: <input id=name></label><input type=password id=word placeholder=Password><input type=hidden id=token value=t0k>
    <select aria-label=Size><option value=s>Small<option value=l>Large</select><iframe src=/inner></iframe>
    <table><tr><th>Total<td>$1,299.00</table><ul><li>Tea <button onclick="confirm('Sure?') && this.parentNode.remove()">Remove</button><li>Jam <button>Remove</button></ul>
    <button id=go onclick="setTimeout(say, 150, word.value == 'open sesame' ? 'Hello ' + document.querySelector('#name').value : 'Refused')">Go</button><button onclick="fetch('/broken'); say('Saved')">Save</button>`,
  "/tall": `<p style="height: 3000px"><script>onscroll = () => say('Scrolled')</script>`,
  "/inner": `<button id=go onclick="say('Framed')">Inside</button>`,
  "/broken": (_, response) => void (response.statusCode = 500),
};

function katalon(url) {
  const byId = (id, more = "") => `<WebElementEntity><webElementProperties><isSelected>true</isSelected><matchCondition>equals</matchCondition><name>id</name><value>${id}</value></webElementProperties>${more}</WebElementEntity>`;
  const byPath = (xpath) => `<WebElementEntity><selectorCollection><entry><key>XPATH</key><value>${xpath}</value></entry></selectorCollection><selectorMethod>XPATH</selectorMethod></WebElementEntity>`;
  const scripts = {
    "Log in": "WebUI.openBrowser(GlobalVariable.url)\nWebUI.setText(findTestObject('name'), who)\nWebUI.setEncryptedText(findTestObject('password'), 'aHVudGVyMi1jaXBoZXI=')\nWebUI.click(findTestObject('go'))",
    Greets: `WebUI.callTestCase(findTestCase('Log in'), [('who') : 'Bob'])\nWebUI.verifyTextPresent('Hello Bob', false)\nWebUI.verifyElementAttributeValue(findTestObject('token'), 'value', 't0k', 1)
      WebUI.verifyElementHasAttribute(findTestObject('go'), 'onclick', 1)\nWebUI.selectOptionByIndex(findTestObject('size'), 1)\nWebUI.verifyOptionSelectedByLabel(findTestObject('size'), 'Large', false, 1)
      WebUI.verifyEqual(WebUI.getNumberOfTotalOption(findTestObject('size')), 2)\nWebUI.click(findTestObject('inner'))\nWebUI.verifyTextPresent('Framed', false)\nWebUI.verifyElementText(findTestObject('go'), 'Go')`,
    "Wrong text": "WebUI.openBrowser(GlobalVariable.url)\nWebUI.verifyElementText(findTestObject('go'), 'G')",
    Unfinished: "WebUI.openBrowser(GlobalVariable.url)\nnew Robot().keyPress(10)",
  };
  return {
    "Shop.prj": "<Project/>",
    "Profiles/default.glbl": `<GlobalVariableEntities><defaultProfile>true</defaultProfile><GlobalVariableEntity><initValue>'${url}'</initValue><name>url</name></GlobalVariableEntity></GlobalVariableEntities>`,
    ...Object.fromEntries(Object.entries({ name: byId("name"), password: byId("word"), token: byId("token"), go: byId("go"), size: byPath("//select"), frame: byPath("//iframe"),
      inner: byId("go", "<webElementProperties><isSelected>true</isSelected><name>ref_element</name><value>frame</value></webElementProperties>") }).map(([id, xml]) => [`Object Repository/${id}.rs`, xml])),
    ...Object.fromEntries(Object.entries(scripts).flatMap(([name, code]) => [
      [`Test Cases/${name}.tc`, `<TestCaseEntity>${name === "Log in" ? "<variable><defaultValue>'Ada'</defaultValue><name>who</name></variable>" : ""}</TestCaseEntity>`],
      [`Scripts/${name}/Script1.groovy`, code],
    ])),
  };
}

const SUITE = {
  "keywords/greet.keyword": "# Greet {who}\nType {{who}} into Name\nType {{secret.PASSWORD}} into Password\nClick Go",
  "data/People.csv": "person\nAda\n\"O'Neil `${x}` \\\"",
  "tests/greets.steps": '---\ndata: People\nsuites: [Smoke]\n---\n# Greets\nOpen /\nGreet "{{person}} {{$randomInt}}"\nExpect "Hello {{person}} {{$randomInt}}"\nExpect no "Refused"\nExpect at least 2 Remove buttons\nOpen /tall\nScroll down\nExpect "Scrolled"',
  "tests/removes.steps": `# Removes\nOpen /\nRemember the Total value as total\nExpect {{total}} to equal 1300 - 1\nSelect "Large" from Size\nExpect Size to have the value "large"\nClick Remove in the Tea row
    Expect the dialog to say "Sure?"\nAccept the dialog\nExpect 1 Remove button\nIf "Tea" is visible, Expect "Never", otherwise Expect "Jam"\nRun the script\n\`\`\`js\nreturn document.title === 'Shop'\n\`\`\`\nAfterwards:\nReload`,
  "tests/cart.feature": 'Feature: Cart\nScenario Outline: Hello\nGiven Open /\nWhen Greet "<who>"\nThen Expect "Hello <who>"\nExamples:\n| who |\n| Eve (1) |',
  "tests/fails/part-of-a-word.steps": 'Open /\nGreet "Adam"\nExpect "Hello Ada"',
  "tests/fails/late.steps": 'Open /\nClick Go\nExpect no "Refused"',
  "tests/fails/server-error.steps": 'Open /\nClick Save\nExpect "Saved"',
  "tests/fails/wrong-row.steps": 'Open /\nExpect the Jam row to contain "Tea"',
};

test("a Katalon project runs after its import, and what was not translated never passes", async ({ site }, testInfo) => {
  site.pages = PAGES;
  const [project, out] = [write(testInfo.outputPath("katalon"), katalon(site.url)), testInfo.outputPath("out")];
  expect(await signoff("import", project, "--out", out)).toEqual({ code: 0, output: expect.stringMatching(/3 of 4 web scripts[^]*1 × new Robot\nSecrets to fill in: PASSWORD/) });
  expect((await signoff("run", out, "--timeout", "1")).output).toMatch(/needs attention[^]*2 passed, 2 failed/);
  expect((await signoff("run", out, "--grep", "Greets")).code).toBe(0);

  writeFileSync(`${out}/tests/unfinished.steps`, "# Unfinished\nOpen {{url}}\nPress Enter");
  expect((await signoff("import", project, "--out", out)).output).toContain(": 0.");
  const script = () => readFileSync(`${project}/Scripts/Unfinished/Script1.groovy`, "utf8");
  expect(await signoff("export", out, "--to", "katalon", "--out", project)).toEqual({ code: 1, output: expect.stringMatching(/-new Robot\(\)[^]*\+WebUI.sendKeys[^]*add --yes/) });
  expect(script()).toContain("Robot");
  expect((await signoff("export", out, "--to", "katalon", "--out", project, "--yes")).code).toBe(0);
  expect(script()).toContain("Keys.chord(Keys.ENTER)");
});

test("a bad archive is refused, and leaves nothing behind", async () => {
  const folder = write(test.info().outputPath("in"), { "escapes.zip": zip({ "a.prj": "", "../evil.tc": "" }), "deep.zip": zip({ [`${"a/".repeat(40)}a.prj`]: "" }), "empty.csv": "" });
  for (const [name, cause] of [["escapes.zip", "leads out of the folder"], ["deep.zip", "more than 32 deep"], ["empty.csv", "it is empty"]]) {
    expect(await signoff("import", `${folder}/${name}`, "--out", `${folder}/out`)).toEqual({ code: 2, output: expect.stringContaining(cause) });
  }
  expect(readdirSync(folder)).toHaveLength(3);
});

test("exported tests have the same verdicts under Playwright", async ({ site }, testInfo) => {
  test.slow();
  site.pages = PAGES;
  const [folder, out] = [write(testInfo.outputPath("suite"), SUITE), testInfo.outputPath("playwright")];
  expect((await signoff("run", folder, "--base-url", site.url, "--record", "--timeout", "1")).output).toContain("4 passed, 4 failed");
  write(folder, { "tests/fails/mail.steps": 'Open /\nOpen the link in the email to "a@example.com"' });
  expect(await signoff("export", folder, "--to", "playwright", "--out", out)).toEqual({ code: 1, output: expect.stringMatching(/"mail" cannot be exported: "Open the link.*no equivalent/) });
  expect(readFileSync(`${out}/support/flows.js`, "utf8")).toContain("page.getByRole('button', { name: words('Go') }).click()");

  // The outer run's own variables would make this one take itself for a worker.
  const env = { ...Object.fromEntries(Object.entries(ENVIRONMENT).filter(([name]) => !/^(PW|TEST_|PLAYWRIGHT_TEST)/.test(name))), ...SECRET, BASE_URL: site.url, BROWSER_PATH: process.env.SIGNOFF_BROWSER };
  const { stdout } = await run("npx", ["playwright", "test", "--reporter=json", "--workers=2"], { cwd: out, env });
  const specs = JSON.parse(stdout).suites.flatMap((suite) => suite.specs);
  expect(specs.map(({ file, ok }) => [file, ok])).toEqual(specs.map(({ file }) => [file, !file.startsWith("fails/")]));
  expect(specs).toHaveLength(9);
});

test("Groovy's own parser reads an exported Katalon project, and it imports again", async () => {
  test.skip(!process.env.GROOVY, "Groovy is not installed");
  test.slow();
  const [folder, out] = [write(test.info().outputPath("suite"), SUITE), test.info().outputPath("katalon")];
  expect((await signoff("export", folder, "--to", "katalon", "--out", out)).code).toBe(0);
  const check = `def n = 0; new File(args[0]).eachFileRecurse { if (it.name.endsWith('.groovy')) { def unit = new org.codehaus.groovy.control.CompilationUnit(); unit.addSource(it); unit.compile(3); n++ } }; print n`;
  const prefix = path.resolve(process.env.GROOVY, "../..");
  const env = existsSync(`${prefix}/lib/jvm`) ? { ...process.env, CONDA_PREFIX: prefix, JAVA_HOME: `${prefix}/lib/jvm` } : process.env;
  expect(await run(process.env.GROOVY, ["-e", check, out], { env })).toMatchObject({ stdout: "9" });
  expect(readFileSync(`${out}/Include/scripts/groovy/signoff/StepsOfCart.groovy`, "utf8")).toContain(String.raw`@Given('^Greet "Eve \\(1\\)"$')`);
  expect(readFileSync(`${out}/Test Suites/Smoke.ts`, "utf8")).toMatch(/Data Files\/People[^]*DATA_COLUMN/);
  expect((await signoff("import", out, "--out", `${out}-back`)).code).toBe(0);
  expect(readFileSync(`${out}-back/data/People.csv`, "utf8")).toContain("O'Neil `${x}` \\");
});

test("in the interface: a Katalon zip on a card, a translation by the assistant, and a diff to write back", async ({ tester, page, site, model }) => {
  site.pages = PAGES;
  const project = file("shop.zip", zip(Object.fromEntries(Object.entries(katalon(site.url)).map(([name, text]) => [`Shop/${name}`, text]))));
  const bringIn = async () => {
    await tester.goTo("Tests");
    await tester.button("Import").click();
    await page.locator("dialog input[type=file]").setInputFiles(project);
    await expect(tester.card).toContainText("3 of 4 web scripts");
    expect(await tester.titles()).toEqual([]);
    await tester.allow();
  };
  await bringIn();
  await tester.button("Undo").click();
  await expect.poll(() => tester.titles()).toEqual([]);
  await bringIn();

  await tester.open("/tests?sort=needs_attention");
  await page.getByRole("link", { name: "Unfinished" }).click();
  await expect(page.locator(".untranslated")).toContainText("new Robot().keyPress(10)");
  const id = Number(page.url().split("/").at(-1));
  model.will([["update_test_case", { id, steps: ["Open {{url}}", 'Press Enter in object="name"', 'Expect object="token" to be in the DOM'] }]], "Done.");
  await tester.button("Translate the rest").click();
  await tester.allow();
  expect(JSON.stringify(model.requests[0])).toContain("keyPress(10)");
  await tester.open(`/tests/${id}`);
  await expect(tester.button("Translate the rest")).toHaveCount(0);
  await tester.button("Run").click();
  await expect(verdict(tester)).toHaveText("Passed");

  await tester.goTo("Tests");
  await tester.button("Export").click();
  await page.locator("dialog input[type=file]").setInputFiles(project);
  await expect(page.getByLabel("Changes")).toContainText(/^--- Scripts\/Unfinished\/Script1.groovy[^]*-new Robot/);
  const [download] = await Promise.all([page.waitForEvent("download"), tester.button("Download the changed files").click()]);
  expect(readFileSync(await download.path(), "latin1")).not.toContain("Greets");
});

test("in the interface: a sheet's columns are shown and changed, and importing again updates", async ({ tester, page }) => {
  const bringIn = async (step) => {
    await tester.goTo("Tests");
    await tester.button("Import").click();
    await page.locator("dialog input[type=file]").setInputFiles(file("cases.xlsx", xlsx([["Release 4"], ["Test case", "Ablauf", "Expected"], ["Pays", step, "A receipt comes"]])));
    await expect(page.getByRole("combobox", { name: "Test case" })).toHaveValue("title");
    await page.getByRole("combobox", { name: "Ablauf" }).selectOption("steps");
    await tester.button("Continue").click();
  };
  await bringIn("Pay in cash");
  await tester.allow();
  await bringIn("Pay by card");
  await expect(tester.card.locator(".summary")).toHaveText("1 changed test case");
  await tester.allow();
  await tester.goTo("Tests");
  await tester.button("Export").click();
  const [download] = await Promise.all([page.waitForEvent("download"), tester.button("CSV").click()]);
  expect(readFileSync(await download.path(), "utf8")).toMatch(/Expected Result\n,,Pays,Medium,,,,Pay by card,A receipt comes\n$/);
});
