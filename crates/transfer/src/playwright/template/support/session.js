import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';

import { expect, test } from '@playwright/test';

import { phrase } from './locators.js';

/** @typedef {import('@playwright/test').BrowserContext} Context @typedef {import('@playwright/test').Page} Page */

const [QUIET_MS, LONGEST_WAIT_MS] = [250, 5000];

/** The tabs of one test, and what has happened in them. A server error or an unanswered dialog fails the test. */
export class Session {
  /** @type {string[]} */ dialogs = [];
  /** @type {string[]} */ uncaught = [];
  /** @type {import('@playwright/test').APIResponse | undefined} */ response;
  /** @type {string[]} */ #faults = [];
  /** @type {import('@playwright/test').Download[]} */ #downloads = [];
  /** @type {Map<object, number>} */ #requests = new Map();
  /** @type {Map<string, Page[]>} */ #tabs = new Map();
  /** @type {Context[]} */ #contexts = [];
  /** @type {((dialog: import('@playwright/test').Dialog) => Promise<void>) | undefined} */ #answer;
  #role = '';
  #status = 0;
  #lastActivity = 0;

  /** @param {import('@playwright/test').Browser} browser @param {string | undefined} baseURL */
  constructor(browser, baseURL) {
    this.browser = browser;
    this.baseURL = baseURL;
  }

  get page() {
    return /** @type {Page} */ (this.#tabs.get(this.#role)?.findLast((tab) => !tab.isClosed()));
  }

  /** A request that goes on for long is a stream or a poll. */
  get isQuiet() {
    return [...this.#requests.values()].every((began) => Date.now() - began > LONGEST_WAIT_MS / 2);
  }

  /** @param {Context} context */
  async adopt(context) {
    const tabs = /** @type {Page[]} */ ([]);
    this.#tabs.set(this.#role, tabs);
    context.on('page', (tab) => tabs.push(tab.on('download', (file) => this.#downloads.push(file))));
    context.on('weberror', (thrown) => this.uncaught.push(thrown.error().message));
    context.on('request', (request) => /^(document|fetch|xhr)$/.test(request.resourceType()) && this.#requests.set(request, Date.now()));
    const forget = (/** @type {object} */ request) => this.#requests.delete(request) && (this.#lastActivity = Date.now());
    context.on('requestfinished', forget).on('requestfailed', forget);
    context.on('response', (response) => {
      const isOwn = URL.canParse(this.page?.url()) && [this.page.url(), this.baseURL].some((own) => own && new URL(own).origin === new URL(response.url()).origin);
      if (response.request().isNavigationRequest() && !response.frame().parentFrame()) this.#status = response.status();
      if (response.status() >= 500 && isOwn) this.#faults.push(`The site answered ${response.status()} to ${response.url()}`);
    });
    context.on('dialog', (dialog) => {
      const answer = this.#answer;
      this.#answer = undefined;
      this.dialogs.push(dialog.message());
      if (!answer && /^(confirm|prompt)$/.test(dialog.type())) this.#faults.push(`No step answers the dialog "${dialog.message()}"`);
      return answer ? answer(dialog) : dialog.type() === 'beforeunload' ? dialog.accept() : dialog.dismiss();
    });
    await context.newPage();
  }

  /** Waits until the page has finished reacting. */
  async settle() {
    const began = Date.now();
    while (Date.now() - began < LONGEST_WAIT_MS && (!this.isQuiet || Date.now() - Math.max(began, this.#lastActivity) < QUIET_MS)) await pause(25);
  }

  /** @param {string} address */
  #inFull(address) {
    if (/^[a-z]+:\/\//i.test(address)) return address;
    if (!this.baseURL) throw new Error(`Set BASE_URL to the site on which ${address} is.`);
    const base = new URL(this.baseURL);
    const folder = base.pathname.replace(/\/$/, '');
    return address.startsWith(`${folder}/`) ? base.origin + address : `${base.origin}${folder}/${address.replace(/^\//, '')}`;
  }

  /** @param {string} address */
  async open(address) {
    if (this.page.url() !== 'about:blank') await this.settle();
    const whole = this.#inFull(address);
    this.baseURL ??= new URL(whole).origin;
    this.response = undefined;
    await this.page.goto(whole);
  }

  address() {
    return `${this.page.url()} ${new URLSearchParams(`=${this.page.url().replaceAll('&', '%26')}`).get('')}`;
  }

  /** All that can be seen, in frames and open shadow roots too. */
  async text() {
    const shown = () => {
      /** @param {Document | ShadowRoot} root @returns {Element[]} */
      const shadowed = (root) => [...root.querySelectorAll('*')].flatMap(({ shadowRoot }) => (shadowRoot ? [...shadowRoot.children, ...shadowed(shadowRoot)] : []));
      const parts = [document.body, ...shadowed(document), ...document.querySelectorAll('input[type=submit], input[type=button]')].filter((part) => part?.checkVisibility());
      return parts.map((part) => (part instanceof HTMLInputElement ? part.value : /** @type {HTMLElement} */ (part).innerText)).join('\n');
    };
    // A document that is being left has no text, and the next is read instead.
    const read = (/** @type {import('@playwright/test').Frame} */ frame) => frame.evaluate(shown).catch(() => (frame.isDetached() ? '' : frame.evaluate(shown)));
    return (await Promise.all(this.page.frames().map(read))).join('\n');
  }

  /** @param {string} [text] */
  willAcceptDialog(text) {
    this.dialogs = [];
    this.#answer = (dialog) => dialog.accept(text);
  }

  willDismissDialog() {
    this.dialogs = [];
    this.#answer = (dialog) => dialog.dismiss();
  }

  /** Of the last request or page. A server error that is asked about is no fault. */
  takeStatus() {
    const status = this.response?.status() ?? this.#status;
    this.#faults = this.#faults.filter((fault) => !fault.startsWith(`The site answered ${status} `));
    return status;
  }

  /** @param {string} address */
  async get(address) {
    this.response = await this.page.request.get(this.#inFull(address));
    if (this.response.status() >= 500) this.#faults.push(`The site answered ${this.response.status()} to ${address}`);
  }

  /** Of the response's JSON, such as `items.0.id`. @param {string} name */
  async field(name) {
    const found = name.split(/[.[\]]+/).filter(Boolean).reduce((value, key) => value?.[key], await this.response?.json());
    expect(found, `the response's ${name}`).toBeDefined();
    return typeof found === 'string' ? found : JSON.stringify(found);
  }

  /** Its text. @param {string} name */
  async download(name) {
    const find = () => this.#downloads.findLast((file) => phrase(name).test(file.suggestedFilename()));
    await expect.poll(() => !!find(), `a download named ${name}`).toBe(true);
    return readFile(String(await find()?.path()), 'utf8');
  }

  /** @param {import('@playwright/test').Locator} control @param {string} name Of a file in the folder `files`. */
  async upload(control, name) {
    const file = path.join(path.dirname(test.info().config.configFile ?? '.'), 'files', name);
    if (await control.evaluate((own) => own.matches('input[type=file]'))) return control.setInputFiles(file);
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), control.click()]);
    return chooser.setFiles(file);
  }

  /** It fails by throwing or by returning false. @param {string} script @param {Record<string, string>} args */
  async run(script, args) {
    expect(await this.page.evaluate(`(async (args) => {\n${script}\n})(${JSON.stringify(args)}).then((result) => result !== false)`)).toBe(true);
  }

  /** The page and every list on it. @param {number} screens */
  async scroll(screens) {
    await this.page.evaluate((screens) => {
      const lists = [...document.body.querySelectorAll('*')].filter((own) => /auto|scroll/.test(getComputedStyle(own).overflowY));
      for (const own of [document.scrollingElement, ...lists]) own?.scrollBy({ top: own.clientHeight * screens, behavior: 'instant' });
      return new Promise(requestAnimationFrame);
    }, screens);
  }

  /** @param {string} title */
  async switchTo(title) {
    const tabs = this.#tabs.get(this.#role) ?? [];
    await expect(async () => {
      const titles = await Promise.all(tabs.map((tab) => (tab.isClosed() ? '' : tab.title())));
      const place = [true, false].map((whole) => titles.findIndex((own) => phrase(title, { whole }).test(own))).find((found) => found >= 0);
      expect(place, `a tab called ${title}`).toBeDefined();
      tabs.push(...tabs.splice(Number(place), 1));
    }).toPass({ timeout: LONGEST_WAIT_MS });
    await this.page.bringToFront();
  }

  /** With no cookies and no storage. */
  async restart() {
    await this.settle();
    this.#contexts.push(await this.browser.newContext());
    await this.adopt(/** @type {Context} */ (this.#contexts.at(-1)));
  }

  /** Each role has a browser of its own. @param {string} role */
  async actAs(role) {
    await this.settle();
    this.#role = role.toLowerCase();
    if (!this.#tabs.has(this.#role)) await this.restart();
  }

  async finish() {
    await this.settle();
    await Promise.all(this.#contexts.map((context) => context.close()));
    expect(this.#faults).toEqual([]);
  }
}
