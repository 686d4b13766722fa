// What each provider refuses with a 400. Each reader checks its provider's own rules, and gives the request in one form.
import assert from "node:assert";

const list = (value) => (Array.isArray(value) ? value : []);
const dataOf = (address) => address.split(",")[1];

/** The API that an address belongs to. */
export function formatOf(address) {
  const paths = { responses: /\/responses$/, anthropic: /\/v1\/messages$/, gemini: /:streamGenerateContent/, bedrock: /\/converse-stream$/, ollama: /\/api\/chat$/ };
  return Object.keys(paths).find((format) => paths[format].test(address)) ?? "chat";
}

function alternate(turns) {
  assert(turns[0].role === "user" && turns.every(({ role }, index) => role !== turns[index - 1]?.role), "the roles must alternate, from the user");
}

// A reader gives `exchanges`: for each message of the model, its calls and the results that come right after it.
const READERS = {
  chat({ messages, tools }) {
    assert(messages.every(({ role, content }) => role !== "tool" || list(content).every(({ type }) => type === "text")), "a tool message must be text");
    const resultsAfter = (index) => (messages[index + 1]?.role === "tool" ? [messages[index + 1].tool_call_id, ...resultsAfter(index + 1)] : []);
    return {
      tools: list(tools).map((tool) => tool.function),
      pictures: messages.flatMap(({ content }) => list(content)).filter(({ image_url }) => image_url).map(({ image_url }) => dataOf(image_url.url)),
      exchanges: messages.flatMap(({ role, tool_calls }, index) => (role === "tool" ? [] : [[list(tool_calls).map(({ id }) => id), resultsAfter(index)]])),
    };
  },

  responses({ input, tools, store, include }) {
    assert(list(tools).every(({ strict }) => strict === false), "a tool is strict unless it says that it is not");
    assert(store === false && list(include).includes("reasoning.encrypted_content"), "the conversation must not be left with the provider");
    assert(input.every((item) => item.type !== "reasoning" || item.encrypted_content), "a reasoning item that was not stored cannot be found");
    const ids = (type) => input.filter((item) => item.type === type).map(({ call_id }) => call_id);
    return {
      tools: list(tools),
      pictures: input.flatMap(({ content }) => list(content)).filter(({ image_url }) => image_url).map(({ image_url }) => dataOf(image_url)),
      exchanges: [[ids("function_call"), ids("function_call_output")]],
    };
  },

  anthropic({ messages, tools, max_tokens }) {
    const blocks = (message, type) => list(message?.content).filter((block) => block.type === type);
    const all = (type) => messages.flatMap((message) => blocks(message, type));
    assert(max_tokens > 0 && all("text").every(({ text }) => text.trim()), "a text block must not be empty");
    assert(all("thinking").every(({ signature }) => signature), "thinking must be signed");
    assert(all("tool_use").every(({ id }) => /^[\w-]+$/.test(id)), "a call's id is not valid");
    assert(all("tool_result").every(({ is_error, content }) => !is_error || list(content).every(({ type }) => type === "text")), "an error must be text");
    return {
      tools: list(tools).map((tool) => ({ ...tool, parameters: tool.input_schema })),
      pictures: all("image").map(({ source }) => source.data),
      exchanges: messages.map((message, index) => [blocks(message, "tool_use").map(({ id }) => id), blocks(messages[index + 1], "tool_result").map(({ tool_use_id }) => tool_use_id)]),
    };
  },

  gemini({ contents, tools }) {
    const parts = (content, kind) => list(content?.parts).map((part) => part[kind]).filter(Boolean);
    const declared = list(tools).flatMap(({ functionDeclarations }) => functionDeclarations);
    assert(declared.every(({ parameters }) => !parameters), "JSON Schema goes in parametersJsonSchema");
    return {
      tools: declared.map((tool) => ({ ...tool, parameters: tool.parametersJsonSchema })),
      pictures: contents.flatMap((content) => parts(content, "inlineData")).map(({ data }) => data),
      exchanges: contents.map((content, index) => [parts(content, "functionCall"), parts(contents[index + 1], "functionResponse")].map((all) => all.map(({ name }) => name))),
    };
  },

  bedrock({ messages, toolConfig }) {
    const blocks = (message, kind) => list(message?.content).map((block) => block[kind]).filter((block) => block !== undefined);
    const all = (kind) => messages.flatMap((message) => blocks(message, kind));
    alternate(messages);
    assert(toolConfig ? toolConfig.tools.length : !all("toolUse").length, "toolConfig must be given, with a tool");
    assert(all("text").every((text) => text.trim()) && all("toolResult").every(({ content }) => content.length), "content must not be empty");
    return {
      tools: list(toolConfig?.tools).filter(({ toolSpec }) => toolSpec).map(({ toolSpec }) => ({ ...toolSpec, parameters: toolSpec.inputSchema.json })),
      pictures: all("image").map(({ source }) => source.bytes),
      exchanges: messages.map((message, index) => [blocks(message, "toolUse"), blocks(messages[index + 1], "toolResult")].map((some) => some.map(({ toolUseId }) => toolUseId))),
    };
  },

  ollama({ messages, tools, options }) {
    assert(options.num_ctx >= 8192, "with its default context, Ollama drops the instructions without a word");
    return {
      tools: list(tools).map((tool) => tool.function),
      pictures: messages.flatMap(({ images }) => list(images)),
      exchanges: [[messages.flatMap(({ tool_calls }) => list(tool_calls)).map((call) => call.function.name), messages.filter(({ role }) => role === "tool").map(({ tool_name }) => tool_name)]],
    };
  },
};

/** Throws what the provider would refuse. The limits are the strictest of any, since a conversation can move between them. */
export function checked(format, body) {
  const { tools, exchanges, pictures: encoded } = READERS[format](body);
  assert(exchanges.every(([calls, results]) => calls.join() === results.join()), "a tool call has no result");
  assert(tools.length <= 128 && new Set(tools.map(({ name }) => name)).size === tools.length, "too many tools, or one twice");
  for (const { name, description, parameters } of tools) {
    assert(/^[A-Za-z_][\w-]{0,63}$/.test(name) && description, `${name} has a bad name or no description`);
    assert(parameters.type === "object" && !["oneOf", "anyOf", "allOf"].some((key) => key in parameters), `${name} must take one object`);
  }
  const pictures = encoded.map((data) => Buffer.from(data, "base64"));
  assert(pictures.length <= 20 && pictures.every((picture) => picture.length <= 3_750_000), "too many pictures, or one too large");
  for (const picture of pictures.filter((picture) => picture[0] !== 0xff)) {
    assert(picture.includes("PNG") && Math.max(picture.readUInt32BE(16), picture.readUInt32BE(20)) <= 2000, "a picture must be a JPEG or a PNG, of at most 2000 px");
  }
  return { tools, pictures };
}
