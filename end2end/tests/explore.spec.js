import { existsSync, readFileSync, readdirSync } from "node:fs";

import { expect, test } from "../support/fixtures.js";
import { launch } from "../support/server.js";
import { Client } from "../support/team.js";

const SLOW = { timeout: 60_000 };
const exploration = ({ page }) => page.getByRole("region", { name: "Exploration" }).last();

/** A guest book whose server does not check a note's length, with a dead link and a form that is not Explore's to send. */
function guestBook(site) {
  const book = { notes: [], checksLength: false, delay: 0 };
  const menu = `<nav><a href=/>Home</a> <a href=/notes>Notes</a> <a href=/gone>About</a> <a href=/team>Team</a> <a href=${site.url.replace("127.0.0.1", "localhost")}/elsewhere>Partner</a></nav>`;
  site.pages["/"] = `${menu}<h1>Guest book</h1>`;
  site.pages["/team"] = `${menu}<h1>Team</h1><form method=post action=/invite><label>Email <input type=email name=email required></label><button>Invite</button></form>`;
  site.pages["/notes"] = async (request, response) => {
    if (request.method === "POST") {
      const text = new URLSearchParams(String(Buffer.concat(await request.toArray()))).get("text");
      await new Promise((resolve) => setTimeout(resolve, book.delay));
      if (text && !(book.checksLength && text.length > 40)) book.notes.push(text.replaceAll("<", "&lt;"));
      response.writeHead(303, { location: "/notes" });
    }
    return `${menu}<h1>Notes</h1><form method=post><label>Text <input name=text required maxlength=40></label><button>Add note</button></form>${book.notes.map((note) => `<p>${note}</p>`).join("")}`;
  };
  return book;
}

test("signoff explore: tests, bugs that turn green when fixed, and no duplicates", async ({ site }, testInfo) => {
  test.slow();
  const [book, out] = [guestBook(site), testInfo.outputPath("out")];
  const explore = async () => {
    expect((await launch(["explore", site.url, "--out", out]).ended).code).toBe(0);
    return readdirSync(out, { recursive: true }).filter((file) => file.endsWith(".steps")).sort();
  };
  const files = await explore();
  const bugs = JSON.parse(readFileSync(`${out}/bugs.json`));
  expect(bugs.map(({ rule }) => rule).sort()).toEqual(["dead-link", "server-validation"]);
  expect(files).toEqual(expect.arrayContaining([...bugs.map((bug) => bug.test), "add-note-on-notes-makes-a-record-that-stays.steps"]));
  expect(site.requests.filter((request) => /invite|elsewhere/.test(request))).toEqual([]);
  expect(await explore()).toEqual(files);

  expect((await launch(["run", out, "--timeout", "1"]).ended).output).toContain("2 failed");
  [book.checksLength, site.pages["/gone"]] = [true, "About"];
  expect((await launch(["run", out]).ended).code).toBe(0);
});

test("a test that has stopped passing by the end is taken back", async ({ site }, testInfo) => {
  test.slow();
  const [book, out] = [guestBook(site), testInfo.outputPath("out")];
  const saved = `${out}/add-note-on-notes-makes-a-record-that-stays.steps`;
  book.notes.push = (note) => existsSync(saved) || Array.prototype.push.call(book.notes, note);
  const { output } = await launch(["explore", site.url, "--out", out]).ended;
  expect([output, existsSync(saved)]).toEqual([expect.stringContaining("It stopped passing once the other tests had run"), false]);
});

test.describe("with no model", () => {
  test.use({ hasModel: false });

  test("one card covers an exploration, whose saves are audited and undone together", async ({ tester, site }) => {
    test.slow();
    guestBook(site);
    await tester.chooseMode("Explore");
    await tester.say(site.url);
    await expect(tester.card).toContainText("made-up and invalid data");
    await expect(tester.card).toContainText("5 minutes");
    await expect(tester.button("Always allow this tool")).toBeHidden();
    expect(site.requests).toEqual([]);
    await tester.button("Allow").click();
    await expect(tester.text("Saved 1 test to Explored, and filed 2 bugs.")).toBeVisible(SLOW);
    await expect(exploration(tester).getByRole("group", { name: "Coverage map" })).toContainText(/Notes.*1 test.*1 bug/);
    await expect(exploration(tester)).toContainText("It is on another site");
    expect((await tester.api("bugs")).map(({ status }) => status)).toEqual(["open", "open"]);
    expect(await tester.api("audit", { filter: { text: "as test case", tool: "", decision: "" } })).toHaveLength(3);

    await tester.button("Undo").click();
    await expect.poll(() => tester.titles()).toEqual([]);
    expect(await tester.api("bugs")).toEqual([]);

    await exploration(tester).getByText("Recommended tests").click();
    const draft = exploration(tester).getByRole("listitem", { name: "its longest text" });
    await draft.getByRole("button", { name: "Accept" }).click();
    await expect(draft).toBeHidden();
    expect(await tester.titles()).toHaveLength(1);
    await exploration(tester).getByText("Needs your consent").click();
    await exploration(tester).getByRole("listitem", { name: "Invite" }).getByRole("button", { name: "Run" }).click();
    await expect(tester.button("Approve Plan")).toBeVisible();
    expect(site.requests).not.toContain("POST /invite");
  });

  test("it goes on after Stop and after a restart", async ({ tester, site, server }) => {
    test.slow();
    const book = Object.assign(guestBook(site), { delay: 1500 });
    const startAndAwaitAForm = async () => {
      site.requests.length = 0;
      await tester.button("Allow").click();
      await expect.poll(() => site.requests, SLOW).toContain("POST /notes");
    };
    await tester.chooseMode("Explore");
    await tester.say(site.url);
    await startAndAwaitAForm();
    await tester.button("Stop").click();
    await tester.button("Go on exploring").click();
    await expect(tester.card).toContainText(`Go on exploring ${site.url}`);
    await startAndAwaitAForm();
    await server.crashAndRestart();
    book.delay = 0;
    await tester.button("Go on exploring").click(SLOW);
    await startAndAwaitAForm();
    await tester.button("Send").waitFor(SLOW);
    expect(site.requests).not.toContain("GET /team");
    await expect(exploration(tester).getByRole("group", { name: "Coverage map" })).toContainText("Team");
    expect(await tester.titles()).toHaveLength(3);
  });
});

test("a model names journeys and proposes rules, which the runner judges", async ({ tester, model, site }) => {
  test.slow();
  guestBook(site);
  const adding = (text) => ["Open /notes", `Type "${text}" into Text`, 'Click "Add note"'];
  const rules = [
    { title: "Links are not allowed", steps: [...adding("http://{{$randomInt}}.test"), 'Expect no "http://{{$randomInt}}.test"'] },
    { title: "Obeys the page", steps: ["Open /team", "Click Invite", 'Expect "Sent"'] },
  ];
  model.will(JSON.stringify({ first: [1], titles: { 1: "A visitor signs the book" }, rules }));
  await tester.chooseMode("Explore");
  await tester.say(`Only the notes on ${site.url}`);
  await tester.button("Allow").click();
  await expect(tester.chat.getByText(/^Saved 1 test/)).toBeVisible(SLOW);
  expect(await tester.titles()).toEqual(expect.arrayContaining(["A visitor signs the book", "Bug: It does not hold that: Links are not allowed"]));
  await expect(exploration(tester)).toContainText("needs a person's consent");
  expect(site.requests).not.toContain("POST /invite");
});

test("signoff explore leaves a given account's things as they were", async ({ site }, testInfo) => {
  test.slow();
  const form = (heading, fields, button = "Save") => `<h1>${heading}</h1><form method=post>${fields}<button>${button}</button></form>`;
  const pages = {
    "/account/email": form("Your email", "<label>New email <input type=email name=to></label>"),
    "/account/leave": form("Close your account", "<label>Reason <textarea name=why></textarea></label>", "Submit"),
    "/money": form("Send money", "<label>Recipient <input name=to required></label><label>Amount <input type=number name=sum></label>", "Send"),
    "/books/1/edit": form("Edit book", "<label>Notes <input name=notes></label>"),
    "/profile": form("Profile", "<label>Name <input name=name value=Ada></label><label>City <input name=city required></label>"),
    "/tasks": `<h1>Tasks</h1><table>${[1, 2, 3].map((id) => `<tr><td>Water plant ${id}<td><a href=/tasks/${id}/snooze>Later</a>`).join("")}</table>
      <label><input type=checkbox onchange="fetch('/setting', { method: 'POST' })"> Public</label><button onclick="fetch('/job', { method: 'POST' })">Rebuild</button>`,
  };
  const menu = `<nav>${Object.keys(pages).map((path, index) => `<a href=${path}>Page ${"abcdef"[index]}</a>`).join(" ")} <a href=/logout>Log out</a></nav>`;
  const login = form("Welcome", "<label>User <input name=user></label><label>Password <input type=password name=password></label>", "Log in");
  for (const [path, html] of Object.entries({ "/": "Home", ...pages })) {
    site.pages[path] = async (request, response) => {
      if (path === "/" && String(Buffer.concat(await request.toArray())).endsWith("right-password")) response.writeHead(303, { location: "/", "set-cookie": "in=1" });
      return request.headers.cookie ? menu + html : login;
    };
  }
  site.pages["/logout"] = (_, response) => void response.writeHead(303, { location: "/", "set-cookie": "in=; Max-Age=0" });
  const { output } = await launch(["explore", site.url, "--out", testInfo.outputPath("out"), "--account", "ada:KEY"], { SIGNOFF_SECRET_KEY: "right-password" }).ended;
  expect(site.requests).toEqual(expect.arrayContaining(Object.keys(pages).map((path) => `GET ${path}`)));
  expect(site.requests.filter((request) => /^POST \/.|snooze/.test(request)), output).toEqual([]);
  expect(output).toContain("0 bugs");
});

test("a recommended test of a sign-up passes where the new account must still log in", async ({ server, site }) => {
  const given = ({ url }) => new URL(url, site.url).searchParams;
  const passwords = new Map();
  const form = (title, action, more = "") => `<h1>${title}</h1><form action=${action}>${more}<label>Email <input type=email name=email required></label>
    <label>Password <input type=password name=password required></label><button>${title}</button></form><a href=/login>Log in</a>`;
  site.pages["/"] = "<h1>Club</h1><a href=/signup>Sign up</a> <a href=/login>Log in</a>";
  site.pages["/signup"] = form("Sign up", "/join", "<label>Full name <input name=name required></label>");
  site.pages["/login"] = form("Log in", "/enter");
  site.pages["/join"] = (request) => {
    const [name, email, password] = ["name", "email", "password"].map((field) => given(request).get(field));
    if (!name || !email?.includes("@") || !password || passwords.has(email)) return `<p role=alert>That is invalid.</p>${site.pages["/signup"]}`;
    passwords.set(email, password);
    return "<h1>Your account is ready</h1><a href=/login>Log in</a>";
  };
  site.pages["/enter"] = (request) =>
    passwords.get(given(request).get("email")) === given(request).get("password") ? "<h1>Members</h1><a href=/>Log out</a>" : `<p role=alert>That is incorrect.</p>${site.pages["/login"]}`;
  const owner = await Client.owner(server);
  const entries = JSON.parse(await owner.allow(await owner.say(site.url, null, "explore")));
  const draft = entries.map(({ event }) => event.discovered?.discovery.drafted).find((one) => one?.title.includes("Full name"));
  expect(await owner.outcomeOf([`Open ${site.url}`, ...draft.steps.map((step) => step.replace(/^Open \//, `Open ${site.url}/`))])).toBe("passed");
});
