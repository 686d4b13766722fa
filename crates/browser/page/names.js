// Everything that a person might call an element.

/** @param {Element} element @param {string} attribute */
function referencedBy(element, attribute) {
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  return (element.getAttribute(attribute) ?? "").split(/\s+/).flatMap((id) => (id && root.getElementById(id)) || []);
}

/** @param {Element} element @returns {Element[]} */
function labelsOf(element) {
  // A form's fields shadow its properties, so `labels` may be a field of that name.
  const { labels } = /** @type {HTMLInputElement} */ (element);
  return labels instanceof NodeList ? [...labels] : [];
}

/** The labels that name a frame's editor, which stand in the parent frame. @type {string[]} */
let namesFromParentFrame = [];

/** @param {Element} element @returns {Name[]} */
function namesOf(element) {
  /** @type {Name[]} */
  const names = [];
  /** @param {number} tier @param {(string | null | undefined)[]} texts */
  const add = (tier, ...texts) => {
    for (const text of texts.map((text) => tidy(text ?? ""))) if (text) names.push({ text, tier });
  };
  /** @param {...string} attributes */
  const values = (...attributes) => attributes.map((name) => element.getAttribute(name));
  const field = isField(element);

  add(0, ...labelsOf(element).flatMap((label) => [visibleText(label), spokenText(label)]));
  // A list often names itself as a part of its label, so that its choice is read out too.
  add(0, referencedBy(element, "aria-labelledby").filter((part) => !field || part !== element).map(spokenText).join(" "), element.ariaLabel, element.getAttribute("alt"));
  if (element instanceof HTMLOptionElement) add(0, element.label);
  else if (field ? isTickable(element) : isClickable(element)) add(0, visibleText(element), spokenText(element));
  if (element === document.body) add(0, ...namesFromParentFrame);
  if (field && element.getRootNode() instanceof ShadowRoot) {
    const { host } = /** @type {ShadowRoot} */ (element.getRootNode());
    add(0, host.getAttribute("label"), host.ariaLabel, ...labelsOf(host).map(spokenText));
  }
  const isLabelled = names.length > 0;

  // "Phone (optional)" and "Cart (2)" are called "Phone" and "Cart".
  add(1, ...names.map(({ text }) => text.match(/^(.+?)\s*\([^()]*\)[\s:*]*$/)?.[1]));
  add(1, ...values("placeholder", "aria-placeholder", "data-placeholder", "title"));
  add(1, ...values(...element.getAttributeNames().filter((name) => /^data-.*(tooltip|original-title)(-content|-text)?$/.test(name))));
  // An icon button may carry its title on the icon. A list must not take the title of its first item.
  if (!field && !isLabelled && !element.textContent?.trim()) add(1, element.querySelector("[title]")?.getAttribute("title"));
  if (element.localName === "svg") add(1, element.querySelector("title")?.textContent);
  const prompt = field && !takesText(element) ? (element instanceof HTMLSelectElement ? element.options[0]?.label : textWithoutOptions(element)) : "";
  const isBlank = /^\s*[-–—]/.test(prompt ?? "");
  if (!isBlank) add(2, prompt);

  if (field || isChooser(element) || roleOf(element) === "frame") add(2, columnHeadingOf(element), isLabelled ? "" : textBeside(element));
  if (isBlank) add(2, prompt);
  if (isForAUserName(element)) add(3, "username");
  if (field || !names.some(({ text }) => wordsOf(text).length)) {
    const parts = field ? [element] : [element, ...element.querySelectorAll("i, svg, use, span, img")].slice(0, 5);
    const attributes = field ? ["name", "id", "type"] : ["id", "name", "class", "data-testid", "data-icon"];
    add(3, ...parts.flatMap((part) => attributes.map((name) => identifierWords(part.getAttribute(name) ?? "").join(" "))));
  }
  return names;
}

/** The one text field of a form that has one password, whatever it is labelled. @param {Element} element */
function isForAUserName(element) {
  if (!(element instanceof HTMLInputElement) || !/^(text|email)$/.test(element.type) || !element.form) return false;
  const countOf = (/** @type {string} */ selector) => element.form?.querySelectorAll(selector).length;
  return countOf("input[type=password]") === 1 && countOf("input:not([type]), input[type=text], input[type=email]") === 1;
}

/** What a home-made list shows of itself, whether or not it is open. @param {Element} list */
function textWithoutOptions(list) {
  let text = "";
  walkText(list, (piece) => (text += piece), (part) => withRole("listbox", "menu", "option")(part));
  return tidy(text);
}

/** @param {Element} element */
function columnHeadingOf(element) {
  const cell = element.closest("td");
  const headings = cell?.closest("table")?.rows[0];
  if (!cell || !headings || headings === cell.parentElement || !headings.querySelector("th")) return "";
  const heading = cellAt(headings, columnOf(cell));
  return heading ? visibleText(heading) : "";
}

/** @param {HTMLTableCellElement} cell */
function columnOf(cell) {
  const { cells } = /** @type {HTMLTableRowElement} */ (cell.parentElement);
  return [...cells].slice(0, cell.cellIndex).reduce((column, earlier) => column + earlier.colSpan, 0);
}

/** @param {HTMLTableRowElement} row @param {number} column */
function cellAt(row, column) {
  return [...row.cells].find((cell) => (column -= cell.colSpan) < 0);
}

const FIELDS = "input:not([type=hidden], [type=submit], [type=button]), select, textarea, [contenteditable], [role=combobox]";

/** Text that labels a field only by standing next to it: before it, or after a checkbox. @param {Element} field */
function textBeside(field) {
  // A hidden field that a script appended to the page stands beside nothing.
  if (field.parentElement === document.body && !isLaidOut(field)) return "";
  /** @type {("nextSibling" | "previousSibling")[]} */
  const directions = isTickable(field) ? ["nextSibling", "previousSibling"] : ["previousSibling"];
  /** @param {Element} element */
  const holdsAField = (element) => [element, ...element.querySelectorAll(FIELDS)].some((part) => part.matches(FIELDS) && isLaidOut(part));
  for (const level of lineageOf(field).slice(0, 5)) {
    for (const direction of directions) {
      for (let node = level[direction]; node; node = node[direction]) {
        if (node instanceof Element && holdsAField(node)) return "";
        if (node instanceof HTMLLabelElement && node.control && node.control !== field && isLaidOut(node.control)) return "";
        const isOwnControl = node instanceof Element && node.localName !== "label" && !(isTickable(field) && node.localName === "a") && (hasControlRole(node) || !!node.querySelector("button"));
        const text = node instanceof Element ? (isOwnControl ? "" : visibleText(node)) : node instanceof Text ? tidy(node.data) : "";
        if (wordsOf(text).length) return text.length <= 120 ? text : "";
      }
    }
    if (level.parentElement?.matches("form, body, fieldset, tr")) break;
  }
  const cell = field.closest("td")?.previousElementSibling;
  return cell && !holdsAField(cell) ? visibleText(cell) : "";
}

/**
 * The widget that a script put in the place of a hidden field: an editor, or a custom list.
 * @param {Element} field
 * @returns {Element | undefined}
 */
function replacementOf(field) {
  const { nextElementSibling: after, previousElementSibling: before, parentElement: parent } = field;
  const isWidget = field instanceof HTMLSelectElement
    ? (/** @type {Element} */ element) => isChooser(element) || takesText(element) || isStyledAs(element, /^(select|dropdown|chosen)/)
    : (/** @type {Element} */ element) => roleOf(element) === "frame" || (takesText(element) && element.localName !== "input");
  const isShown = (/** @type {Element} */ element) => element.checkVisibility() && !labelsOf(element).length;
  const wrapper = field instanceof HTMLSelectElement && parent && isWidget(parent) ? parent : undefined;
  const beside = [after, after?.nextElementSibling, before].flatMap((sibling) => (sibling ? elementsUnder([sibling]) : []));
  const widgets = beside.filter((element) => isWidget(element) && isShown(element));
  return wrapper ?? widgets.find(isChooser) ?? widgets[0];
}

/** What names a container: its label, its own heading, or the heading just above it. @param {Element} container @returns {Name[]} */
function titlesOf(container) {
  const names = namesOf(container);
  const own = container.querySelector("h1, h2, h3, h4, h5, h6, legend, caption, summary, [role=heading]");
  if (own) names.push({ text: visibleText(own), tier: 0 });
  names.push({ text: headingAbove(container), tier: 2 });
  for (const heading of container.querySelectorAll(":scope > thead th, :scope > tbody > tr:first-child > th, [role=columnheader]")) {
    names.push({ text: visibleText(heading), tier: 2 });
  }
  return names;
}

/** @param {Element} container */
function headingAbove(container) {
  for (const level of lineageOf(container).slice(0, 6)) {
    for (let sibling = level.previousElementSibling; sibling; sibling = sibling.previousElementSibling) {
      if (sibling.localName === container.localName && isLaidOut(sibling)) return "";
      const heading = isHeading(sibling) || sibling.localName === "label" ? sibling : sibling.querySelector("h1, h2, h3, h4, h5, h6");
      if (sibling.querySelector(container.localName) && container.localName !== "div") return "";
      if (heading) return visibleText(heading);
    }
  }
  return "";
}

/** The name to show for an element. @param {Element} element */
function bestNameOf(element) {
  const names = namesOf(element).filter(({ tier }) => tier < 3);
  const name = names.find(({ text }) => wordsOf(text).length) ?? names[0];
  return name?.text ?? (isField(element) ? "" : visibleText(element));
}
