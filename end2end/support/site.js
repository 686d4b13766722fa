// A small site to be tested, whose pages a test sets and changes.

import { once } from "node:events";
import { createServer } from "node:http";

const PRELUDE = `<!doctype html><meta charset=utf-8><script>const say = (text) => document.body.append(Object.assign(document.createElement("p"), { textContent: text }))</script><body>`;

export class Site {
  /** By path: HTML, or a function of the request and the response that gives it. */
  pages = {};
  requests = [];

  async start() {
    this.server = createServer(async (request, response) => {
      this.requests.push(`${request.method} ${request.url}`);
      const page = this.pages[request.url.split("?")[0]];
      response.setHeader("content-type", "text/html").statusCode = page === undefined ? 404 : 200;
      response.end(PRELUDE + (typeof page === "function" ? await page(request, response) : (page ?? "")));
    }).listen(0, "127.0.0.1");
    await once(this.server, "listening");
    this.url = `http://127.0.0.1:${this.server.address().port}`;
    return this;
  }

  stop() {
    this.server.closeAllConnections();
    this.server.close();
  }
}
