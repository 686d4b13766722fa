// How each provider streams an answer. Those that sign their reasoning do so here too.
import { crc32 } from "node:zlib";

export const SIGNATURE = "c2lnbmVk";

function events(response) {
  response.writeHead(200, { "content-type": "text/event-stream" });
  return (data) => response.write(`${data.type ? `event: ${data.type}\n` : ""}data: ${typeof data === "string" ? data : JSON.stringify(data)}\n\n`);
}

/** One message of AWS's binary event stream. */
export function frame(headers, payload) {
  const number = (value) => Buffer.from(Uint32Array.of(value).buffer).reverse();
  const checked = (...parts) => Buffer.concat([...parts, number(crc32(Buffer.concat(parts)))]);
  const head = Buffer.concat(Object.entries(headers).flatMap(([name, value]) => [Buffer.of(name.length), Buffer.from(name), Buffer.of(7, 0, value.length), Buffer.from(value)]));
  const body = Buffer.from(JSON.stringify(payload));
  return checked(checked(number(16 + head.length + body.length), number(head.length)), head, body);
}

export const STREAMS = {
  async chat(response, pieces, calls) {
    const send = events(response);
    const chunk = (delta, finish_reason = null, more = {}) => send({ id: "c", object: "chat.completion.chunk", created: 1, model: "scripted", choices: [{ index: 0, delta, finish_reason }], ...more });
    for await (const content of pieces) chunk({ role: "assistant", content });
    calls.forEach(({ id, name, json }, index) => chunk({ tool_calls: [{ index, id, type: "function", function: { name, arguments: json } }] }));
    chunk({}, calls.length ? "tool_calls" : "stop", { usage: { prompt_tokens: 1000, completion_tokens: 20, total_tokens: 1020, prompt_tokens_details: { cached_tokens: 400 } } });
    send("[DONE]");
  },

  async responses(response, pieces, calls, turn) {
    const write = events(response);
    let sequence_number = 0;
    const send = (type, more) => write({ type: `response.${type}`, sequence_number: sequence_number++, ...more });
    const whole = { id: `resp_${turn}`, object: "response", created_at: 1, model: "scripted", status: "in_progress", output: [] };
    const begin = (item) => send("output_item.added", { output_index: whole.output.length, item });
    const end = (item) => send("output_item.done", { output_index: whole.output.push(item) - 1, item });
    send("created", { response: whole });
    const reasoning = { type: "reasoning", id: `rs_${turn}`, summary: [], encrypted_content: SIGNATURE };
    [begin, end].forEach((step) => step(reasoning));
    if (!calls.length) {
      const message = { type: "message", id: `msg_${turn}`, role: "assistant", status: "in_progress", content: [] };
      let text = "";
      begin(message);
      for await (const delta of pieces) {
        text += delta;
        send("output_text.delta", { item_id: message.id, output_index: 1, content_index: 0, delta });
      }
      end({ ...message, status: "completed", content: [{ type: "output_text", text, annotations: [] }] });
    }
    for (const { id, name, json } of calls) {
      const call = { type: "function_call", id: `fc_${id}`, call_id: id, name, arguments: "", status: "in_progress" };
      begin(call);
      send("function_call_arguments.delta", { item_id: call.id, output_index: whole.output.length, delta: json });
      end({ ...call, arguments: json, status: "completed" });
    }
    const usage = { input_tokens: 1000, output_tokens: 20, total_tokens: 1020, input_tokens_details: { cached_tokens: 400 }, output_tokens_details: { reasoning_tokens: 0 } };
    send("completed", { response: { ...whole, status: "completed", usage } });
  },

  async anthropic(response, pieces, calls) {
    const send = events(response);
    const usage = { input_tokens: 600, cache_read_input_tokens: 400, output_tokens: 20 };
    let index = 0;
    const block = async (content_block, deltas, wrap = (delta) => delta) => {
      send({ type: "content_block_start", index, content_block });
      for await (const delta of deltas) send({ type: "content_block_delta", index, delta: wrap(delta) });
      send({ type: "content_block_stop", index: index++ });
    };
    send({ type: "message_start", message: { id: "m", type: "message", role: "assistant", model: "scripted", content: [], usage } });
    await block({ type: "thinking", thinking: "", signature: "" }, [{ type: "thinking_delta", thinking: "Hm." }, { type: "signature_delta", signature: SIGNATURE }]);
    await block({ type: "text", text: "" }, pieces, (text) => ({ type: "text_delta", text }));
    for (const { id, name, json } of calls) await block({ type: "tool_use", id, name, input: {} }, [{ type: "input_json_delta", partial_json: json }]);
    send({ type: "message_delta", delta: { stop_reason: calls.length ? "tool_use" : "end_turn" }, usage });
    send({ type: "message_stop" });
  },

  async gemini(response, pieces, calls) {
    const write = events(response);
    const send = (parts, candidate, more) => write({ candidates: [{ index: 0, content: { role: "model", parts }, ...candidate }], modelVersion: "scripted", responseId: "r", ...more });
    for await (const text of pieces) send([{ text }]);
    const parts = calls.map(({ name, json }, index) => ({ functionCall: { name, args: JSON.parse(json) }, ...(index === 0 && { thoughtSignature: SIGNATURE }) }));
    send(parts, { finishReason: "STOP" }, { usageMetadata: { promptTokenCount: 1000, cachedContentTokenCount: 400, candidatesTokenCount: 20, totalTokenCount: 1020 } });
  },

  async bedrock(response, pieces, calls) {
    response.writeHead(200, { "content-type": "application/vnd.amazon.eventstream" });
    const send = (type, payload) => response.write(frame({ ":message-type": "event", ":event-type": type, ":content-type": "application/json" }, payload));
    let contentBlockIndex = 0;
    const block = async (deltas, wrap) => {
      for await (const delta of deltas) send("contentBlockDelta", { contentBlockIndex, delta: wrap(delta) });
      send("contentBlockStop", { contentBlockIndex: contentBlockIndex++ });
    };
    send("messageStart", { role: "assistant" });
    await block([{ text: "Hm." }, { signature: SIGNATURE }], (reasoningContent) => ({ reasoningContent }));
    if (!calls.length) await block(pieces, (text) => ({ text }));
    for (const { id, name, json } of calls) {
      send("contentBlockStart", { contentBlockIndex, start: { toolUse: { toolUseId: id, name } } });
      await block([json], (input) => ({ toolUse: { input } }));
    }
    send("messageStop", { stopReason: calls.length ? "tool_use" : "end_turn" });
    send("metadata", { usage: { inputTokens: 600, cacheReadInputTokens: 400, outputTokens: 20, totalTokens: 1020 }, metrics: { latencyMs: 1 } });
  },

  async ollama(response, pieces, calls) {
    response.writeHead(200, { "content-type": "application/x-ndjson" });
    const send = (message, more) => response.write(`${JSON.stringify({ model: "scripted", created_at: "2020-01-01T00:00:00Z", message: { role: "assistant", content: "", ...message }, done: false, ...more })}\n`);
    for await (const content of pieces) send({ content });
    for (const { name, json } of calls) send({ tool_calls: [{ function: { name, arguments: JSON.parse(json) } }] });
    send({}, { done: true, done_reason: "stop", prompt_eval_count: 1000, eval_count: 20 });
  },
};
