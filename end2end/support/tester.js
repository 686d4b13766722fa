// What a tester does in the interface, in one tab.

import { expect } from "@playwright/test";

export class Tester {
  constructor(page, server) {
    Object.assign(this, { page, server });
    this.message = page.getByRole("textbox", { name: "Message", exact: true });
    this.card = page.getByRole("region", { name: "Approval needed" });
    this.chat = page.getByRole("region", { name: "Conversation", exact: true });
  }

  async signIn(mode = "Agent") {
    await this.page.goto(this.server.link);
    await this.page.getByRole("radio", { name: mode }).check();
    return this;
  }

  async chooseMode(name) {
    await this.page.getByTitle("Agent mode").click();
    await this.page.getByRole("menuitemradio", { name }).click();
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  text(text) {
    return this.chat.getByText(text, { exact: true });
  }

  async goTo(section) {
    await this.page.getByRole("navigation", { name: "Sections" }).getByRole("link", { name: section }).click();
  }

  async say(text) {
    await this.idle();
    await this.message.fill(text);
    await this.message.press("Enter");
    await expect(this.message).toHaveValue("");
    await expect(this.chat.locator(".prompt").last()).toContainText(text.slice(0, 5));
  }

  async attach(...files) {
    await this.button("Attach").click();
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.button("Upload from computer").click()]);
    await chooser.setFiles(files);
    await expect(this.page.locator(".composer")).toContainText(files.at(-1).name, { timeout: 60_000 });
    await expect(this.page.locator(".attachments .working")).toHaveCount(0, { timeout: 60_000 });
  }

  async addServer(name, { url }) {
    await this.api("servers/add", { name, address: { url } });
    await expect.poll(async () => (await this.api("servers")).at(-1).state).toBe("connected");
  }

  async idle() {
    await expect(this.button("Send")).toBeVisible();
  }

  async fromMenu(item) {
    await this.button("Conversation menu").click();
    await this.button(item).click();
  }

  /** Calls the API with this browser's session. */
  api(path, body = {}) {
    return this.page.evaluate(async ([path, body]) => {
      const headers = { "content-type": "application/json", authorization: `Bearer ${JSON.parse(localStorage["signoff.token"])}` };
      const response = await fetch(`/api/${path}`, { method: "POST", headers, body: JSON.stringify(body) });
      if (!response.ok) throw new Error(await response.text());
      return response.json();
    }, [path, body]);
  }

  /** An edit as a page makes it. Returns the id of the record that it links to. */
  async act(tool, input) {
    const [link] = (await this.api("act", { tool, input })).links ?? [];
    return link && Object.values(link.record).flat().at(-1);
  }

  /** Allows the card, or all of a batch, and waits until the turn has gone on from it. */
  async allow() {
    const card = await this.card.elementHandle();
    await this.card.getByRole("button", { name: /^Allow( \(\d+\))?$/ }).click();
    await card.waitForElementState("hidden");
  }

  async open(path) {
    await this.page.goto(this.server.origin + path);
  }

  async titles() {
    return (await this.api("tests", { query: "", trashed: false })).items.map(({ content }) => content.title);
  }

  async addTests(...titles) {
    for (const title of titles) await this.api("act", { tool: "create_test_case", input: { title, steps: ["Open /", 'Expect "Products"'], base_url: await this.demoUrl() } });
  }

  async demoUrl() {
    return (await this.api("overview")).demo_url;
  }

  get conversation() {
    return Number(this.page.url().split("/").at(-1));
  }
}

/** A model's call that creates a test case. */
export const create = (title, more = {}) => ["create_test_case", { title, steps: ["Open /", 'Expect "Products"'], ...more }];
