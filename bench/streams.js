// 500 conversations that stream at once on one server: what it adds to each piece of text, and its memory.

import { readFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";

import { ScriptedModel } from "../end2end/support/model.js";
import { Server } from "../end2end/support/server.js";
import startServices from "../end2end/support/services.js";
import { Client } from "../end2end/support/team.js";

const [CONVERSATIONS, PIECES, INTERVAL_MS] = [500, 200, 100];

/** @param {Server} server @param {string} field */
const megabytes = (server, field) => (Number(readFileSync(`/proc/${server.running.child.pid}/status`, "utf8").match(`${field}:\\s+(\\d+)`)?.[1]) / 1024).toFixed(0);

/** Each piece is its number and the time at which it was sent. None begins until all can. @param {Promise<unknown>} go */
async function* pieces(go) {
  await go;
  await pause(Math.random() * INTERVAL_MS);
  for (let number = 0; number < PIECES; number++) {
    yield `${number}:${performance.now().toFixed(1)} `;
    await pause(INTERVAL_MS);
  }
}

/** Follows a conversation as a tab does. Gives its text once it has ended. @param {Client} client @param {number[]} delays */
async function watch(client, delays) {
  let [text, finish] = ["", (/** @type {string} */ whole) => void whole];
  const ended = new Promise((resolve) => (finish = resolve));
  const socket = await client.socket(({ entries: news }) => {
    if (!news) return;
    const fresh = news.entries.map(({ event }) => event.text ?? "").join("") + news.ahead;
    for (const [, sent] of fresh.matchAll(/:(\S+) /g)) delays.push(performance.now() - Number(sent));
    text = (news.from_start ? "" : text) + fresh;
    if (news.entries.some(({ event }) => event.ended)) finish(text);
  });
  const conversation = await client.say("Tell me a long story about anything", null, "ask");
  socket.tell({ watch: { conversation, after: 0 } });
  return { client, conversation, socket, ended };
}

/** @param {boolean} isOnPostgres */
async function measure(isOnPostgres) {
  const model = await new ScriptedModel().start();
  const server = await new Server(model.env, [], isOnPostgres).start();
  try {
    const [owner, clients, delays, tabs] = [await Client.owner(server), [], [], []];
    for (let number = 0; number < CONVERSATIONS; number++) clients.push(await owner.invite("tester", `user${number}`));
    let begin = () => {};
    const go = new Promise((resolve) => (begin = () => resolve(null)));
    model.will(...clients.map(() => ({ pieces: pieces(go) })));
    for (const client of clients) tabs.push(await watch(client, delays));
    while (model.requests.length < CONVERSATIONS) await pause(50);
    begin();
    let whole = 0;
    const numbers = Array.from({ length: PIECES }, (_, number) => `${number} `).join("");
    for (const [index, text] of (await Promise.all(tabs.map(({ ended }) => ended))).entries()) {
      const { client, conversation, socket } = tabs[index];
      const stored = (await client.settled(conversation)).map(({ event }) => event.text ?? "").join("");
      whole += Number(stored === text && text.replace(/:\S+/g, "") === numbers);
      socket.close();
    }
    const share = (/** @type {number} */ part) => delays.sort((one, other) => one - other)[Math.floor(delays.length * part)].toFixed(1);
    console.log(`| ${isOnPostgres ? "PostgreSQL" : "SQLite"} | ${whole} of ${CONVERSATIONS} | ${share(0.5)} | ${share(0.95)} | ${share(0.99)} | ${megabytes(server, "VmHWM")} |`);
  } finally {
    await server.discard();
    model.stop();
  }
}

const stopServices = await startServices();
try {
  console.log("| Database | Whole, shown and stored | Median, ms | 95th percentile | 99th | Peak MB |\n|---|---|---|---|---|---|");
  for (const isOnPostgres of process.env.POSTGRES_BIN ? [false, true] : [false]) await measure(isOnPostgres);
} finally {
  await stopServices();
}
