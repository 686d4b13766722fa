import { test as base, expect as baseExpect } from '@playwright/test';

import { mailDomain, variables } from './environment.js';
import { phrase } from './locators.js';
import { Session } from './session.js';
import { Values } from './values.js';

export * from './locators.js';
export * from './values.js';

/** @type {import('@playwright/test').Fixtures<{ session: Session, values: Values }, {}, import('@playwright/test').PlaywrightTestArgs & import('@playwright/test').PlaywrightTestOptions, import('@playwright/test').PlaywrightWorkerArgs>} */
const fixtures = {
  session: async ({ browser, context, baseURL }, use) => {
    const session = new Session(browser, baseURL);
    await session.adopt(context);
    await use(session);
    await session.finish();
  },
  // Always the current tab, which a link may have opened.
  page: ({ session }, use) =>
    use(new Proxy(session.page, {
      get(_, key) {
        const member = Reflect.get(session.page, key);
        return typeof member === 'function' && key !== 'constructor' ? member.bind(session.page) : member;
      },
    })),
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  values: ({}, use) => use(new Values(variables, mailDomain)),
};

export const test = base.extend(fixtures);

export const expect = baseExpect.extend({
  /** Whether the text can be seen, in any frame. @param {Session} session @param {string} text */
  async toShow(session, text) {
    if (!text.trim()) throw new Error('The text to look for is empty.');
    const [wanted, deadline] = [phrase(text), Date.now() + this.timeout];
    for (;;) {
      // What was there before the action is still there until its requests are answered.
      const isQuiet = session.isQuiet;
      const pass = wanted.test(await session.text());
      if ((pass !== this.isNot && isQuiet) || Date.now() > deadline) return { pass, message: () => `"${text}" is ${pass ? '' : 'not '}on the page` };
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  },
});
