// Finds rows, cards, sections and the like, and the value that stands next to a label.

const CONTAINER_KINDS = new Set([
  "item", "row", "column", "card", "dialog", "section", "form", "menu", "list", "table", "frame", "navigation", "header",
  "footer", "sidebar", "message", "cell",
]);

/** Kinds that any text inside them can name. The others need a label or a heading. */
const NAMED_BY_CONTENT = new Set(["item", "row", "card", "dialog", "message", "cell", "form", "header"]);

/** Visible elements that show `name` as their text or as a field's value. @param {Element[]} roots @param {string} name @returns {Candidate[]} */
function anchorsNamed(roots, name) {
  const likeness = likenessTo(name);
  const texts = textHolders(roots, name).map((element) => ({ element, text: visibleText(element) }));
  const filled = roots.flatMap((root) => [...root.querySelectorAll("input:not([type=hidden], [type=password], [type=checkbox], [type=radio]), img[alt]")]);
  const others = filled.map((element) => ({ element, text: element instanceof HTMLInputElement ? element.value : (element.getAttribute("alt") ?? "") }));
  return [...texts, ...others].flatMap(({ element, text }) => {
    const like = likeness(text);
    if (like === Likeness.NONE || !isVisible(element)) return [];
    const exact = like <= Likeness.EQUIVALENT;
    return [{ element, exact, rank: (exact ? 0 : 100) + (element.matches("input, img") ? 20 : 0) }];
  });
}

/** @param {Element[]} roots @param {string} kind @param {string | null | undefined} name @returns {Candidate[]} */
function containersIn(roots, kind, name) {
  const isInside = (/** @type {Element} */ element) => roots.some((root) => root !== element && encloses(root, element)) || (roots.length > 1 && roots.includes(element));
  if (!name) return unnamedContainers(elementsUnder(roots).filter(isInside), kind);

  const likeness = likenessTo(name);
  const anchors = anchorsNamed(roots, name);
  /** @type {Candidate[]} */
  const found = [];
  for (const element of elementsUnder(roots)) {
    const mayBeLabelled = !NAMED_BY_CONTENT.has(kind) || kind === "form" || element.hasAttribute("aria-label") || element.hasAttribute("aria-labelledby");
    const fit = mayBeLabelled && (kind !== "column" || element.hasAttribute("aria-label")) ? kindFit(element, kind) : -1;
    const match = fit >= 0 && bestMatch(titlesOf(element), likeness);
    if (match && isInside(element) && isVisible(element)) found.push({ element, exact: match.exact, rank: match.rank + fit });
  }
  for (const anchor of anchors) {
    const lineage = lineageOf(anchor.element).filter(isInside);
    const heading = lineage.slice(0, 3).find(isHeading);
    const column = kind === "column" ? anchor.element.closest("th") : null;
    if (column) {
      const rows = [...(column.closest("table")?.rows ?? [])].filter((row) => row !== column.parentElement);
      found.push({ ...anchor, element: column, roots: rows.flatMap((row) => cellAt(row, columnOf(column)) ?? []) });
    } else if (NAMED_BY_CONTENT.has(kind) || kind === "column") {
      const container = containerAround(lineage, kind);
      if (container) found.push({ ...anchor, element: container.element, rank: anchor.rank + container.fit + (heading || kind === "row" ? 0 : 5) });
    } else if (kind === "section" && (heading || anchor.element.closest("[aria-expanded]") || !hasControlRole(anchor.element))) {
      const start = heading ?? anchor.element;
      const isTitleOfFound = found.some(({ element }) => encloses(element, start) && likeness(visibleText(start)) < Likeness.NONE && !found.some((other) => other.roots));
      if (!isTitleOfFound) found.push({ ...anchor, element: start, rank: anchor.rank + (heading ? 1 : 30), roots: sectionUnder(start) });
    }
  }
  return found;
}

/** The nearest ancestor that is of the kind by its markup, or failing that by its looks. @param {Element[]} lineage @param {string} kind */
function containerAround(lineage, kind) {
  const fits = lineage.filter((element) => element !== document.body).map((element) => ({ element, fit: kindFit(element, kind) })).filter(({ fit }) => fit >= 0);
  const byLooks = KINDS[kind].length - 1;
  const isMarkedUp = ({ fit = 0 }) => fit < byLooks || byLooks === 0;
  // A list item that holds a whole list of look-alikes is not the row that was meant.
  const nearest = fits.find(isMarkedUp);
  const inner = fits.find(({ element, fit }) => fit === byLooks && isRepeated(element) && element.querySelector("a, button, input") && element.parentElement !== nearest?.element && isStacked(element));
  if (nearest && !(inner && fits.indexOf(inner) < fits.indexOf(nearest) && kind === "row")) return nearest;
  return inner ?? fits.find(({ element }) => element.querySelector("a, button, input")) ?? fits[0];
}

/** Whether the element spans its parent, as a row does and a cell does not. @param {Element} element */
function isStacked(element) {
  return element.getBoundingClientRect().width > 0.8 * (element.parentElement?.getBoundingClientRect().width ?? 0);
}

/** @param {Element[]} elements @param {string} kind @returns {Candidate[]} */
function unnamedContainers(elements, kind) {
  const isHeaderRow = (/** @type {Element} */ row) => row.matches("thead > tr, tfoot > tr") || (row.localName === "tr" && !row.querySelector("td")) || !!row.querySelector(":scope > [role=columnheader]");
  const isSiteNavigation = (/** @type {Element} */ element) => !!element.closest("nav, header, footer");
  for (const [fit, fits] of KINDS[kind].entries()) {
    const found = elements.filter((element) => fits(element) && !(kind === "row" && isHeaderRow(element)) && isVisible(element));
    const content = found.filter((element) => !isSiteNavigation(element));
    const kept = /^(row|item|card)$/.test(kind) && content.length ? content : found;
    if (kept.length) return kept.map((element) => ({ element, exact: true, rank: fit }));
    // A table with no rows has none; what else repeats on the page must not stand in for them.
    if (kind === "row" && elements.some((element) => roleOf(element) === "table" && isVisible(element))) break;
  }
  return [];
}

/** A heading and what follows it, up to the next heading of its level. @param {Element} heading */
function sectionUnder(heading) {
  const levelOf = (/** @type {Element} */ element) => Number(element.localName.match(/^h(\d)$/)?.[1] ?? element.ariaLevel ?? 7);
  const isTitleBar = (/** @type {Element | null} */ parent) => !!parent && parent !== document.body && (visibleText(parent) === visibleText(heading) || parent.localName === "header" || withClass("header|heading|head|title")(parent));
  let start = heading;
  while (isTitleBar(start.parentElement) && !start.parentElement?.querySelector(FIELDS)) start = /** @type {Element} */ (start.parentElement);
  const roots = [start];
  for (let next = start.nextElementSibling; next; next = next.nextElementSibling) {
    const isTwin = next.localName === start.localName && next.className === start.className && (start !== heading || !isHeading(heading)) && !!start.className;
    if (isTwin || (roleOf(next) === "heading" && levelOf(next) <= levelOf(heading))) break;
    roots.push(next);
  }
  return roots;
}

/** In a scope that is a table's row, the cell under the heading `name`. @param {Element[]} roots @param {string} name @returns {Candidate[]} */
function cellsHeaded(roots, name) {
  const likeness = likenessTo(name);
  return roots.flatMap((row) => (row instanceof HTMLTableRowElement ? [...row.cells] : [])).flatMap((cell) => {
    const match = bestMatch([{ text: columnHeadingOf(cell), tier: 0 }], likeness);
    return match ? [{ element: cell, ...match, text: shownIn(cell) }] : [];
  });
}

/** An element's text or, failing that, what the field in it holds. @param {Element} element */
function shownIn(element) {
  const field = element.matches(FIELDS) ? element : element.querySelector(FIELDS);
  return visibleText(element) || (field && contentOf(field)) || "";
}

/** The text that stands next to the label `name`. @param {Element[]} roots @param {string} name @returns {Candidate[]} */
function valuesLabelled(roots, name) {
  const likeness = likenessTo(name);
  return anchorsNamed(roots, name).flatMap(({ element: label, exact, rank }) => {
    const own = visibleText(label);
    const [, lead, rest] = own.match(/^(.*?[:：=])\s*(\S.*)$/) ?? own.match(/^(.*?)\s+([-−+(]?[^\p{L}\s\d]?\s?\d.*)$/u) ?? [];
    if (!exact && lead && likeness(lead) < Likeness.NONE) {
      const isWhole = likeness(lead) <= Likeness.EQUIVALENT;
      const beside = isWhole ? undefined : valueBeside(label);
      return [{ ...(beside ?? { element: label, text: rest }), exact: isWhole, rank: isWhole ? 1 : rank }];
    }
    const value = valueBeside(label);
    const isMinor = lineageOf(label).slice(0, 3).some((element) => hasControlRole(element)) || !!label.closest("thead");
    return value ? [{ ...value, exact, rank: rank + (isMinor ? 10 : 0) }] : [];
  });
}

/** @param {Element} label @returns {{element: Element, text: string} | undefined} */
function valueBeside(label) {
  const control = label.closest("label")?.control;
  if (control) return { element: control, text: contentOf(control) ?? "" };
  const heading = label.closest("th");
  const rows = heading?.closest("table")?.rows;
  if (heading && rows && !heading.parentElement?.querySelector("td") && heading.parentElement === rows[0] && heading.closest("thead, tbody")?.localName === "thead") {
    const cell = rows.length === 2 ? cellAt(rows[1], columnOf(heading)) : undefined;
    return cell && { element: cell, text: visibleText(cell) };
  }
  for (const level of lineageOf(label).slice(0, 4)) {
    let text = "";
    for (let node = level.nextSibling; node; node = node.nextSibling) {
      if (node instanceof Text) text += node.data;
      if (!(node instanceof Element) || !(isLaidOut(node) || (node.matches("br, dd, td") && node.checkVisibility()))) continue;
      if (wordsOf(text).length) break;
      const shown = shownIn(node);
      // An empty cell or definition is an empty value: the next label must not be taken for it.
      const isSlot = node.localName === "dd" || (node.localName === "td" && !node.nextElementSibling);
      if (wordsOf(shown).length || isSlot) return { element: node, text: tidy(`${text.replace(/^\s*[:：]/, "")}${shown}`) };
    }
    if (wordsOf(text).length) return { element: parentOf(level) ?? level, text: tidy(text.replace(/^\s*[:：]/, "")) };
    const parent = parentOf(level);
    if (!parent || parent.localName === "tr") return undefined;
    if (wordsOf(visibleText(parent)).join("") === wordsOf(visibleText(label)).join("")) continue;
    // A figure above its caption, as on a dashboard.
    const above = level.previousElementSibling;
    return above && parent.childElementCount <= 3 ? { element: above, text: visibleText(above) } : undefined;
  }
  return undefined;
}
