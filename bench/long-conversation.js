// How fast a conversation of 2,000 messages opens, and whether streaming into it holds up the page.

import { setTimeout as pause } from "node:timers/promises";

import { chromium } from "../end2end/node_modules/@playwright/test/index.mjs";
import { ScriptedModel } from "../end2end/support/model.js";
import { Server } from "../end2end/support/server.js";
import { Tester } from "../end2end/support/tester.js";

const TURNS = 1000;
const OPENINGS = 9;
const ANSWER = 'The **checkout** test covers this.\n\n- It opens the cart\n- It checks the `Total`\n\n```\nOpen /cart\nExpect "Total"\n```\n\n';

/** @param {number[]} times */
const summary = (times) => `median ${times.toSorted((a, b) => a - b)[times.length >> 1].toFixed(0)} ms, worst ${Math.max(...times).toFixed(0)} ms`;

/** @param {Tester} tester @param {ScriptedModel} model @returns {Promise<number>} */
async function fill(tester, model) {
  let conversation = null;
  for (let turn = 1; turn <= TURNS; turn++) {
    model.requests.length = 0;
    model.will({ pieces: [ANSWER, `Answer ${turn}.`] });
    const prompt = { conversation, text: `What about case ${turn}?`, mode: "ask", browser: "", replacing: null };
    // A prompt is refused until the turn before it has ended.
    const send = () => tester.api("conversations/send", prompt).catch((error) => (/still working/.test(error.message) ? null : Promise.reject(error)));
    while (!(conversation = await send())) await pause(2);
  }
  return conversation;
}

/** Runs in the page: resolves, with the page's clock, at the first frame that shows `text`. @param {string} text */
function whenShown(text) {
  return new Promise((resolve) => {
    const look = () => (document.querySelector(".rows")?.textContent.includes(text) ? setTimeout(() => resolve(performance.now())) : requestAnimationFrame(look));
    look();
  });
}

const model = await new ScriptedModel().start();
const server = await new Server(model.env).start();
const browser = await chromium.launch({ executablePath: process.env.SIGNOFF_BROWSER });
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const tester = await new Tester(page, server).signIn("Ask");
  const conversation = await fill(tester, model);
  const last = `Answer ${TURNS}.`;
  await pause(500);

  const [fromTheList, byAddress] = [[], []];
  for (let round = 0; round < OPENINGS; round++) {
    // After a restart the conversation comes from the database, not from the server's memory.
    await page.goto(server.origin);
    await server.crashAndRestart();
    await page.reload();
    const link = page.getByRole("link", { name: "What about case 1?" });
    const clicked = await link.evaluate((element) => [performance.now(), element.click()][0]);
    fromTheList.push((await page.evaluate(whenShown, last)) - clicked);
    await page.goto(`${server.origin}/chat/${conversation}`, { waitUntil: "commit" });
    byAddress.push(await page.evaluate(whenShown, last));
  }
  console.log(`Opening ${2 * TURNS} messages from the list, on a server that has just started: ${summary(fromTheList)}`);
  console.log(`Opening them by address, with the page's own load: ${summary(byAddress)}`);

  await page.evaluate(() => {
    window.longTasks = [];
    new PerformanceObserver((list) => window.longTasks.push(...list.getEntries().map(({ duration }) => duration))).observe({ type: "longtask" });
  });
  const words = `${ANSWER.repeat(170)}The end.`.split(/(?<= )/);
  model.will({ pieces: (async function* () { for (const word of words) yield await pause(1, word); })() });
  await tester.api("conversations/send", { conversation, text: "And at length?", mode: "ask", browser: "", replacing: null });
  await page.evaluate(whenShown, "The end.");
  console.log(`Streaming ${(words.join("").length / 1000).toFixed(0)} KB in ${words.length} pieces: main-thread tasks over 50 ms:`, await page.evaluate(() => window.longTasks));
} finally {
  await browser.close();
  await server.discard();
  model.stop();
}
