// Starts and stops the program under test.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

import { sharedInstallation } from "./services.js";

export const PROGRAM = process.env.SIGNOFF_PROGRAM ?? path.resolve(import.meta.dirname, "../../target/debug/signoff");

// A developer's own model, keys and secrets must not reach a test.
export const ENVIRONMENT = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(OPENAI|ANTHROPIC|AZURE|AWS|GEMINI|GOOGLE|OLLAMA|SIGNOFF_(?!BROWSER$|LOG$))/.test(name)));

export function launch(args, env = {}) {
  const child = spawn(PROGRAM, args, { env: { ...ENVIRONMENT, SIGNOFF_GRACE: "0", ...env }, cwd: tmpdir() });
  const running = { child, output: "", ended: once(child, "close").then(([code]) => ({ code, output: running.output })) };
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (data) => (running.output += data));
  return running;
}

/** Whether any file of the data folder, or the database, holds `text`. */
export const isOnDisk = (server, text) =>
  (server.shared !== undefined && execFileSync(path.join(process.env.POSTGRES_BIN, "pg_dump"), [server.shared.SIGNOFF_DATABASE_URL], { maxBuffer: 1 << 28 }).includes(text)) ||
  readdirSync(server.data, { withFileTypes: true }).some((entry) => entry.isFile() && readFileSync(path.join(server.data, entry.name)).includes(text));

export class Server {
  data = mkdtempSync(path.join(tmpdir(), "signoff-test-"));
  port = 0;
  /** Whether a new server has a PostgreSQL database of its own, and not SQLite. */
  static isOnPostgres = false;

  constructor(env = {}, args = [], isOnPostgres = Server.isOnPostgres) {
    const shared = isOnPostgres && !env.SIGNOFF_DATABASE_URL ? sharedInstallation(this.data) : undefined;
    Object.assign(this, { env: { ...shared, ...env }, args, shared });
  }

  async start() {
    // The browser's files go into the data folder too, so that a killed server leaves nothing behind.
    this.running = launch(["serve", "--port", String(this.port), "--data", this.data, ...this.args], { TMPDIR: this.data, ...this.env });
    while (!(this.link = this.running.output.match(/http\S+sign-in#\S+(?=\n)/)?.[0])) {
      const ended = await Promise.race([once(this.running.child.stdout, "data").then(() => null), this.running.ended]);
      if (ended) throw new Error(`the server did not start: ${ended.output}`);
    }
    this.origin = new URL(this.link).origin;
    this.port ||= Number(new URL(this.link).port);
    return this;
  }

  async stop(signal = "SIGTERM") {
    this.running.child.kill(signal);
    await this.running.ended;
  }

  async crashAndRestart() {
    await this.stop("SIGKILL");
    await this.start();
  }

  async discard() {
    await this.stop();
    rmSync(this.data, { recursive: true, force: true, maxRetries: 5 });
  }
}
