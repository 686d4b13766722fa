// Turns a target into the elements that it may mean, best first.

/** Ranks are sums of these, so that an earlier concern always outweighs a later one. */
const Penalty = { BEHIND_OVERLAY: 100000, TRANSPARENT: 10000, WRONG_SORT: 1000, PARTIAL: 100, TIER: 10 };

/** @param {Name[]} names @param {(text: string) => number} likeness */
function bestMatch(names, likeness) {
  let best;
  for (const { text, tier } of names) {
    const like = likeness(text);
    if (like === Likeness.NONE) continue;
    const exact = like <= Likeness.EQUIVALENT && tier < 3;
    const rank = (exact ? 0 : Penalty.PARTIAL) + (exact || tier > 1 ? tier : 0) * Penalty.TIER + (tier === 3 && like > Likeness.EQUIVALENT ? Penalty.TIER : 0);
    if (!best || rank < best.rank) best = { rank, exact, starts: like <= Likeness.STARTS };
  }
  return best;
}

/**
 * How unsuitable an element is for a verb: 0 is what the verb is made for, undefined is out of the question.
 * @param {Element} element @param {Purpose} purpose @returns {number | undefined}
 */
function misfit(element, purpose) {
  const second = (/** @type {boolean} */ will) => (will ? Penalty.WRONG_SORT : undefined);
  switch (purpose) {
    case "type":
      return takesText(element) ? 0 : isChooser(element) && isField(element) ? Penalty.TIER / 2 : undefined;
    case "select":
      if (isChooser(element)) return isField(element) ? 0 : Penalty.TIER / 2;
      return takesText(element) || element.localName === "fieldset" ? 3 * Penalty.TIER : second(isClickable(element) && !isTickable(element));
    case "option":
      if (withRole("option", "menuitem", "menuitemradio", "menuitemcheckbox", "treeitem", "radio")(element)) return 0;
      return isField(element) && !isTickable(element) ? undefined : Penalty.TIER / 2;
    case "check":
      return isTickable(element) ? 0 : undefined;
    case "upload":
      return isFileField(element) ? 0 : !isField(element) ? 3 * Penalty.TIER : undefined;
    case "value":
      return isField(element) && !isTickable(element) ? 0 : Penalty.WRONG_SORT;
    case "click":
      return takesText(element) ? 2.5 * Penalty.TIER : 0;
    default:
      return 0;
  }
}

/** A checkbox is often invisible, and drawn by its label. @param {Element} element */
function surfaceOf(element) {
  if (!(element instanceof HTMLInputElement) || !(isTickable(element) || isFileField(element))) return element;
  const { width, left, right } = element.getBoundingClientRect();
  const isUsable = isLaidOut(element) && width > 2 && right + scrollX > 0 && left > -1000;
  const beside = element.nextElementSibling?.matches("label, span") ? [element.nextElementSibling] : [];
  return isUsable ? element : ([...labelsOf(element), ...beside].find(isLaidOut) ?? element);
}

/** The penalty for not being plainly seen, or undefined if it cannot be used at all. @param {Element} element @param {Purpose} purpose */
function concealment(element, purpose) {
  if (purpose === "exist" || (purpose === "upload" && isFileField(element))) return 0;
  const surface = surfaceOf(element);
  if (isVisible(surface) || editorAround(surface)) return 0;
  const parent = parentOf(surface);
  if (!parent) return undefined;
  // A native control made transparent over its own drawing still takes the input, as does an editor's tiny field.
  const isOverlaid = isField(surface) && surface.checkVisibility({ visibilityProperty: true }) && isVisible(parent) && surface.ariaHidden !== "true";
  if (isOverlaid && (isLaidOut(surface) || takesText(surface))) return 0;
  return isLaidOut(surface) && (purpose === "click" || purpose === "check") ? Penalty.TRANSPARENT : undefined;
}

/** @param {Element[]} roots @param {string | null | undefined} name @param {string | null | undefined} kind @param {Purpose} purpose */
function controlsIn(roots, name, kind, purpose) {
  const likeness = name ? likenessTo(name) : undefined;
  const holders = name ? textHolders(roots, name) : [];
  const aroundText = new Set(holders.flatMap((holder) => lineageOf(holder).slice(0, 6)));
  const mayHaveAName = (/** @type {Element} */ element) =>
    aroundText.has(element) || /^(input|select|textarea|button|a|img|svg|i|summary|fieldset|body)$/.test(element.localName) ||
    element.matches("[role], [aria-label], [title], [onclick], [tabindex], [contenteditable]") || (!element.firstChild && element.matches("[class], [id]"));

  /** @type {Candidate[]} */
  const found = [];
  for (const source of elementsUnder(roots)) {
    if (likeness && !mayHaveAName(source)) continue;
    const isReplaced = /^(select|textarea)$/.test(source.localName) && concealment(source, purpose) === undefined;
    const element = isReplaced ? replacementOf(source) : source;
    if (!element || (isReplaced && (!likeness || roleOf(element) === "frame"))) continue;
    const fit = kind && kind !== "text" ? kindFit(source, kind) : 0;
    const unsuited = fit < 0 ? undefined : misfit(source, purpose);
    if (unsuited === undefined) continue;
    const names = () => (source.localName === "fieldset" ? titlesOf(source) : namesOf(source));
    const match = likeness ? bestMatch(names(), likeness) : { rank: 0, exact: true, starts: true };
    if (!match || (match.rank >= Penalty.PARTIAL + 3 * Penalty.TIER && !isClickable(source) && kind !== "icon" && kind !== "image")) continue;
    // A list may take clicks as a whole, and then it is the words in it that say where to click.
    if (!match.exact && !kind && !hasControlRole(source) && aroundText.has(source) && !holders.includes(source) && /^(click|point|option)$/.test(purpose)) continue;
    const hidden = concealment(element, purpose);
    if (hidden === undefined) continue;
    // For a click, "Save changes" is a better "Save" than plain text is; "Undo save" is not.
    const bonus = purpose === "click" && !match.exact && match.starts && match.rank === Penalty.PARTIAL ? -Penalty.PARTIAL / 2 : 0;
    // Pointing at the words beside a tick box means the words.
    const isMerelyBeside = isField(source) && (purpose === "point" || (purpose === "click" && isTickable(source) && match.rank % Penalty.PARTIAL >= 2 * Penalty.TIER));
    const isPassive = !kind && (isMerelyBeside || !isClickable(source));
    found.push({ element, exact: match.exact, rank: match.rank + bonus + unsuited + hidden + fit + (isPassive ? 6 * Penalty.TIER : 0) + (hasControlRole(element) ? 0 : 2) });
  }

  const takesPlainText = (!kind || kind === "text" || kind === "heading") && !/^(type|select|check)$/.test(purpose);
  for (const holder of likeness && takesPlainText ? holders : []) {
    const lineage = lineageOf(holder).slice(0, 4);
    const heading = lineage.find(isHeading);
    const like = /** @type {NonNullable<typeof likeness>} */ (likeness)(visibleText(holder));
    const isOwned = found.some(({ element }) => lineage.includes(element) || (!kind && purpose !== "point" && labelsOf(element).some((label) => lineage.includes(label))));
    if (like === Likeness.NONE || isOwned || (kind === "heading" && !heading) || !isVisible(holder)) continue;
    const exact = like <= Likeness.EQUIVALENT;
    const clickRank = getComputedStyle(holder).cursor === "pointer" ? 2 : heading ? Penalty.WRONG_SORT : 6 * Penalty.TIER;
    const base = purpose === "click" ? clickRank : purpose === "value" ? Penalty.WRONG_SORT : 3 * Penalty.TIER;
    found.push({ element: holder, exact, rank: base + (exact ? 0 : Penalty.PARTIAL) });
  }
  return found;
}

/** @param {Element[]} roots @param {Query} query @param {Purpose} purpose @returns {Candidate[]} */
function candidatesIn(roots, { name, kind, kindWords, css, xpath, handle }, purpose) {
  if (handle != null) return [{ element: elementOf(handle), exact: true, rank: 0 }];
  if (css || xpath) {
    const selected = css ? elementsUnder(roots).filter((element) => element.matches(css)) : roots.flatMap((root) => evaluateXPath(String(xpath), root));
    return selected.flatMap((element) => {
      const rank = concealment(element, purpose);
      return rank === undefined ? [] : [{ element, exact: true, rank }];
    });
  }
  const cells = name && (kind ? /^(value|cell|column)$/.test(kind) : purpose === "read") ? cellsHeaded(roots, name) : [];
  if (cells.some(({ exact }) => exact)) return cells;
  const isContainer = !!kind && CONTAINER_KINDS.has(kind) && !(/^(type|check|upload)$/.test(purpose) || (purpose === "select" && kind !== "section"));
  const found =
    kind === "value" ? (name ? valuesLabelled(roots, name) : [])
    : isContainer ? containersIn(roots, kind, name)
    : controlsIn(roots, name, kind && CONTAINER_KINDS.has(kind) ? null : kind, purpose);
  if (!kind || found.some(({ exact }) => exact && !(isContainer && purpose === "click" && kind === "menu"))) return found;

  // The kind word may be the end of the name, as in "Gift card", and a menu is opened by the control that names it.
  const wholeNames = name ? (kindWords ?? []).map((word) => `${name} ${word}`) : purpose === "state" ? [] : [kind];
  if (name && kind === "menu" && purpose !== "read") wholeNames.push(name);
  const byWholeName = wholeNames.flatMap((whole) => controlsIn(roots, whole, null, purpose)).filter(({ exact, element }) => exact && (purpose !== "read" || isField(element)));
  return byWholeName.length ? byWholeName : found;
}

/** @param {string} path @param {Element} root */
function evaluateXPath(path, root) {
  const result = document.evaluate(path, root, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  const nodes = Array.from({ length: result.snapshotLength }, (_, index) => result.snapshotItem(index));
  return nodes.filter((node) => node instanceof Element).filter((element) => encloses(root, element));
}

/** The parts of the page that a scope stands for, each as a list of roots. @param {Query | null | undefined} scope @returns {Element[][]} */
function scopesOf(scope) {
  if (!scope) return document.documentElement ? [[document.body ?? document.documentElement]] : [];
  const kinds = scope.name && !scope.kind ? ["section", "dialog", "form", "row", "card", "list", "table"] : [scope.kind];
  const all = kinds.map((kind) => matchesOf({ ...scope, kind }, "read"));
  const matches = all.find((found) => found[0]?.exact) ?? all.find((found) => found.length) ?? [];
  const chosen = scope.ordinal ? [matches.at(scope.ordinal > 0 ? scope.ordinal - 1 : -1)] : matches;
  return chosen.flatMap((match) => (match ? [match.roots ?? [match.element]] : []));
}

/** The equally best matches in this frame, in the order of the page. @param {Query} query @param {Purpose} purpose @param {boolean} [counting] */
function matchesOf(query, purpose, counting = !!query.ordinal) {
  const candidates = scopesOf(query.within).flatMap((roots) => candidatesIn(roots, query, purpose));
  const overlay = candidates.length ? coveringOverlay() : undefined;
  for (const candidate of candidates) if (isBehind(surfaceOf(candidate.element), overlay)) candidate.rank += Penalty.BEHIND_OVERLAY;
  candidates.sort((a, b) => a.rank - b.rank);
  const best = candidates[0];
  if (!best) return [];

  // A count takes in every exact match, whether by label, by placeholder or by nearby text.
  const isAsGood = (/** @type {Candidate} */ { rank, exact }) =>
    rank === best.rank || (counting && exact === best.exact && (rank - best.rank) % Penalty.TIER === 0 && rank - best.rank <= 2 * Penalty.TIER);
  const byElement = new Map(candidates.filter(isAsGood).reverse().map((candidate) => [candidate.element, candidate]));
  const wrappers = new Set(query.css || query.xpath ? [] : [...byElement.keys()].flatMap((element) => lineageOf(element).slice(1)));
  const innermost = [...byElement.values()].filter(({ element }) => !wrappers.has(element));
  if (innermost.length < 2) return innermost;
  const order = new Map(elementsUnder([document.documentElement]).map((element, index) => [element, index]));
  return innermost.sort((a, b) => (order.get(a.element) ?? 0) - (order.get(b.element) ?? 0));
}

/** Matches with the same effect are interchangeable, so choosing among them is no guess. @param {Candidate} match @param {Purpose} purpose */
function effectOf({ element, text }, purpose) {
  if (purpose === "read" || purpose === "value") return `reads ${text ?? contentOf(element) ?? visibleText(element)}`;
  if (purpose === "state") return `is ${isDisabled(element)} ${isTicked(element)}`;
  const href = element instanceof HTMLAnchorElement ? element.getAttribute("href") : null;
  const isScripted = () => [...element.attributes].some(({ name }) => /^(onclick|data-|hx-)/.test(name) && !/^data-(v-|test|tooltip)/.test(name));
  if (purpose === "click" && href && !/^(#?$|#!$|javascript:)/.test(href) && !isScripted()) return `opens ${/** @type {HTMLAnchorElement} */ (element).href}`;
  const { form, type, name, value, formAction } = /** @type {HTMLButtonElement} */ (element);
  if (purpose === "click" && form && type === "submit" && !isScripted() && !element.closest("tr, li")) return `submits ${handleOf(form)} ${name} ${value} ${formAction}`;
  return null;
}

/**
 * What Signoff learns of the best matches.
 * @param {Query} query @param {Purpose} purpose @param {boolean} counting @param {string[]} frameNames
 */
function search(query, purpose, counting, frameNames) {
  namesFromParentFrame = frameNames;
  const matches = matchesOf(query, purpose, counting || !!query.ordinal);
  const reads = purpose === "read" || purpose === "value";
  return matches.map((match) => {
    const { element, rank, exact, roots } = match;
    const value = match.text ?? contentOf(element);
    const shown = isListBox(element) || value === null ? (roots ?? [element]) : [];
    return {
      handle: handleOf(element),
      rank,
      exact,
      effect: matches.length > 1 && !counting ? effectOf(match, purpose) : null,
      covered: rank >= Penalty.BEHIND_OVERLAY,
      disabled: isDisabled(element),
      ticked: isTicked(element),
      name: exact ? null : shorten(bestNameOf(element), 80),
      password: element.matches("input[type=password]"),
      text: reads ? (shown.length ? shown.map(visibleText).join(" ") : value) : null,
      value: reads || purpose === "type" ? value : null,
    };
  });
}

/**
 * How to search a frame from its parent: null if it is hidden or out of scope.
 * @param {Element} frame @param {Query | null} query
 */
function frameContext(frame, query) {
  if (!isVisible(frame)) return null;
  const hiddenFields = [...document.querySelectorAll("textarea")].filter((field) => !isLaidOut(field) && replacementOf(field) === frame);
  const names = [frame, ...hiddenFields].flatMap(namesOf).filter(({ tier }) => tier < 3).map(({ text }) => text);
  /** Drops the outer scopes that are satisfied here. @param {Query} inner @returns {Query} */
  const remaining = (inner) => {
    if (!inner.within) return inner;
    const holdsFrame = inner.within.handle == null && scopesOf(inner.within).some((roots) => roots.some((root) => encloses(root, frame)));
    return { ...inner, within: holdsFrame ? null : remaining(inner.within) };
  };
  return { query: query && remaining(query), names, covered: isBehind(frame, coveringOverlay()) };
}

/** The names of what the verb could act on, for an error to offer. @param {Purpose} purpose */
function namesOnOffer(purpose) {
  const isUsable = (/** @type {Element} */ element) => hasControlRole(element) && misfit(element, purpose) !== undefined && concealment(element, purpose) === 0;
  const controls = elementsUnder(scopesOf(null)[0] ?? []).filter(isUsable).slice(0, 400);
  return [...new Set(controls.map((element) => shorten(bestNameOf(element), 60)))].filter(Boolean);
}
