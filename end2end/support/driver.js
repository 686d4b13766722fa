// ChromeDriver, behind a front that notes each request and can answer as Selenium Grid does.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";

import { freePort, until } from "./services.js";

export class Driver {
  methods = [];

  constructor(isAGrid) {
    this.isAGrid = isAGrid;
  }

  async start() {
    this.inner = `http://127.0.0.1:${await freePort()}`;
    this.child = spawn(process.env.CHROMEDRIVER, [`--port=${new URL(this.inner).port}`], { stdio: "ignore", detached: true });
    await until("ChromeDriver", () => fetch(`${this.inner}/status`));
    this.front = createServer((request, response) => this.#pass(request, response)).on("upgrade", (request, socket) => this.#passSocket(request, socket));
    await once(this.front.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${this.front.address().port}`;
    return this;
  }

  stop() {
    this.front.close();
    process.kill(-this.child.pid, "SIGKILL");
  }

  async #pass(request, response) {
    this.methods.push(request.method);
    const wanted = request.method === "POST" ? JSON.parse(Buffer.concat(await request.toArray())) : undefined;
    // A Grid's nodes add this by themselves.
    wanted?.capabilities.alwaysMatch["goog:chromeOptions"].args.push("--no-sandbox");
    const { value } = await (await fetch(this.inner + request.url, { method: request.method, body: JSON.stringify(wanted) })).json();
    if (wanted && this.isAGrid) {
      const version = await fetch(`http://${value.capabilities["goog:chromeOptions"].debuggerAddress}/json/version`);
      this.browser = new URL((await version.json()).webSocketDebuggerUrl);
      value.capabilities = { "se:cdp": `ws://node.invalid/session/${value.sessionId}/se/cdp` };
    }
    response.end(JSON.stringify({ value }));
  }

  #passSocket(request, socket) {
    if (!/^\/session\/\w+\/se\/cdp$/.test(request.url)) return socket.destroy();
    const inner = connect(this.browser.port, "127.0.0.1");
    inner.write(`GET ${this.browser.pathname} HTTP/1.1\r\n${Object.entries(request.headers).map((pair) => `${pair.join(": ")}\r\n`).join("")}\r\n`);
    socket.on("error", () => {}).pipe(inner).on("error", () => {}).pipe(socket);
  }
}
