// A small site to be tested, whose pages a test sets and changes.

import { Loopback } from "./loopback.js";

const PRELUDE = `<!doctype html><meta charset=utf-8><script>const say = (text) => document.body.append(Object.assign(document.createElement("p"), { textContent: text }))</script><body>`;

export class Site extends Loopback {
  /** By path: HTML, or a function of the request and the response that gives it. */
  pages = {};
  requests = [];

  start() {
    return this.listen(async (request, response) => {
      this.requests.push(`${request.method} ${request.url}`);
      const page = this.pages[request.url.split("?")[0]];
      response.setHeader("content-type", "text/html").statusCode = page === undefined ? 404 : 200;
      response.end(PRELUDE + (typeof page === "function" ? await page(request, response) : (page ?? "")));
    });
  }
}
