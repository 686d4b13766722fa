// A model whose answers are scripted, over HTTP, in each provider's format and by each provider's rules.
import { once } from "node:events";
import { createServer } from "node:http";

import { checked, formatOf } from "./providers/rules.js";
import { STREAMS } from "./providers/streams.js";

export const KEY = "scripted-key-123";

export class ScriptedModel {
  requests = [];
  /** The tools and the pictures of each request. */
  seen = [];
  #answers = [];
  #calls = 0;

  async start() {
    this.server = createServer((request, response) => this.#answer(request, response)).listen(0, "127.0.0.1");
    this.server.keepAliveTimeout = 600_000;
    await once(this.server, "listening");
    this.url = `http://127.0.0.1:${this.server.address().port}/v1`;
    this.env = { SIGNOFF_MODEL: "openai-compatible:scripted", OPENAI_BASE_URL: this.url, OPENAI_API_KEY: KEY };
    return this;
  }

  stop() {
    this.server.closeAllConnections();
    this.server.close();
  }

  /** Each answer is a text, a list of [tool, input], {pieces} to stream, {raw} to write itself, or a function that gives one. */
  will(...answers) {
    this.#answers.push(...answers);
  }

  /** An answer that is held back until the returned function is called with it. */
  willWait() {
    let release;
    const answer = new Promise((resolve) => (release = resolve));
    this.will(() => answer);
    return release;
  }

  /** The text of the last message that it was sent. */
  get heard() {
    return JSON.stringify(this.requests.at(-1)?.messages.at(-1).content);
  }

  async #answer(request, response) {
    const body = JSON.parse(Buffer.concat(await request.toArray()));
    const refuse = (status, message) => response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify({ error: { message } }));
    const { authorization = "", ...headers } = request.headers;
    const key = headers["x-api-key"] ?? headers["api-key"] ?? headers["x-goog-api-key"] ?? request.url.match(/key=([^&]+)/)?.[1] ?? authorization.match(/(?:Bearer |Credential=)([^/]+)/)?.[1];
    if (key !== KEY) return refuse(401, `Incorrect API key provided: ${key}`);
    const format = formatOf(request.url);
    try {
      this.seen.push(checked(format, body));
    } catch (error) {
      return refuse(400, error.message);
    }
    this.requests.push(body);
    let answer = this.#answers.shift() ?? "Done.";
    if (typeof answer === "function") answer = await answer(body);
    if (answer.raw) return answer.raw(response);
    const calls = (Array.isArray(answer) ? answer : []).map(([name, input]) => ({ id: `call_${++this.#calls}`, name, json: typeof input === "string" ? input : JSON.stringify(input) }));
    await STREAMS[format](response, answer.pieces ?? (typeof answer === "string" ? answer.split(/(?<= )/) : []), calls, this.requests.length);
    response.end();
  }
}
