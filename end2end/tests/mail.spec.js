import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";

import hoodiecrow from "hoodiecrow-imap";
import nodemailer from "nodemailer";

import { expect, test } from "../support/fixtures.js";
import { launch } from "../support/server.js";

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** Each starts a mail server, and gives an environment's settings for it, a way to deliver to it, and its end. */
const SERVERS = {
  async Mailpit() {
    test.skip(!process.env.MAILPIT, "Mailpit is not installed, and neither micromamba nor Homebrew is here to install it");
    const [web, port] = [await freePort(), await freePort()];
    const options = ["--listen", `127.0.0.1:${web}`, "--smtp", `127.0.0.1:${port}`, "--disable-version-check", "--smtp-disable-rdns"];
    const server = spawn(process.env.MAILPIT, options, { stdio: "ignore" });
    await expect.poll(() => fetch(`http://127.0.0.1:${web}/readyz`).then(({ ok }) => ok, () => false)).toBe(true);
    const transport = nodemailer.createTransport({ host: "127.0.0.1", port });
    return { settings: `inbox: http://127.0.0.1:${web}`, deliver: (mail) => transport.sendMail(mail), stop: () => server.kill() };
  },
  async IMAP() {
    const [server, port] = [hoodiecrow({ users: { qa: { password: "inbox-pass-1" } } }), await freePort()];
    await once(server.server.listen(port, "127.0.0.1"), "listening");
    const composer = nodemailer.createTransport({ streamTransport: true, buffer: true, newline: "windows" });
    const deliver = async (mail) => server.appendMessage("INBOX", [], new Date(), (await composer.sendMail(mail)).message.toString());
    return { settings: `inbox: imap://127.0.0.1:${port}\ninbox_login: qa:{{secret.INBOX}}`, deliver, stop: () => server.close() };
  },
};

for (const [name, start] of Object.entries(SERVERS)) {
  test(`mail steps use only new letters to their address, from ${name}`, async ({ site }, testInfo) => {
    const { settings, deliver, stop } = await start();
    let letters = 0;
    const send = (to) => {
      const code = 482900 + ++letters;
      const html = `<a href="${site.url}/">Shop</a><p>Váš kód: your code is <b>${code}</b>.</p><a href="${site.url}/confirm?user=1&amp;token=${"f".repeat(80)}${code}">Confirm</a>`;
      return deliver({ from: "shop@qa.test", to, subject: "Vítejte", html });
    };
    site.pages["/"] = `<form action=/send><input name=to aria-label=Email></form>`;
    site.pages["/send"] = ({ url }) => {
      setTimeout(() => send(new URL(url, site.url).searchParams.get("to")).then(() => send("other@qa.test")), 400);
      return "Sent";
    };
    site.pages["/confirm"] = ({ url }) => `Confirmed ${url.slice(-6)}`;
    const folder = testInfo.outputPath();
    writeFileSync(`${folder}/qa.yaml`, `base_url: ${site.url}\nmail_domain: qa.test\n${settings}`);
    const run = (steps, password = "inbox-pass-1") => {
      writeFileSync(`${folder}/mail.steps`, steps.join("\n"));
      return launch(["run", folder, "--env", `${folder}/qa.yaml`, "--timeout", "1"], { SIGNOFF_SECRET_INBOX: password }).ended;
    };
    const signUp = (code) => [
      "Open /", "Type {{$randomEmail}} into Email and press Enter", `Remember the code in the email to {{$randomEmail}} as ${code}`,
      "Open the link in the email to {{$randomEmail}}", `Expect "Confirmed {{${code}}}"`,
    ];
    try {
      expect(await run([...signUp("first"), ...signUp("second"), "Expect {{second}} to equal {{first}} + 2"])).toMatchObject({ code: 0 });
      await send("ada@qa.test");
      expect(await run(['Open the link in the email to "ada@qa.test"'])).toEqual({ code: 1, output: expect.stringContaining("no new email to ada@qa.test") });
      if (name === "IMAP") expect((await run(signUp("code"), "wrong-pass")).output).toContain("the login failed");
    } finally {
      stop();
    }
  });
}

test("Explore follows the verification mail of a sign-up", async ({ site }, testInfo) => {
  test.slow();
  const { settings, deliver, stop } = await SERVERS.IMAP();
  const [accounts, folder] = [[], testInfo.outputPath()];
  const given = ({ url }) => Object.fromEntries(new URL(url, site.url).searchParams);
  const form = (title, action) => `<h1>${title}</h1><form action=${action}><label>Email <input type=email name=email required></label>
    <label>Password <input type=password name=password required></label><button>${title}</button></form>`;
  site.pages["/"] = `<h1>Club</h1><a href=/signup>Sign up</a> <a href=/login>Log in</a>`;
  site.pages["/signup"] = form("Sign up", "/join");
  site.pages["/login"] = form("Log in", "/enter");
  site.pages["/join"] = async (request) => {
    const { email, password } = given(request);
    if (!email?.includes("@") || !password || accounts.some((one) => one.email === email)) return `<p role=alert>That is invalid.</p>${site.pages["/signup"]}`;
    await deliver({ from: "club@qa.test", to: email, subject: "Welcome", html: `<a href="${site.url}/confirm?token=${accounts.push({ email, password })}">Confirm</a>` });
    return "<h1>Check your email</h1>";
  };
  site.pages["/confirm"] = (request) => {
    Object.assign(accounts[given(request).token - 1] ?? {}, { isConfirmed: true });
    return "<h1>Your address is confirmed</h1><a href=/login>Log in</a>";
  };
  site.pages["/enter"] = (request) => {
    const { email, password } = given(request);
    const isKnown = accounts.some((one) => one.isConfirmed && one.email === email && one.password === password);
    return isKnown ? `<h1>Members</h1><p>Signed in as ${email}</p><a href=/>Log out</a>` : `<p role=alert>That is incorrect.</p>${site.pages["/login"]}`;
  };
  writeFileSync(`${folder}/qa.yaml`, `base_url: ${site.url}\nmail_domain: qa.test\n${settings}`);
  try {
    const [env, secret] = [["--env", `${folder}/qa.yaml`], { SIGNOFF_SECRET_INBOX: "inbox-pass-1" }];
    const { output } = await launch(["explore", site.url, "--out", `${folder}/out`, "--budget", "100", ...env], secret).ended;
    const files = readdirSync(`${folder}/out`, { recursive: true }).filter((name) => name.endsWith(".steps"));
    const saved = files.map((name) => readFileSync(`${folder}/out/${name}`, "utf8")).join("\n");
    expect(saved, output).toMatch(/Click the "Sign up" button\n[^]*Open the link in the email to \{\{\$randomEmail/);
    expect(saved).not.toContain("# Bug:");
    expect(await launch(["run", `${folder}/out`, ...env], secret).ended).toMatchObject({ code: 0 });
  } finally {
    stop();
  }
});
