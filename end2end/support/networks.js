// Machines of their own for a test: network namespaces, joined to this one by a pair of virtual interfaces. They need root.

import { execFileSync, spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";

const ip = (words) => execFileSync("ip", words.split(" "), { stdio: "pipe" });

/**
 * A new interface makes every Chromium here drop its connections, so all are made before the first test.
 * Gives the function that removes them.
 */
export function makeMachines(count) {
  const all = [];
  for (const third of Array.from({ length: count }, () => randomInt(256))) {
    // 198.18.0.0/15 is set aside for tests.
    const [fourth, name] = [4 * randomInt(64), `signoff${randomInt(1e7)}`];
    const [gateway, address] = [1, 2].map((host) => `198.19.${third}.${fourth + host}`);
    try {
      ip(`netns add ${name}`);
    } catch {
      break;
    }
    ip(`link add ${name} type veth peer name inner netns ${name}`);
    for (const [lead, device, own] of [["", name, gateway], [`-n ${name} `, "inner", address]]) {
      for (const words of [`link set ${device} addrgenmode none`, `addr add ${own}/30 dev ${device}`, `link set ${device} up`]) ip(lead + words);
    }
    ip(`-n ${name} link set lo up`);
    all.push({ name, gateway, address });
  }
  process.env.TEST_MACHINES = JSON.stringify(all);
  return () => all.forEach(({ name }) => ip(`netns del ${name}`));
}

export class Machine {
  #children = [];

  /** `undefined` where none could be made. */
  static number(index) {
    const made = JSON.parse(process.env.TEST_MACHINES)[index];
    return made && Object.assign(new Machine(), made);
  }

  /** With `hasOwnFiles`, it has an empty /tmp. */
  run(command, { env = {}, hasOwnFiles = false } = {}) {
    const lead = hasOwnFiles ? ["sh", "-c", 'mount -t tmpfs none /tmp && exec "$@"', "sh"] : [];
    const child = spawn("ip", ["netns", "exec", this.name, ...lead, ...command], { env: { PATH: process.env.PATH, ...env }, detached: true, cwd: "/" });
    const running = { output: "", ended: once(child, "exit").then(([code]) => code) };
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (data) => (running.output += data));
    this.#children.push(child);
    return running;
  }

  stopAll() {
    for (const child of this.#children.filter(({ exitCode }) => exitCode === null)) process.kill(-child.pid, "SIGKILL");
  }
}
