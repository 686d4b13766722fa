/** @typedef {import('@playwright/test').Locator} Locator @typedef {import('@playwright/test').Page | import('@playwright/test').FrameLocator | Locator} Root */

/** @param {string} text */
export const escaped = (text) => text.replace(/[.*+?^${}()|[\]\\/]/g, '\\$&');
const LETTER = 'A-Za-z0-9\\u00c0-\\u024f\\u0370-\\u052f';
const PUNCTUATION = '\\s!-/:-@[-`{-~\\u00a0-\\u00bf\\u2010-\\u2bff\\ue000-\\uf8ff';

/** A regular expression whose flags stand at its start, as in `(?i)total`. @param {string} source */
export function regex(source) {
  const [lead = '', flags] = source.match(/^\(\?([ims]+)\)/) ?? [];
  return new RegExp(source.slice(lead.length), flags);
}

/** A name, whatever its letter case and punctuation. @param {string} name */
export function words(name) {
  const gap = `[${PUNCTUATION}]*`;
  const pieces = name.split(new RegExp(`[${PUNCTUATION}]+`)).filter(Boolean).map(escaped);
  return new RegExp(pieces.length ? `^${gap}${pieces.join(gap)}${gap}$` : `^\\s*${escaped(name)}\\s*$`, 'i');
}

/** A text that neither starts nor ends inside a word or a number, whatever its letter case and spacing. @param {string} text */
export function phrase(text, { whole = false } = {}) {
  const pattern = text.trim().split(/\s+/).map(escaped).join('\\s*');
  if (whole) return new RegExp(`^\\s*${pattern}\\s*$`, 'i');
  const before = /^\d/.test(text) ? `(?<![${LETTER}]|\\d[.,]|(?:^|\\s)-)` : new RegExp(`^[${LETTER}]`).test(text) ? `(?<![${LETTER}])` : '';
  const after = /\d$/.test(text) ? `(?![${LETTER}]|[.,]\\d)` : new RegExp(`[${LETTER}]$`).test(text) ? `(?![${LETTER}])` : '';
  return new RegExp(before + pattern + after, 'i');
}

/** @type {Record<string, string>} */
const CONTAINERS = {
  row: 'tr:not(thead > tr), li, [role=row], [role=listitem]',
  item: 'li, [role=listitem], [role=option], [role=menuitem], [role=treeitem]',
  cell: 'td, th, [role=cell], [role=gridcell]',
  card: 'article, .card, .tile, [class$=-card], [class*="-card "]',
  dialog: 'dialog, [role=dialog], [role=alertdialog], .modal',
  section: 'section, fieldset, details, aside, nav, [role=region], [role=group], [role=tabpanel]',
  form: 'form, [role=form], [role=search]',
  menu: 'menu, [role=menu], [role=menubar]',
  list: 'ul, ol, dl, select, [role=list], [role=listbox], [role=tree]',
  table: 'table, [role=table], [role=grid]',
  message: '[role=alert], [role=status], .alert, .toast, .message, .notification',
  navigation: 'nav, [role=navigation]',
  header: 'header, [role=banner]',
  footer: 'footer, [role=contentinfo]',
  sidebar: 'aside, [role=complementary]',
};

/** The innermost row, card or other part that has this label or holds this text. @param {Root} root @param {string} kind @param {string} [name] */
export function container(root, kind, name) {
  const all = root.locator(CONTAINERS[kind]).filter({ visible: true });
  if (name === undefined) return all;
  const page = all.page();
  const [has, labelled] = [page.getByText(phrase(name)), root.getByLabel(phrase(name)).or(root.getByTitle(phrase(name)))];
  return all.filter({ has, hasNot: page.locator(CONTAINERS[kind]).filter({ has }) }).or(all.and(labelled));
}

/** What stands next to a label. @param {Root} root @param {string} label */
export function valueBeside(root, label) {
  return root.getByText(words(label)).filter({ visible: true }).locator('xpath=ancestor-or-self::*[following-sibling::*][1]/following-sibling::*[1]');
}

/** An element's own document if it is a frame, or else the element. @param {Locator} element */
export async function inside(element) {
  return (await element.first().evaluate((own) => /^i?frame$/.test(own.localName))) ? element.first().contentFrame() : element;
}

/** What an element shows or holds, or one of its attributes. @param {Locator} element @param {string} [attribute] */
export function textOf(element, attribute) {
  return element.evaluate((own, name) => {
    if (name !== undefined) {
      const property = Reflect.get(own, name);
      if (typeof property === 'boolean') return property ? 'true' : '';
      return String((/^(value|href|src)$/.test(name) ? property : undefined) ?? own.getAttribute(name) ?? property ?? '');
    }
    if (own instanceof HTMLSelectElement) return [...(own.multiple ? own.options : own.selectedOptions)].map(({ label }) => label).join('\n');
    return own instanceof HTMLInputElement || own instanceof HTMLTextAreaElement ? own.value : /** @type {HTMLElement} */ (own).innerText.trim();
  }, attribute);
}

/** Picks an option from a native list or a drawn one. @param {Locator} list @param {string} option */
export async function choose(list, option) {
  if (await list.evaluate((own) => own instanceof HTMLSelectElement)) {
    const byLabel = list.locator('option').filter({ hasText: words(option) });
    await list.selectOption((await byLabel.count()) ? { label: (await byLabel.first().innerText()).trim() } : option);
    return;
  }
  await list.click();
  const page = list.page();
  if (await page.evaluate(() => document.activeElement?.matches('input:not([readonly])'))) await page.keyboard.type(option);
  const options = page.locator('[role=option], [role=menuitem], [role=listbox] *, .menu *, .dropdown-menu *');
  await page.getByText(words(option)).filter({ visible: true }).and(options).or(page.getByRole('option', { name: words(option) })).first().click();
}
