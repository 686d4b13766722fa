// People who use the API and the socket without a browser.

import { once } from "node:events";

import { expect } from "@playwright/test";
import WebSocket from "ws";

export const PASSWORD = "correct horse battery";

export class Client {
  headers = { "content-type": "application/json" };

  constructor(origin) {
    this.origin = origin;
  }

  static owner(server) {
    return new Client(server.origin).enter("sign-in", { key: new URL(server.link).hash.slice(1) });
  }

  /** The same session, at another server. */
  at({ origin }) {
    return Object.assign(new Client(origin), { headers: this.headers, token: this.token });
  }

  post(path, body = {}) {
    return fetch(`${this.origin}/api/${path}`, { method: "POST", headers: this.headers, body: JSON.stringify(body) });
  }

  async api(path, body) {
    const response = await this.post(path, body);
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  }

  async enter(path, body) {
    const response = await this.post(path, body);
    if (!response.ok) throw new Error(await response.text());
    this.headers.cookie = response.headers.get("set-cookie").split(";")[0];
    const [token, project] = await response.json();
    return this.openProject(project, token);
  }

  openProject(project, token = this.token.split("@")[0]) {
    this.token = `${token}@${project}`;
    this.headers = { ...this.headers, authorization: `Bearer ${this.token}` };
    return this;
  }

  async invite(role, name = role) {
    const token = new URL(await this.api("team/invite", { role })).hash.slice(1);
    return new Client(this.origin).enter("invitations/join", { token, name, email: `${name}@example.com`, password: PASSWORD });
  }

  async id() {
    return (await this.api("overview")).person.id;
  }

  /** Returns the id of the record that it links to. */
  async act(tool, input) {
    const [link] = (await this.api("act", { tool, input })).links ?? [];
    return link && Object.values(link.record).flat().at(-1);
  }

  say(text, conversation = null, mode = "agent") {
    return this.api("conversations/send", { conversation, text, mode, browser: "away", replacing: null });
  }

  /** `onMessage` hears each. Without it they are kept, and the watched conversation's entries with them. */
  async socket(onMessage) {
    const socket = Object.assign(new WebSocket(`${this.origin.replace("http", "ws")}/api/socket`, { headers: { cookie: this.headers.cookie ?? "" } }), { messages: [], entries: [] });
    socket.tell = (message) => socket.send(JSON.stringify(message));
    socket.on("error", () => {}).on("message", (data) => {
      const message = JSON.parse(data);
      if (onMessage) return onMessage(message);
      socket.messages.push(message);
      if (message.entries) socket.entries = [...(message.entries.from_start ? [] : socket.entries), ...message.entries.entries];
    });
    await once(socket, "open");
    socket.tell({ hello: { token: this.token ?? "", browser: "one" } });
    await Promise.race([once(socket, "message"), once(socket, "close")]);
    return socket;
  }

  /** Its entries, once the turn has ended or waits on a card. */
  async settled(conversation) {
    const socket = await this.socket();
    socket.tell({ watch: { conversation, after: 0 } });
    await expect.poll(() => JSON.stringify(socket.entries.at(-1)?.event), { intervals: [10, 20, 50], timeout: 30_000 }).toMatch(/^\{"(ended|held)"/);
    socket.close();
    return socket.entries;
  }

  /** Allows the waiting card, and gives all that was said after it. */
  async allow(conversation) {
    const { seq: card, event } = (await this.settled(conversation)).at(-1);
    if (!event.held) throw new Error(`no card waits: ${JSON.stringify(await this.settled(conversation))}`);
    await this.api("conversations/decide", { conversation, card, choices: event.held.calls.map((call) => ({ call, decision: "allowed", edits: {}, note: null })) });
    return JSON.stringify((await this.settled(conversation)).filter(({ seq }) => seq > card));
  }

  /** Runs one new test to its end, and gives its verdict and the message of its failure. */
  async outcomeOf(steps, more = {}) {
    const id = await this.act("create_test_case", { title: `Test ${Math.random()}`, steps, base_url: "http://unused.test" });
    const result = await this.act("run_tests", { ids: [id], ...more });
    await expect.poll(async () => (await this.api("results/get", { id: result })).summary.verdict, { timeout: 30_000 }).not.toMatch(/queued|running/);
    const { summary, evidence } = await this.api("results/get", { id: result });
    return [summary.verdict, ...evidence.steps.filter(({ verdict }) => verdict === "failed").map(({ message }) => message)].join(": ");
  }
}
