import { once } from "node:events";
import { createServer } from "node:http";

/** A server of a test's own, on a free port. */
export class Loopback {
  async listen(answer) {
    this.server = createServer(answer).listen(0, "127.0.0.1");
    await once(this.server, "listening");
    this.url = `http://127.0.0.1:${this.server.address().port}`;
    return this;
  }

  stop() {
    this.server.closeAllConnections();
    this.server.close();
  }
}
