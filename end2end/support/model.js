// A model whose answers are scripted, over HTTP, in the formats of Chat Completions and of Anthropic.

import { once } from "node:events";
import { createServer } from "node:http";

export const KEY = "scripted-key-123";

/** Providers answer 400 unless each call is followed by exactly one result. */
function unanswered({ messages }) {
  const blocks = messages.flatMap(({ content }) => (Array.isArray(content) ? content : []));
  const calls = [...messages.flatMap((message) => message.tool_calls ?? []), ...blocks.filter(({ type }) => type === "tool_use")].map(({ id }) => id);
  const results = [...messages.map((message) => message.tool_call_id), ...blocks.map((block) => block.tool_use_id)].filter(Boolean);
  return calls.join() !== results.join();
}

const FORMATS = {
  async chat(send, pieces, calls) {
    const chunk = (delta, finish_reason = null) => send({ id: "c", object: "chat.completion.chunk", created: 1, model: "scripted", choices: [{ index: 0, delta, finish_reason }] });
    for await (const content of pieces) chunk({ role: "assistant", content });
    calls.forEach(({ id, name, json }, index) => chunk({ tool_calls: [{ index, id, type: "function", function: { name, arguments: json } }] }));
    chunk({}, calls.length ? "tool_calls" : "stop");
    send("[DONE]");
  },
  async anthropic(send, pieces, calls) {
    const usage = { input_tokens: 1, output_tokens: 1 };
    send({ type: "message_start", message: { id: "m", type: "message", role: "assistant", model: "scripted", content: [], usage } });
    send({ type: "content_block_start", index: 0, content_block: { type: "text", text: "" } });
    for await (const text of pieces) send({ type: "content_block_delta", index: 0, delta: { type: "text_delta", text } });
    send({ type: "content_block_stop", index: 0 });
    calls.forEach(({ id, name, json }, at) => {
      send({ type: "content_block_start", index: at + 1, content_block: { type: "tool_use", id, name, input: {} } });
      send({ type: "content_block_delta", index: at + 1, delta: { type: "input_json_delta", partial_json: json } });
      send({ type: "content_block_stop", index: at + 1 });
    });
    send({ type: "message_delta", delta: { stop_reason: calls.length ? "tool_use" : "end_turn" }, usage });
    send({ type: "message_stop" });
  },
};

export class ScriptedModel {
  requests = [];
  #answers = [];
  #calls = 0;

  async start() {
    this.server = createServer((request, response) => this.#answer(request, response)).listen(0, "127.0.0.1");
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
    const key = request.headers["x-api-key"] ?? request.headers.authorization?.replace("Bearer ", "");
    if (key !== KEY) return refuse(401, `Incorrect API key provided: ${key}`);
    if (unanswered(body)) return refuse(400, "a tool call has no result");
    this.requests.push(body);
    let answer = this.#answers.shift() ?? "Done.";
    if (typeof answer === "function") answer = await answer(body);
    if (answer.raw) return answer.raw(response);
    const calls = (Array.isArray(answer) ? answer : []).map(([name, input]) => ({ id: `call_${++this.#calls}`, name, json: typeof input === "string" ? input : JSON.stringify(input) }));
    const send = (data) => response.write(`${data.type ? `event: ${data.type}\n` : ""}data: ${typeof data === "string" ? data : JSON.stringify(data)}\n\n`);
    response.writeHead(200, { "content-type": "text/event-stream" });
    await FORMATS[request.url.endsWith("/messages") ? "anthropic" : "chat"](send, answer.pieces ?? (typeof answer === "string" ? answer.split(/(?<= )/) : []), calls);
    response.end();
  }
}
