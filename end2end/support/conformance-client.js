// What the MCP conformance suite runs as its client: a real Signoff, driven through its API as the interface drives it.
import { once } from "node:events";
import { setTimeout as pause } from "node:timers/promises";

import { Server } from "./server.js";

const context = JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? "{}");
const server = await new Server().start();
const post = (path, body, headers) => fetch(`${server.origin}/api/${path}`, { method: "POST", headers: { "content-type": "application/json", ...headers }, body: JSON.stringify(body) });
const signedIn = await post("sign-in", { key: server.link.split("#")[1] });
const [cookie, token] = [signedIn.headers.get("set-cookie").split(";")[0], (await signedIn.json()).join("@")];

async function api(path, body = {}) {
  const response = await post(path, body, { cookie, authorization: `Bearer ${token}` });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

let signIns = 0;

/** Signs in as often as a patient person would. Returns whether that was needed. */
async function connect() {
  const before = signIns;
  for (;;) {
    const [{ state }] = await api("servers");
    if (state === "connected") return signIns > before;
    if (state.failed || (state === "needs_sign_in" && signIns++ === 3)) throw new Error(JSON.stringify(state));
    if (state === "needs_sign_in") {
      const consent = await fetch(await api("servers/sign-in", { name: "s" }), { redirect: "manual" });
      await api("servers/signed-in", { address: consent.headers.get("location") });
    }
    await pause(30);
  }
}

/** Allows the card, and answers each question with its defaults. */
async function call(name, input) {
  const conversation = await api("conversations/send", { text: `/${name} ${JSON.stringify(input)}`, mode: "agent", browser: "" });
  const socket = new WebSocket(`${server.origin.replace("http", "ws")}/api/socket`, { headers: { cookie } });
  await once(socket, "open");
  for (const message of [{ hello: { token, browser: "" } }, { watch: { conversation, after: 0 } }]) socket.send(JSON.stringify(message));
  socket.onmessage = async ({ data }) => {
    for (const { seq, event } of JSON.parse(data).entries?.entries ?? []) {
      if (event.finished) console.error(name, event.finished.outcome.summary);
      if (event.held) await api("conversations/decide", { conversation, card: seq, choices: [{ call: event.held.calls[0], decision: "allowed", edits: {} }] });
      if (event.asked) await api("conversations/reply", { conversation, question: seq, reply: { form: event.asked.form.fields.map((field) => field.default || (field.parameter.kind === "boolean" ? "yes" : "test")) } });
      if (event.ended) socket.close();
    }
  };
  await once(socket, "close");
}

try {
  await api("servers/add", { name: "s", address: { url: process.argv.at(-1), client_id: context.client_id, client_secret: context.client_secret } });
  await connect();
  const example = ({ name, kind }) => [name, { integer: 1, number: 1, boolean: true }[kind] ?? "test"];
  const tools = (await api("overview")).tools.filter(({ name }) => name.startsWith("s__"));
  const given = context.toolCalls?.map((one) => [`s__${one.name}`, one.arguments ?? {}]);
  for (const [name, input] of given ?? tools.map(({ name, parameters }) => [name, Object.fromEntries(parameters.filter(({ required }) => required).map(example))])) {
    do await call(name, input);
    while (await connect());
  }
} catch (error) {
  // Many scenarios want the client to refuse.
  console.error(error.message);
} finally {
  await server.discard();
}
