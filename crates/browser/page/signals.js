// What is recorded of an element, to know it again, and of the controls that it must not be mistaken for.

const TELLING_ATTRIBUTES = [
  "id", "name", "type", "href", "class", "placeholder", "title", "autocomplete", "rel", "formaction", "onclick", "aria-controls",
  "data-testid", "data-test-id", "data-test", "data-qa", "data-cy", "data-action", "data-target", "data-bs-target", "data-id", "hx-post", "hx-get",
];
const NEAREST_NEIGHBOURS = 8;
const MOST_LOOK_ALIKES = 20;
const MOST_CONTROLS = 1500;

/** The page's controls in its own order, shown or not. */
function allControls() {
  const mayBeOne = "a, button, input, select, textarea, summary, [role], [onclick], [tabindex], [contenteditable]";
  return elementsUnder(scopesOf(null)[0] ?? []).filter((element) => element.matches(mayBeOne) && (hasControlRole(element) || element.hasAttribute("onclick")));
}

/** @param {Element} element @param {...string} names */
const firstOf = (element, ...names) => names.map((name) => element.getAttribute(name)).find(Boolean);

/** How a page explains, in English, that something cannot be done. */
const HINDRANCE = /\b(not|no longer|cannot|can[’']t|unable|unavailable|sold out|out of stock|expired|ended|closed|locked|suspended|failed|error|must|requires?|limit|only)\b/gi;

/** How many such words stand around the element, outside any control. @param {Element} element */
function hindrancesAround(element) {
  const block = lineageOf(element).slice(1, 5).findLast((part) => (part.textContent ?? "").length < 600);
  let text = "";
  if (block) walkText(block, (piece) => (text += piece), (part) => part !== block && (hasControlRole(part) || part.localName === "label"));
  return text.match(HINDRANCE)?.length ?? 0;
}

/** @param {Element} element @returns {Record<string, string>} */
function attributesOf(element) {
  const { form, type } = /** @type {HTMLButtonElement} */ (element);
  const submits = form instanceof HTMLFormElement && type === "submit";
  const iconClasses = [...element.querySelectorAll("i, svg, use, img, path")].slice(0, 2).map((part) => firstOf(part, "data-icon", "data-testid", "href", "src", "class", "d"));
  const found = {
    ...Object.fromEntries(TELLING_ATTRIBUTES.map((name) => [name, element.getAttribute(name)])),
    // In any other field, the value is what somebody has entered.
    value: isTickable(element) || element.localName === "button" ? element.getAttribute("value") : null,
    name: firstOf(element, "formcontrolname", "ng-model", "wire:model", "x-model", "name"),
    form: form instanceof HTMLFormElement ? form.getAttribute("action") : null,
    submits: submits ? (firstOf(form, "action", "id") ?? "its form") : null,
    options: element instanceof HTMLSelectElement ? [...element.options].slice(1, 5).map(({ value }) => value).join("|") : null,
    icon: [...iconClasses, /[\p{L}\p{N}]/u.test(element.textContent ?? "") ? "" : element.textContent].filter(Boolean).join(" ").trim(),
    type: element.localName === "textarea" ? "several lines" : element.getAttribute("type"),
    href: firstOf(element, "routerlink", "href")?.replace(/[?&]utm_\w+=[^&#]*/g, ""),
  };
  // The cut is at the end of a word, so that half a secret cannot slip past redaction.
  const cut = (/** @type {string} */ text) => (text.length > 200 ? text.slice(0, 200).replace(/[^\s/?&]*$/, "") : text).toWellFormed();
  return Object.fromEntries(Object.entries(found).flatMap(([name, value]) => (value ? [[name, cut(tidy(value))]] : [])));
}

/** @param {Element | undefined} element */
const shortNameOf = (element) => (element ? bestNameOf(element).split(" ").slice(0, 20).join(" ").toWellFormed() : "");

/** @param {Element} element @param {Element[]} shown The controls that can be seen, with this one if it is one. */
function signalsAmong(element, shown) {
  const name = shortNameOf(element);
  const place = shown.indexOf(element);
  const isItsOwn = (/** @type {Query} */ scope) => namesOf(element).some(({ text, tier }) => tier < 3 && !isTickable(element) && scope.name?.startsWith(text));
  const scope = scopesAround(element, true).find((scope) => scope.name && !isItsOwn(scope));
  return {
    tag: element.localName,
    kind: kindOf(element) ?? "",
    name,
    is_control: lineageOf(element).slice(0, 4).some(isClickable),
    attributes: attributesOf(element),
    selector: selectorOf(element),
    within: scope ? [scope.kind, scope.name] : null,
    hindrances: place < 0 ? 0 : hindrancesAround(element),
    between: place < 0 ? ["", ""] : [shortNameOf(shown[place - 1]), shortNameOf(shown[place + 1])],
  };
}

/** @param {Element[]} controls @param {number} most @param {Element | undefined} overlay */
function firstShown(controls, most, overlay) {
  const shown = [];
  for (const control of controls) {
    if (shown.length >= most) break;
    if (concealment(control, "click") !== undefined && !isBehind(control, overlay)) shown.push(control);
  }
  return shown;
}

/** @param {Element} element */
function accessOf(element) {
  const [name, role] = [bestNameOf(element), roleOf(element)];
  const labels = [...labelsOf(element), ...referencedBy(element, "aria-labelledby")].map(visibleText);
  const sources = { label: [...labels, element.ariaLabel], placeholder: [element.getAttribute("placeholder")], title: [element.getAttribute("title")], content: isField(element) ? [] : [visibleText(element), spokenText(element)] };
  const source = Object.entries(sources).find(([, texts]) => name && texts.some((text) => tidy(text ?? "") === name));
  const isAlike = (/** @type {Element} */ other) => roleOf(other) === role && other.checkVisibility({ visibilityProperty: true }) && wordsOf(bestNameOf(other)).join() === wordsOf(name).join();
  const twins = name && hasControlRole(element) ? allControls().slice(0, MOST_CONTROLS).filter(isAlike) : [];
  return { role, named_by: source?.[0] ?? "", place: twins.length > 1 && twins.includes(element) ? twins.indexOf(element) : null };
}

/** An element's signals, and then those of its neighbours: the nearest controls, and its look-alikes. @param {number} handle @param {boolean} withNeighbours */
function signalsOf(handle, withNeighbours) {
  const element = elementOf(handle);
  const lineage = lineageOf(element);
  if (!withNeighbours) return [signalsAmong(element, [])];
  if (!lineage.slice(0, 4).some(isClickable)) return [{ ...signalsAmong(element, []), access: accessOf(element) }];
  const others = allControls().filter((control) => !lineage.includes(control) && !element.contains(control));
  const isEarlier = (/** @type {Element} */ other) => !!(element.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_PRECEDING);
  const [before, after] = [others.filter(isEarlier).reverse(), others.filter((other) => !isEarlier(other))];
  const overlay = coveringOverlay();
  const near = [...firstShown(before, NEAREST_NEIGHBOURS / 2, overlay).reverse(), element, ...firstShown(after, NEAREST_NEIGHBOURS / 2, overlay)];
  const words = wordsOf(shortNameOf(element)).filter((word) => word.length > 2);
  const own = TELLING_ATTRIBUTES.filter((name) => name !== "class" && element.getAttribute(name) && !/^(text|button)$/.test(element.getAttribute(name) ?? ""));
  const looksAlike = (/** @type {Element} */ other) => {
    if (near.includes(other)) return false;
    const text = (isField(other) ? (isField(element) && other.checkVisibility() ? bestNameOf(other) : "") : `${other.textContent} ${other.ariaLabel} ${other.getAttribute("title")} ${other.getAttribute("value")}`).toLowerCase();
    return words.some((word) => text.includes(word)) || own.some((name) => other.getAttribute(name) === element.getAttribute(name));
  };
  const alike = [before, after].flatMap((side) => firstShown(side.slice(0, MOST_CONTROLS).filter(looksAlike), MOST_LOOK_ALIKES / 2, overlay));
  const signals = signalsAmong(element, near);
  // Where a neighbour stands matters only if its name does not tell it apart.
  const briefly = (/** @type {Element} */ other) => {
    const name = shortNameOf(other);
    return wordsOf(name).join() === wordsOf(signals.name).join() ? signalsAmong(other, []) : { kind: kindOf(other) ?? "", name, attributes: attributesOf(other) };
  };
  return [{ ...signals, access: accessOf(element) }, ...[...near, ...alike].filter((other) => other !== element).map(briefly)];
}

/** Every control in a scope that the verb could act on, for healing to choose from. @param {Query | null} scope @param {Purpose} purpose */
function suspects(scope, purpose) {
  const overlay = coveringOverlay();
  const shown = firstShown(allControls(), MOST_CONTROLS, overlay);
  const inScope = elementsUnder(scopesOf(scope).flat());
  const isShown = new Set(shown);
  const isDrawnControl = (/** @type {Element} */ element) => !hasControlRole(element) && isClickable(element) && isVisible(element) && !isBehind(element, overlay);
  const suits = (/** @type {Element} */ element) => (misfit(element, purpose) ?? Infinity) < Penalty.WRONG_SORT;
  const found = inScope.filter((element) => (isShown.has(element) || isDrawnControl(element) || (purpose === "upload" && isFileField(element))) && suits(element));
  return found.slice(0, MOST_CONTROLS).map((element) => [handleOf(element), signalsAmong(element, shown)]);
}
