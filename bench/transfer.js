// How long imports and exports take, from the command line.

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

import { launch } from "../end2end/support/server.js";
import { median } from "./applications.js";

const folder = mkdtempSync(path.join(tmpdir(), "signoff-bench-"));
/** @param {number} length */
const range = (length) => Array.from({ length }, (_, index) => index);

/** @param {string} name @param {string} text */
function write(name, text) {
  mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
  writeFileSync(path.join(folder, name), text);
}

/** Each has 32 calls and three objects of its own. @param {number} cases */
function katalon(cases) {
  const top = `katalon-${cases}`;
  write(`${top}/a.prj`, "<Project/>");
  for (const index of range(cases)) {
    const object = (/** @type {number} */ nth) => `findTestObject('Page ${index % 40}/o${index}-${nth % 3}')`;
    const calls = range(10).map((nth) => `WebUI.setText(${object(nth)}, "v\${${nth} + 1}")\nWebUI.click(${object(nth + 1)})\nWebUI.verifyTextPresent('Saved ${nth}', false)`);
    write(`${top}/Test Cases/F${index % 40}/T${index}.tc`, "<TestCaseEntity><description>About</description></TestCaseEntity>");
    write(`${top}/Scripts/F${index % 40}/T${index}/Script1.groovy`, `WebUI.openBrowser('http://shop.test')\n${calls.join("\n")}\n${index ? "WebUI.callTestCase(findTestCase('F0/T0'), [:])" : ""}`);
    const property = "<isSelected>true</isSelected><matchCondition>equals</matchCondition><name>id</name>";
    for (const nth of range(3)) write(`${top}/Object Repository/Page ${index % 40}/o${index}-${nth}.rs`, `<WebElementEntity><webElementProperties>${property}<value>e${index}-${nth}</value></webElementProperties></WebElementEntity>`);
  }
  return top;
}

/** @param {number} rows @param {number} rowsToACase */
function sheet(rows, rowsToACase) {
  const row = (/** @type {number} */ index) => (index % rowsToACase ? `,,,Click the Save ${index} button,The form closes` : `C${index},Case ${index},Part ${index % 97},Open /page/${index},`);
  write(`${rows}-${rowsToACase}.csv`, `ID,Title,Section,Step,Expected Result\n${range(rows).map(row).join("\n")}`);
  return `${rows}-${rowsToACase}.csv`;
}

let runs = 0;
/** Gives the folder of its last round. @param {string} what @param {string} verb @param {string} source @param {string[]} more */
async function timed(what, verb, source, ...more) {
  const times = [];
  for (const round of range(3)) {
    const started = performance.now();
    const { code, output } = await launch([verb, path.join(folder, source), ...more, "--out", path.join(folder, `out-${++runs}`)]).ended;
    if (code !== 0) throw new Error(output);
    times[round] = (performance.now() - started) / 1000;
  }
  console.log(`| ${what} | ${median(times).toFixed(2)} |`);
  return `out-${runs}`;
}

try {
  console.log("| What | Median of 3, s |\n|---|---|");
  for (const cases of [1000, 10_000]) {
    const imported = await timed(`Import ${cases} Katalon test cases`, "import", katalon(cases));
    for (const format of ["playwright", "katalon"]) await timed(`Export those to ${format}`, "export", imported, "--to", format);
  }
  const imported = await timed("Import 50,000 rows of CSV, five to a test case", "import", sheet(50_000, 5));
  await timed("Import those from XLSX", "import", `${await timed("Export those to XLSX", "export", imported, "--to", "xlsx")}/test-cases.xlsx`);
  await timed("Import 50,000 rows of CSV, each a test case", "import", sheet(50_000, 1));
} finally {
  rmSync(folder, { recursive: true });
}
