// Starts PostgreSQL, an S3 store and some networks for the whole test run, where they are installed. It is Playwright's global set-up.

import { execFileSync, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chownSync, mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as pause } from "node:timers/promises";

import { makeMachines } from "./networks.js";

const { POSTGRES_BIN, WEED } = process.env;
const NOBODY = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export async function until(what, works) {
  for (const started = Date.now(); Date.now() - started < 60_000; await pause(100)) {
    if (await (async () => works())().catch(() => false)) return;
  }
  throw new Error(`${what} did not start`);
}

export const sql = (database, statement) => execFileSync(path.join(POSTGRES_BIN, "psql"), ["-XAtc", statement, database], { encoding: "utf8", stdio: "pipe" }).trim();

/** The variables of a new installation that several servers can share. */
export function sharedInstallation(folder) {
  const [name, { TEST_POSTGRES, TEST_S3 }] = [`t${randomBytes(8).toString("hex")}`, process.env];
  sql(`${TEST_POSTGRES}/postgres`, `CREATE DATABASE ${name}`);
  const bucket = TEST_S3 && { SIGNOFF_FILES_URL: `s3://signoff/${name}`, AWS_ENDPOINT: TEST_S3, AWS_ALLOW_HTTP: "true", AWS_ACCESS_KEY_ID: "tests", AWS_SECRET_ACCESS_KEY: "tests-secret" };
  return { SIGNOFF_DATABASE_URL: `${TEST_POSTGRES}/${name}`, SIGNOFF_KEY: name.repeat(3), SIGNOFF_FILES_URL: path.join(folder, "files"), ...bucket };
}

async function postgres(folder) {
  // It refuses to run as root.
  if (NOBODY.uid) chownSync(folder, NOBODY.uid, NOBODY.gid);
  const [port, options] = [await freePort(), { ...NOBODY, cwd: folder, stdio: "ignore" }];
  execFileSync(path.join(POSTGRES_BIN, "initdb"), ["-D", folder, "-U", "signoff", "-A", "trust", "-E", "UTF8", "--no-sync"], options);
  const child = spawn(path.join(POSTGRES_BIN, "postgres"), ["-D", folder, "-p", port, "-h", "127.0.0.1", "-k", folder, "-N", "200"], options);
  process.env.TEST_POSTGRES = `postgres://signoff@127.0.0.1:${port}`;
  await until("PostgreSQL", () => sql(`${process.env.TEST_POSTGRES}/postgres`, "SELECT 1"));
  return child;
}

async function seaweed(folder) {
  const ports = {};
  for (const part of ["master", "volume", "filer", "s3"]) for (const suffix of ["", ".grpc"]) ports[`-${part}.port${suffix}`] = await freePort();
  const options = ["server", "-s3", `-dir=${folder}`, "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false", "-s3.port.iceberg=0", "-master.volumeSizeLimitMB=200", "-volume.max=20"];
  const env = { ...process.env, AWS_ACCESS_KEY_ID: "tests", AWS_SECRET_ACCESS_KEY: "tests-secret" };
  const child = spawn(WEED, [...options, ...Object.entries(ports).map((pair) => pair.join("="))], { cwd: folder, stdio: "ignore", env });
  process.env.TEST_S3 = `http://127.0.0.1:${ports["-s3.port"]}`;
  const file = new FormData();
  file.set("file", new Blob([randomBytes(5000)]), "first");
  await until("SeaweedFS", async () => (await fetch(`http://127.0.0.1:${ports["-filer.port"]}/buckets/signoff/`, { method: "POST", body: file })).ok && fetch(process.env.TEST_S3));
  return child;
}

export default async function start({ workers } = { workers: 0 }) {
  const removeMachines = makeMachines(workers);
  const wanted = POSTGRES_BIN ? [[postgres, "SIGINT"], ...(WEED ? [[seaweed, "SIGKILL"]] : [])] : [];
  const running = await Promise.all(wanted.map(async ([begin, signal]) => {
    const folder = mkdtempSync(path.join(tmpdir(), "signoff-service-"));
    return { child: await begin(folder), folder, signal };
  }));
  return () => Promise.all(running.map(async ({ child, folder, signal }) => {
    child.kill(signal);
    await once(child, "close");
    rmSync(folder, { recursive: true, force: true });
  })).then(removeMachines);
}
