import { test as base, expect } from "@playwright/test";

import { McpServer } from "./mcp-server.js";
import { ScriptedModel } from "./model.js";
import { Server } from "./server.js";
import { Site } from "./site.js";
import { Tester } from "./tester.js";
import { Tracker } from "./tracker.js";

export { expect };

/** The badge of the result or the run that is open. */
export const verdict = ({ page }) => page.locator(".facts .badge");

export const test = base.extend({
  hasModel: [true, { option: true }],
  serverEnv: [{}, { option: true }],
  // eslint-disable-next-line no-empty-pattern -- as below
  database: [async ({}, use, { project }) => use((Server.isOnPostgres = project.name === "postgres")), { scope: "worker", auto: true }],

  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern
  model: async ({}, use) => {
    const model = await new ScriptedModel().start();
    await use(model);
    model.stop();
  },

  // eslint-disable-next-line no-empty-pattern -- as above
  site: async ({}, use) => {
    const site = await new Site().start();
    await use(site);
    site.stop();
  },

  // eslint-disable-next-line no-empty-pattern -- as above
  mcp: async ({}, use) => {
    const mcp = await new McpServer().start();
    await use(mcp);
    mcp.stop();
  },
  // eslint-disable-next-line no-empty-pattern -- as above
  tracker: async ({}, use) => {
    const tracker = await new Tracker().start();
    await use(tracker);
    tracker.stop();
  },

  server: async ({ model, hasModel, serverEnv }, use) => {
    const server = await new Server({ ...(hasModel && model.env), ...serverEnv }).start();
    await use(server);
    await server.discard();
  },

  // A panic in the front end, or a breach of its content policy, fails whatever test meets it.
  context: async ({ context }, use) => {
    const errors = [];
    context.on("weberror", (error) => errors.push(String(error.error())));
    context.on("console", (message) => /panicked|Content Security Policy/.test(message.text()) && errors.push(message.text()));
    await use(context);
    // A tab that a test left open would go on reconnecting through all later tests.
    await Promise.all(context.browser().contexts().filter((one) => one !== context).map((one) => one.close()));
    expect(errors).toEqual([]);
  },

  tester: async ({ page, server }, use) => use(await new Tester(page, server).signIn()),

  /** Another browser profile, which is not signed in yet. */
  other: async ({ browser, server }, use) => {
    const profile = await browser.newContext();
    await use(new Tester(await profile.newPage(), server));
    await profile.close();
  },
});
