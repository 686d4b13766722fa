// Says in words which element is meant, for recorded steps and errors.

/**
 * The rows, cards and sections around an element, nearest first, each with a name.
 * @param {Element} element @param {boolean} [nearestOnly] Stops at the first that has a name.
 */
function scopesAround(element, nearestOnly) {
  const own = visibleText(element);
  /** @type {Query[]} */
  const scopes = [];
  for (const container of lineageOf(element).slice(1)) {
    if (container === document.body || (nearestOnly && scopes.some(({ name }) => name) && !isField(element))) break;
    const kinds = ["dialog", "row", "card", "section", "form", "table", "navigation", "header", "footer", "sidebar"];
    const kind = kinds.find((kind) => KINDS[kind][0](container)) ?? (kindFit(container, "row") > 0 ? "row" : undefined);
    // A bar of buttons may look like a row, but is no record of anything.
    if (!kind || (nearestOnly && kind === "row" && [...container.children].every(withRole("button")))) continue;
    const heading = container.querySelector("h1, h2, h3, h4, h5, h6, legend, caption, summary, [role=heading]");
    const names = new Set();
    const add = (/** @type {string | null} */ name) => name && name !== own && name.length <= 70 && /\p{L}/u.test(name) && names.add(name);
    add(heading && visibleText(heading));
    add(container.ariaLabel ?? referencedBy(container, "aria-labelledby").map(visibleText).join(" "));
    if (/^(row|card)$/.test(kind)) {
      for (const part of [...container.querySelectorAll("a, th, td, label, b, strong, span, p, div")].slice(0, 30)) if (names.size < 3) add(visibleText(part));
      add(tidy([...container.childNodes].filter((node) => node instanceof Text).map(({ data }) => data).join(" ")));
    }
    if (!/^(row|card|section)$/.test(kind)) scopes.push({ kind });
    scopes.push(...[...names].slice(0, 3).map((name) => ({ name, kind })));
  }
  return scopes;
}

/** @param {Element} element @returns {string} */
function selectorOf(element) {
  for (const attribute of ["data-testid", "data-test", "id", "name"]) {
    const value = element.getAttribute(attribute);
    const selector = value && !/\d{3}|:/.test(value) && `${element.localName}[${attribute}="${CSS.escape(value)}"]`;
    if (selector && /** @type {ParentNode} */ (element.getRootNode()).querySelectorAll(selector).length === 1) return selector;
  }
  const parent = element.parentElement;
  if (!parent) return element.localName;
  return `${selectorOf(parent)} > ${element.localName}:nth-child(${[...parent.children].indexOf(element) + 1})`;
}

/** Ways to name an element, the most readable first. Signoff keeps the first that finds it and nothing else. @param {number} handle @returns {Query[]} */
function wordings(handle) {
  const element = elementOf(handle);
  const kind = kindOf(element);
  const all = namesOf(element).filter(({ tier }) => tier < 3 || !isField(element));
  const texts = [bestNameOf(element), ...all.map(({ text }) => text), element.matches("input[type=password]") ? "password" : ""].filter(Boolean);
  // A count in a name, as in "Issues 3", is different on the next run.
  const steady = texts.flatMap((text) => [text.replace(/[\s(]+\d+\)?$/, ""), text]).map((text) => text.replace(/[\s:*]+$/, ""));
  const names = [...new Set(steady.map((text) => (text.length > 60 ? text.slice(0, 60).replace(/\s\S*$/, "").toWellFormed() : text)))].filter(Boolean).slice(0, 4);
  /** @type {Query[]} */
  const plain = names.map((name) => ({ name, kind }));
  if (kind && (!all.some(({ tier }) => tier < 3) || isTickable(element))) plain.push({ kind });
  const scopes = scopesAround(element).slice(0, 8);
  const ways = plain.flatMap((query) => {
    const scoped = scopes.map((within) => ({ ...query, within }));
    return query.name ? [query, ...scoped] : [...scoped, query];
  });
  return [...ways, { css: selectorOf(element) }];
}

/** @param {Element} element */
function inWords(element) {
  const text = shorten(bestNameOf(element), 50);
  const id = element.getAttribute("id");
  const tag = `<${element.localName}${id ? ` id="${id}"` : element.classList.length ? ` class="${shorten(element.classList.value, 50)}"` : ""}>`;
  return text ? `"${text}" (${tag})` : tag;
}
