// Apps, tunnels and browsers on other machines.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

import { Driver } from "../support/driver.js";
import { zip } from "../support/files.js";
import { expect, test as base } from "../support/fixtures.js";
import { Machine } from "../support/networks.js";
import { PROGRAM, Server, launch } from "../support/server.js";
import { until } from "../support/services.js";
import { Client } from "../support/team.js";
import { Tester } from "../support/tester.js";

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern
  machine: async ({}, use, { parallelIndex }) => {
    const machine = Machine.number(parallelIndex);
    test.skip(!machine, "network namespaces need root and iproute2");
    await use(machine);
    machine.stopAll();
  },
});

test.use({ hasModel: false });

test("CI uploads builds, a dynamic app follows them, and a run targets one on its own origin", async ({ tester, server, page }, testInfo) => {
  for (const command of ['/create_app name="Shop"', '/create_dynamic_app name="Stable" app="shop" versions="1.*"', '/get_app_upload_url app="Shop"']) {
    await tester.say(command);
    await tester.allow();
  }
  const address = (await tester.chat.getByText("curl --fail-with-body").innerText()).match(/(http\S+)\/VERSION/)[1];
  const upload = (version, name, content) => {
    writeFileSync(testInfo.outputPath(name), content);
    return execFileSync("curl", ["-s", "--noproxy", "*", "-T", testInfo.outputPath(name), `${address}/${version}/`], { encoding: "utf8" });
  };
  const web = (version) => zip({ "dist/index.html": "<body><script type=module src=/app.js></script>", "dist/app.js": `document.body.append("Café ${version} " + location.pathname + " " + isSecureContext)` });
  const [first] = ["1.0", "1.1", "2.0"].map((version) => upload(version, "build.zip", web(version)));
  expect(first).toMatch(/^Stored Shop@1.0. Tests find it at http:\/\/\S+\.apps\.localhost/);
  expect([upload("1.0", "build.zip", web("x")), upload("3", "bad.zip", zip({ "../index.html": "" })), upload("3", "empty.apk", "")]).toEqual(["has a version 1.0 already", "leads out", "is empty"].map(expect.stringContaining));
  expect(upload("2.1", "shop.apk", "package")).toContain("is not served");
  expect((await fetch(`${address}x/9/a.apk`, { method: "PUT", body: "x" })).status).toBe(403);

  const owner = await Client.owner(server);
  const member = await owner.invite("tester");
  const shows = (version) => ["Open /deep/link", `Expect "Café ${version} /deep/link true"`];
  expect([await member.outcomeOf(shows("1.1"), { app: "Stable" }), await member.outcomeOf(shows("2.0"), { app: "Shop@2.0" })]).toEqual(["passed", "passed"]);
  await expect(member.outcomeOf(shows("2.1"), { app: "Shop" })).rejects.toThrow("no test can run on it");
  expect((await fetch(`${address}/9`, { method: "PUT", body: "x" })).status).toBe(400);
  expect((await member.api("runs")).items.map(({ app }) => app)).toEqual(["Shop@2.0", "Shop@1.1"]);
  expect(await member.outcomeOf([`Open ${await tester.demoUrl()}`, 'Expect "Products"'], { app: "Stable" })).toContain("and not on the build");
  const { url } = await owner.api("shares/save", { conversation: tester.conversation, up_to: (await owner.settled(tester.conversation)).at(-1).seq, expires_at: null, signed_in_only: false });
  const told = [await member.api("audit/csv", { filter: { text: "", tool: "", decision: "" } }), JSON.stringify(await member.api("shares/read", { token: url.split("/").at(-1) }))];
  for (const text of told) expect(text).toContain("/upload/…/VERSION");

  await tester.open("/records/app/1");
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name: "shop.apk" }).click()]);
  expect(download.suggestedFilename()).toBe("shop.apk");
  await tester.button("Delete 1.1").click();
  await page.getByRole("dialog").getByRole("button", { name: "Yes, delete" }).click();
  await expect(page.getByRole("table", { name: "Builds" }).getByRole("row")).toHaveCount(3);
  const { origin } = await member.api("hosting", { id: 2 });
  expect(await member.outcomeOf([`Open ${origin}`, 'Expect "Café 1.0"'])).toBe("passed");
  await owner.act("delete_app", { id: 1 });
  expect(await member.outcomeOf([`Open ${first.match(/http\S+/)[0]}`])).toContain("has been deleted");
  expect(upload("4", "shop.apk", "package")).toContain("There is no app");
});

const PRIVATE_SITE = `
  const page = "<body><script>const socket = new WebSocket('ws://' + location.host); socket.onopen = () => socket.send('ping'); socket.onmessage = ({ data }) => document.body.append(data); socket.onclose = () => document.body.append(' cut')</script>";
  for (const port of [8081, 8082, 8083]) {
    const server = require("http").createServer((_, response) => response.setHeader("content-type", "text/html").end(page)).listen(port, "127.0.0.1", () => console.log("ready"));
    new (require(${JSON.stringify(path.resolve(import.meta.dirname, "../node_modules/ws"))}).Server)({ server }).on("connection", (socket) => socket.on("message", (data) => socket.send("Echo " + data)).on("close", () => console.log("closed")));
  }`;

test("a tunnel reaches only its hosts, WebSockets too, for its project alone, until it is stopped", async ({ machine, page }) => {
  const server = await new Server({}, ["--host", machine.gateway]).start();
  // On PostgreSQL, another process runs the tests.
  const worker = server.shared && launch(["worker"], { ...server.shared, TMPDIR: server.data });
  try {
    if (worker) {
      server.args.push("--workers", "0");
      await server.crashAndRestart();
    }
    const [tester, owner] = [await new Tester(page, server).signIn(), await Client.owner(server)];
    const site = machine.run([process.execPath, "-e", PRIVATE_SITE]);
    await tester.say('/start_tunnel {"name": "office", "hosts": ["shop.localhost:8081", "shop.localhost:8082"]}');
    await tester.allow();
    await expect(tester.chat).toContainText("signoff tunnel office --allow 'shop.localhost:8081'");
    const echoes = (port) => [`Open http://shop.localhost:${port}`, 'Expect "Echo ping"'];
    expect(await owner.outcomeOf(echoes(8081))).toContain("the tunnel office is not connected");

    const env = { SIGNOFF_TOKEN: await owner.api("tokens/create", { name: "Tunnel" }) };
    const tunnel = machine.run([PROGRAM, "tunnel", "office", "--allow", "shop.localhost:8081", "--server", server.origin], { env });
    await expect.poll(async () => (await owner.api("hosting", { id: 1 })).is_connected).toBe(true);
    expect(await owner.outcomeOf(echoes(8081))).toBe("passed");
    expect(await owner.outcomeOf(echoes(8082))).toContain("was not given --allow for shop.localhost:8082");
    const elsewhere = owner.at(server).openProject(await owner.api("projects/save", { id: null, name: "Other" }));
    await elsewhere.act("start_tunnel", { name: "office", hosts: ["shop.localhost:8081"] });
    expect(await elsewhere.outcomeOf(echoes(8081))).toContain("is not connected");

    await tester.say(echoes(8081).join("\n"));
    await tester.button("Deny").click();
    site.output = "";
    await tester.say("/stop_tunnel id=1");
    await tester.allow();
    expect([await tunnel.ended, tunnel.output]).toEqual([0, expect.stringContaining("The tunnel has been stopped.")]);
    await expect.poll(() => site.output, { timeout: 2000 }).toContain("closed");
    await tester.say('Expect "Echo ping cut"');
    await expect(tester.card).toBeVisible();
  } finally {
    worker?.child.kill("SIGKILL");
    await server.discard();
  }
});

function filesTest(site) {
  site.pages["/"] = `<label>Photo<input type=file onchange="this.files[0].text().then((text) => say(this.files[0].name + ' ' + this.files[0].type + ' ' + text))"></label>
    <button onclick="Object.assign(document.createElement('input'), { type: 'file', onchange: ({ target }) => say('Chose ' + target.files[0].size) }).click()">Choose</button>
    <a href="#" onclick="this.href = URL.createObjectURL(new Blob(['total,42']))" download=report.csv>Export</a>`;
  const folder = mkdtempSync(path.join(tmpdir(), "signoff-test-"));
  writeFileSync(path.join(folder, "note.txt"), "grüße");
  const steps = (total) => `Open /\nUpload "note.txt" to Photo\nExpect "note.txt text/plain grüße"\nUpload "note.txt" to Choose\nExpect "Chose 7"\nClick Export\nExpect a download named "report.csv" containing "total,${total}"`;
  for (const [name, total] of [["right", 42], ["wrong", 43]]) writeFileSync(path.join(folder, `${name}.steps`), steps(total));
  return async (env) => {
    const { output } = await launch(["run", folder, "--base-url", site.url, "--timeout", "3"], { SIGNOFF_BROWSER: "/none", ...env }).ended;
    rmSync(folder, { recursive: true });
    expect(output).toMatch(/does not contain "total,43"[^]*1 passed, 1 failed|1 failed, 1 passed/);
  };
}

test("a Chromium on another machine uploads, downloads and shows the live view", async ({ machine, site, page }) => {
  const flags = ["--headless", "--no-sandbox", "--disable-background-networking", "--remote-debugging-port=9222", "--user-data-dir=/tmp/profile"];
  machine.run([process.env.SIGNOFF_BROWSER, ...flags, "about:blank"], { hasOwnFiles: true });
  machine.run([process.execPath, "-e", 'const net = require("net"); net.createServer((outer) => outer.on("error", () => {}).pipe(net.connect(9222, "127.0.0.1")).on("error", () => outer.destroy()).pipe(outer)).listen(9333)']);
  const env = { SIGNOFF_BROWSER_URL: `http://${machine.address}:9333`, SIGNOFF_BROWSER: "/none" };
  await until("Chromium", () => fetch(`${env.SIGNOFF_BROWSER_URL}/json/version`));
  await filesTest(site)(env);
  const server = await new Server(env).start();
  try {
    const tester = await new Tester(page, server).signIn();
    await tester.say(`Open ${site.url}\nExpect "Export"`);
    await expect(tester.card).toBeVisible();
    await expect(page.locator(".beside img").first()).toHaveAttribute("src", /^data:image\/jpeg/);
    expect(await (await Client.owner(server)).outcomeOf([`Open ${server.origin}`])).toContain("that is Signoff itself");
  } finally {
    await server.discard();
  }
});

for (const isAGrid of [false, true]) {
  test(`a WebDriver session of ${isAGrid ? "a stand-in for a Grid" : "ChromeDriver"} is used, and given back`, async ({ site }) => {
    test.skip(!process.env.CHROMEDRIVER, "ChromeDriver is not installed");
    const driver = await new Driver(isAGrid).start();
    try {
      await filesTest(site)({ SIGNOFF_BROWSER_URL: driver.url });
      expect(driver.methods).toEqual(["GET", "POST", "DELETE"]);
    } finally {
      driver.stop();
    }
  });
}
