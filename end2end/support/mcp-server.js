// An MCP server over HTTP whose tools a test sets and changes. It speaks the older protocol, with no sessions.
import { once } from "node:events";
import { createServer } from "node:http";

export const tool = (name, more = {}) => ({ name, description: `Does ${name}.`, inputSchema: { type: "object" }, ...more });
export const READ_ONLY = { annotations: { readOnlyHint: true } };

export class McpServer {
  tools = [];
  calls = [];
  port = 0;
  /** Given the call and the response, returns the result. */
  answer = () => ({ content: [{ type: "text", text: "ok" }] });
  /** If it is set, requests need it as a bearer token. */
  key;

  async start() {
    this.server = createServer((request, response) => this.#serve(request, response)).listen(this.port, "127.0.0.1");
    await once(this.server, "listening");
    this.port = this.server.address().port;
    this.url = `http://127.0.0.1:${this.port}/mcp`;
    return this;
  }

  stop() {
    this.server.closeAllConnections();
    this.server.close();
  }

  async #serve(request, response) {
    const json = (value, status = 200) => response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(value));
    const { origin, pathname, searchParams } = new URL(request.url, this.url);
    const body = String(Buffer.concat(await request.toArray()));
    const oauth = {
      "/.well-known/oauth-protected-resource/mcp": () => json({ resource: this.url, authorization_servers: [origin] }),
      "/.well-known/oauth-authorization-server": () =>
        json({ issuer: origin, authorization_endpoint: `${origin}/authorize`, token_endpoint: `${origin}/token`, registration_endpoint: `${origin}/register`, response_types_supported: ["code"], code_challenge_methods_supported: ["S256"] }),
      "/register": () => json({ ...JSON.parse(body), client_id: "client" }, 201),
      "/authorize": () => response.writeHead(302, { location: `${searchParams.get("redirect_uri")}?code=granted&state=${searchParams.get("state")}` }).end(),
      "/token": () => json({ access_token: this.key, token_type: "Bearer" }),
    };
    if (pathname !== "/mcp") return (oauth[pathname] ?? (() => json({}, 404)))();
    if (this.key && request.headers.authorization !== `Bearer ${this.key}`) return response.writeHead(401, { "www-authenticate": "Bearer" }).end();
    if (request.method !== "POST") return json({}, 405);
    const { id, method, params } = JSON.parse(body);
    if (id === undefined) return response.writeHead(202).end();
    const result = await {
      initialize: () => ({ protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo: { name: "scripted", version: "1" } }),
      "tools/list": () => ({ tools: this.tools }),
      "tools/call": () => this.answer(this.calls[this.calls.push(params) - 1], response),
    }[method]?.();
    if (!response.destroyed) json({ jsonrpc: "2.0", id, ...(result ? { result } : { error: { code: -32601, message: "Method not found" } }) });
  }
}
