// What sort of thing an element is, judged by its markup and by how it looks.

/** @type {Record<string, string>} */
const ROLE_BY_TAG = {
  button: "button", summary: "button", textarea: "textbox", option: "option", img: "img", svg: "img", tr: "row",
  td: "cell", th: "cell", li: "listitem", ul: "list", ol: "list", dl: "list", table: "table", form: "form",
  dialog: "dialog", nav: "navigation", header: "banner", footer: "contentinfo", aside: "complementary",
  article: "article", iframe: "frame", frame: "frame", h1: "heading", h2: "heading", h3: "heading", h4: "heading",
  h5: "heading", h6: "heading", menu: "menu",
};

/** @type {Record<string, string>} */
const ROLE_BY_INPUT_TYPE = { checkbox: "checkbox", radio: "radio", range: "slider", file: "file", hidden: "" };

/** @param {Element} element @returns {string} */
function roleOf(element) {
  const explicit = element.getAttribute("role")?.split(" ")[0];
  if (explicit && explicit !== "none" && explicit !== "presentation") return explicit;
  if (element instanceof HTMLInputElement) return isButtonInput(element) ? "button" : (ROLE_BY_INPUT_TYPE[element.type] ?? "textbox");
  if (element instanceof HTMLSelectElement) return isListBox(element) ? "listbox" : "combobox";
  if (element.localName === "a") return element.hasAttribute("href") ? "link" : "";
  if (element.hasAttribute("contenteditable") || element === document.body) return isEditor(element) ? "textbox" : "";
  return ROLE_BY_TAG[element.localName] ?? "";
}

/** Whether one of the words in the element's classes or id fits. @param {Element} element @param {RegExp} word */
function isStyledAs(element, word) {
  return identifierWords(`${element.getAttribute("class") ?? ""} ${element.getAttribute("id") ?? ""}`).some((part) => word.test(part));
}

/** @param {string} identifier */
function identifierWords(identifier) {
  return wordsOf(identifier.replace(/([a-z])([A-Z])/g, "$1 $2"));
}

/** @param {Element} element */
function takesText(element) {
  if (element instanceof HTMLInputElement) return !isButtonInput(element) && !/^(checkbox|radio|file|hidden)$/.test(element.type);
  return element instanceof HTMLTextAreaElement || isEditor(element) || !!(/** @type {any} */ (element).editContext);
}

/** @param {Element} element */
function isTickable(element) {
  if (element instanceof HTMLInputElement) return element.type === "checkbox" || element.type === "radio";
  return /^(checkbox|radio|switch|menuitemcheckbox|menuitemradio)$/.test(roleOf(element)) || element.hasAttribute("aria-pressed");
}

/** @param {Element} element */
function isFileField(element) {
  return element instanceof HTMLInputElement && element.type === "file";
}

/** Opens or shows a list of options. @param {Element} element */
function isChooser(element) {
  const popup = element.getAttribute("aria-haspopup");
  return element instanceof HTMLSelectElement || /^(combobox|listbox|radiogroup)$/.test(roleOf(element)) || (!!popup && popup !== "false" && popup !== "dialog");
}

/** Named by a label rather than by its content. @param {Element} element */
function isField(element) {
  const isNative = /^(input|select|textarea)$/.test(element.localName) && !isButtonInput(element) && roleOf(element) !== "";
  return isNative || /^(textbox|searchbox|combobox|listbox|slider|spinbutton|checkbox|radio|switch)$/.test(roleOf(element));
}

/** @param {Element} element */
function hasControlRole(element) {
  return isField(element) || /^(button|link|tab|option|treeitem|menuitem.*)$/.test(roleOf(element));
}

/** Made to be clicked, though its markup may not say so. @param {Element} element */
function isClickable(element) {
  if (hasControlRole(element) || element.hasAttribute("onclick")) return true;
  if (element.localName === "label" || element === document.body) return false;
  const parent = parentOf(element);
  return getComputedStyle(element).cursor === "pointer" && !(parent && getComputedStyle(parent).cursor === "pointer");
}

/** @param {Element} element */
function isHeading(element) {
  return roleOf(element) === "heading" || /^(legend|caption|summary|figcaption)$/.test(element.localName);
}

/** @param {Element} element */
function isDisabled(element) {
  if (element.matches(":disabled")) return true;
  const looksDisabled = element.matches(".disabled, .disabled > *") && getComputedStyle(element).pointerEvents === "none";
  return looksDisabled || lineageOf(element).some((ancestor) => ancestor.ariaDisabled === "true");
}

/** @param {Element} element @returns {boolean | null} */
function isTicked(element) {
  if (element instanceof HTMLInputElement) return isTickable(element) ? element.checked : null;
  if (element instanceof HTMLOptionElement) return element.selected;
  const state = element.ariaChecked ?? element.ariaPressed ?? element.ariaSelected;
  if (state !== null) return state === "true";
  return /** @type {HTMLInputElement | null} */ (element.querySelector("input[type=checkbox], input[type=radio]"))?.checked ?? null;
}

/** One of several siblings of the same make. @param {Element} element */
function isRepeated(element) {
  const alike = (/** @type {Element | null} */ other) => other?.localName === element.localName && other.classList[0] === element.classList[0];
  const { previousElementSibling: before, nextElementSibling: after } = element;
  return [before, after, before?.previousElementSibling ?? null, after?.nextElementSibling ?? null].some(alike);
}

/** @param {Element} element */
function isBoxed(element) {
  const style = getComputedStyle(element);
  return style.boxShadow !== "none" || (parseFloat(style.borderBottomWidth) > 0 && parseFloat(style.borderLeftWidth) > 0);
}

/** @param {...string} roles @returns {(element: Element) => boolean} */
const withRole = (...roles) => (element) => roles.includes(roleOf(element));

/** A class such as `card` or `product-card`, but not `card-title`. @param {string} words @returns {(element: Element) => boolean} */
const withClass = (words) => {
  const ending = new RegExp(`(^|[-_])(${words})$`, "i");
  return (element) => [...element.classList, element.getAttribute("id") ?? ""].some((name) => ending.test(name.replace(/([a-z])([A-Z])/g, "$1-$2")));
};

/** @param {Element} element */
const isIcon = (element) => (roleOf(element) === "img" || element.localName === "i" || isStyledAs(element, /^icon$/) || isClickable(element)) && wordsOf(visibleText(element)).length === 0 && !isField(element);

/** Wrappers around wrappers are looked through. @param {Element} element @returns {boolean} */
const isMadeOfParts = (element) =>
  !hasControlRole(element) && roleOf(element) !== "cell" && (element.childElementCount > 1 || (element.childElementCount === 1 && isMadeOfParts(element.children[0])));

/**
 * For each kind word, its tests: first what it is by its markup, then what passes for it by its looks.
 * @type {Record<string, ((element: Element) => boolean)[]>}
 */
const KINDS = {
  "button": [(e) => roleOf(e) === "button" || e.localName === "button" || (isStyledAs(e, /^(btn|button)$/) && !isField(e) && isClickable(e)), (e) => !isField(e) && isClickable(e)],
  "link": [(e) => roleOf(e) === "link" || e.localName === "a", (e) => !isField(e) && isClickable(e)],
  "icon": [isIcon, (e) => !isField(e) && isClickable(e)],
  "field": [(e) => takesText(e) || (isField(e) && !isTickable(e)), isField],
  "text field": [takesText],
  "text area": [(e) => takesText(e) && e.localName !== "input", takesText],
  "checkbox": [(e) => roleOf(e) === "checkbox" || e.matches("input[type=checkbox]"), isTickable],
  "radio button": [withRole("radio", "menuitemradio")],
  "switch": [withRole("switch"), (e) => isTickable(e) || roleOf(e) === "button"],
  "dropdown": [isChooser, (e) => takesText(e) || isClickable(e)],
  "option": [withRole("option", "radio", "menuitem", "menuitemradio"), (e) => isTickable(e) || isClickable(e) || roleOf(e) === "listitem"],
  "slider": [withRole("slider")],
  "tab": [withRole("tab"), (e) => !isField(e) && isClickable(e)],
  "menu item": [withRole("menuitem", "menuitemcheckbox", "menuitemradio"), (e) => !isField(e) && isClickable(e)],
  "heading": [isHeading, withClass("title|heading|header")],
  "image": [withRole("img")],
  "message": [withRole("alert", "status"), withClass("alert|toast|message|notification|banner|snackbar|notice|flash|error")],
  "cell": [withRole("cell", "gridcell", "columnheader", "rowheader")],
  "item": [withRole("listitem", "option", "menuitem", "treeitem"), withRole("row", "article"), withClass("item"), isRepeated],
  "row": [withRole("row"), withRole("listitem"), (e) => isMadeOfParts(e) && (isRepeated(e) || withClass("row|item|line")(e))],
  "column": [withClass("column|col|lane"), (e) => isMadeOfParts(e) && isRepeated(e)],
  "card": [(e) => roleOf(e) === "article" || withClass("card|tile")(e), (e) => isMadeOfParts(e) && (isBoxed(e) || isRepeated(e) || roleOf(e) === "listitem")],
  "dialog": [(e) => withRole("dialog", "alertdialog")(e) || e.matches(":popover-open"), withClass("modal|dialog|popup"), (e) => getComputedStyle(e).position === "fixed"],
  "section": [(e) => /^(section|fieldset|details|aside|nav)$/.test(e.localName) || withRole("region", "group", "tabpanel", "radiogroup")(e)],
  "form": [withRole("form", "search"), withClass("form")],
  "menu": [withRole("menu", "menubar"), withRole("navigation"), (e) => withClass("menu|dropdown")(e) || isChooser(e)],
  "list": [withRole("list", "listbox", "tree"), (e) => withRole("table", "grid", "combobox")(e) || withClass("list")(e)],
  "table": [withRole("table", "grid", "treegrid"), withClass("table|grid")],
  "frame": [withRole("frame")],
  "navigation": [withRole("navigation"), withClass("nav|navbar|navigation")],
  "header": [withRole("banner"), (e) => withClass("header|navbar")(e) || isHeading(e)],
  "footer": [withRole("contentinfo"), withClass("footer")],
  "sidebar": [withRole("complementary"), withClass("sidebar")],
};

/** 0 if the element is of the kind, more the looser the likeness, -1 if it is not. @param {Element} element @param {string} kind */
function kindFit(element, kind) {
  return KINDS[kind]?.findIndex((fits) => fits(element)) ?? -1;
}

/** The kind word that a person would use for the element. @param {Element} element */
function kindOf(element) {
  if (isFileField(element)) return "field";
  if (element instanceof HTMLSelectElement) return isListBox(element) ? "list" : "dropdown";
  if (takesText(element)) return "field";
  const kinds = ["radio button", "switch", "checkbox", "tab", "menu item", "option", "button", "link", "dropdown", "slider", "heading", "image"];
  return kinds.find((kind) => KINDS[kind][0](element)) ?? null;
}
