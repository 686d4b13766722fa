import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";

/** @typedef {[role: string, name: string, index?: number]} Target */
/**
 * With only `on`, it is a click. `leadsTo` is a glob for the address of the page that the click loads.
 * @typedef {{open?: string, on?: Target, type?: string, press?: string, leadsTo?: string, expect?: string, expectNo?: string, expectValue?: string}} Action
 */
/** @typedef {{app: string, readyAt: string, steps: [step: string, playwright: string, action: Action][], undo?: (baseURL: string) => Promise<void>}} Flow */

const NEW_TODO = '"What needs to be done?"';
const ISSUE = `Issue ${crypto.randomUUID()}`;

/** Each step beside its twins for Playwright Test and for other tools of models. @type {Flow[]} */
export const FLOWS = [
  {
    app: "todomvc",
    readyAt: "/react/",
    steps: [
      ["Open /react/", 'page.goto("/react/")', { open: "/react/" }],
      [`Type "Buy milk" into ${NEW_TODO}`, `page.getByPlaceholder(${NEW_TODO}).fill("Buy milk")`, { type: "Buy milk", on: ["textbox", "What needs to be done?"] }],
      ["Press Enter", 'page.keyboard.press("Enter")', { press: "Enter" }],
      [`Type "Walk the dog" into ${NEW_TODO}`, `page.getByPlaceholder(${NEW_TODO}).fill("Walk the dog")`, { type: "Walk the dog", on: ["textbox", "What needs to be done?"] }],
      ["Press Enter", 'page.keyboard.press("Enter")', { press: "Enter" }],
      ['Expect "2 items left"', 'expect(page.getByText("2 items left")).toBeVisible()', { expect: "2 items left" }],
      ['Check the checkbox in the "Buy milk" row', 'page.getByRole("listitem").filter({ hasText: "Buy milk" }).getByRole("checkbox").check()', { on: ["checkbox", "", 1] }],
      ["Click the Active link", 'page.getByRole("link", { name: "Active" }).click()', { on: ["link", "Active"] }],
      ['Expect no "Buy milk"', 'expect(page.getByText("Buy milk")).toBeHidden()', { expectNo: "Buy milk" }],
      ['Expect "1 item left"', 'expect(page.getByText("1 item left")).toBeVisible()', { expect: "1 item left" }],
    ],
  },
  {
    app: "django-admin",
    readyAt: "/admin/login/",
    steps: [
      ["Open /admin/", 'page.goto("/admin/")', { open: "/admin/" }],
      ['Type "tester" into Username', 'page.getByLabel("Username").fill("tester")', { type: "tester", on: ["textbox", "Username:"] }],
      ['Type "Sample-pass-1" into Password', 'page.getByLabel("Password").fill("Sample-pass-1")', { type: "Sample-pass-1", on: ["textbox", "Password:"] }],
      ['Click "Log in"', 'page.getByRole("button", { name: "Log in" }).click()', { on: ["button", "Log in"], leadsTo: "/admin/" }],
      ["Click Users", 'page.getByRole("link", { name: "Users", exact: true }).click()', { on: ["link", "Users"], leadsTo: "/admin/auth/user/" }],
      ['Type "user07" into the Search field', 'page.getByRole("textbox", { name: "Search" }).fill("user07")', { type: "user07", on: ["textbox", "Search"] }],
      ["Click the Search button", 'page.getByRole("button", { name: "Search" }).click()', { on: ["button", "Search"], leadsTo: "/admin/auth/user/*q=user07" }],
      ['Expect "1 user"', 'expect(page.getByText("1 user")).toBeVisible()', { expect: "1 user" }],
      ["Click the user07 link", 'page.getByRole("link", { name: "user07" }).click()', { on: ["link", "user07"], leadsTo: "/admin/auth/user/*/change/*" }],
      ['Expect Username to have the value "user07"', 'expect(page.getByLabel("Username")).toHaveValue("user07")', { expectValue: "user07", on: ["textbox", "Username:"] }],
    ],
  },
  {
    app: "gitea",
    readyAt: "/tester/demo/issues/3",
    steps: [
      ["Open /user/login?redirect_to=/tester/demo/issues", 'page.goto("/user/login?redirect_to=/tester/demo/issues")', { open: "/user/login?redirect_to=/tester/demo/issues" }],
      ['Type "tester" into Username', 'page.getByLabel("Username or Email Address").fill("tester")', { type: "tester", on: ["textbox", "Username or Email Address"] }],
      ['Type "Sample-pass-1" into Password', 'page.getByLabel("Password").fill("Sample-pass-1")', { type: "Sample-pass-1", on: ["textbox", "Password"] }],
      ['Click the "Sign In" button', 'page.getByRole("button", { name: "Sign In", exact: true }).click()', { on: ["button", "Sign In"], leadsTo: "/tester/demo/issues" }],
      ['Click "New Issue"', 'page.getByText("New Issue").click()', { on: ["link", "New Issue"], leadsTo: "/tester/demo/issues/new" }],
      ['Type "Issue {{$uuid}}" into Title', 'page.getByPlaceholder("Title").fill("Issue " + id)', { type: ISSUE, on: ["textbox", "Title"] }],
      ['Type "It is empty." into "Leave a comment"', 'page.getByPlaceholder("Leave a comment").fill("It is empty.")', { type: "It is empty.", on: ["textbox", "Leave a comment"] }],
      ['Click "Create Issue"', 'page.getByRole("button", { name: "Create Issue" }).click()', { on: ["button", "Create Issue"] }],
      ['Expect "Issue {{$uuid}}"', 'expect(page.getByRole("heading", { name: "Issue " + id })).toBeVisible()', { expect: ISSUE }],
      ['Expect "It is empty."', 'expect(page.getByText("It is empty.").first()).toBeVisible()', { expect: "It is empty." }],
    ],
    async undo(baseURL) {
      const issues = `${baseURL}/api/v1/repos/tester/demo/issues`;
      const [newest] = await (await fetch(issues)).json();
      if (!newest.title.startsWith("Issue ")) throw new Error("No issue was created");
      const { ok } = await fetch(`${issues}/${newest.number}`, { method: "DELETE", headers: { authorization: `Basic ${btoa("tester:Sample-pass-1")}` } });
      if (!ok) throw new Error("The new issue was not deleted");
    },
  },
];

/** @param {string} folder @param {Flow} flow @param {number} count */
export function writeCopies(folder, flow, count) {
  mkdirSync(folder, { recursive: true });
  for (let index = 0; index < count; index++) writeFileSync(path.join(folder, `${index}.steps`), flow.steps.map(([step]) => step).join("\n"));
}
