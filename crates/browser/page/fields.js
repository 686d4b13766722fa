// What fields hold, and the parts of typing and choosing that have to happen inside the page.

/** What a field holds, or null for anything else. @param {Element} element @returns {string | null} */
function contentOf(element) {
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map((option) => option.label).join(", ");
  if (element instanceof HTMLInputElement && isFileField(element)) return [...(element.files ?? [])].map((file) => file.name).join(", ");
  const editor = editorAround(element);
  if (editor) {
    let text = "";
    walkText(editor, (piece) => (text += piece), (part) => isStyledAs(part, /^(gutter|gutters|linenumber|margin|measure)$/));
    return tidy(text);
  }
  if (element instanceof HTMLInputElement && isChooser(element) && !element.value && !isBoxed(element)) return choiceShownBeside(element);
  if (element.matches("fieldset, [role=radiogroup]")) {
    const radios = elementsUnder([element]).filter(withRole("radio"));
    if (radios.length) return radios.filter(isTicked).map(bestNameOf).join();
  }
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) return isButtonInput(element) ? null : element.value;
  if (element instanceof HTMLElement && takesText(element)) return element.innerText;
  if (!isField(element) && !isChooser(element)) return null;
  return element.ariaValueText ?? element.ariaValueNow ?? ((roleOf(element) === "listbox" ? visibleText(element) : textWithoutOptions(element)) || element.querySelector("input")?.value || "");
}

/** A list with a search box shows what was chosen beside that box, which it leaves empty. @param {Element} box */
function choiceShownBeside(box) {
  const isAside = (/** @type {Element} */ part) => isStyledAs(part, /^(placeholder|default|menu|remove|clear)$/) || withRole("listbox", "menu", "button")(part) || part.localName === "label";
  const names = namesOf(box).filter(({ tier }) => tier === 0 || tier === 2).map(({ text }) => text);
  for (const wrapper of lineageOf(box).slice(1, 6)) {
    let text = "";
    walkText(wrapper, (piece) => (text += piece), (part) => isAside(part) && !encloses(part, box));
    if (labelsOf(box).some((label) => wrapper.contains(label)) || names.includes(tidy(text)) || wrapper.matches("form, body")) break;
    if (tidy(text) || isBoxed(wrapper)) return tidy(text);
  }
  return "";
}

/** @param {Element} element */
function requireUsable(element) {
  if (isDisabled(element)) throw new NotReady("is disabled");
  // An editor's own field may be a speck under its drawing; then it is the editor that must be within reach.
  const { width, height } = element.getBoundingClientRect();
  bringIntoReach(width > 2 && height > 2 && isLaidOut(element) ? element : (lineageOf(element).slice(1).find(isLaidOut) ?? element));
}

/** For values that a browser takes only through its own pickers, which a page cannot tell from a person's choice. @param {Element} element */
function announceChange(element) {
  element.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  element.dispatchEvent(new Event("change", { bubbles: true }));
}

/**
 * Focuses a field and selects its content, and says how the text gets in.
 * @param {number} handle @param {string | null} pickerValue Given unless the text is secret. @param {boolean} isSecret
 * @returns {"keys" | "editor" | "locked" | "done" | "list"}
 */
function prepareToType(handle, pickerValue, isSecret) {
  const element = /** @type {HTMLElement} */ (elementOf(handle));
  if (!takesText(element)) return "list";
  requireUsable(element);
  // A date picker's field may be read-only only until it is clicked.
  if (element.matches("input[readonly], textarea[readonly]")) {
    if (focusedElement() !== element) return "locked";
    throw new NotReady("is read-only");
  }
  element.focus({ preventScroll: true });
  if (element !== document.body && !encloses(element, focusedElement())) throw new NotReady("does not keep the focus");
  if (element instanceof HTMLInputElement && /^(date|time|datetime-local|month|week|color|range)$/.test(element.type)) {
    const value = (pickerValue ?? "").trim();
    element.value = value;
    if (element.value.toLowerCase() !== value.toLowerCase().replace(" ", "t")) {
      throw new Error(`the ${element.type} field does not take "${value}"${element.type === "date" ? ". Write the date as YYYY-MM-DD" : ""}`);
    }
    announceChange(element);
    return "done";
  }
  // Screenshots and the live view must not show a secret that goes into an ordinary field, or one that may become so.
  if (isSecret) element.style.setProperty("-webkit-text-security", "disc");
  if (editorAround(element)) return "editor";
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) element.select();
  else getSelection()?.selectAllChildren(element);
  return "keys";
}

/** Null when the field has gone, as it may once it is filled. @param {number} handle */
function typedValue(handle) {
  const element = elementByHandle[handle]?.deref();
  return element?.isConnected ? (element instanceof HTMLInputElement ? element.value : contentOf(element)) : null;
}

/** @param {number} handle */
function tickedState(handle) {
  const element = elementByHandle[handle]?.deref();
  return element?.isConnected ? isTicked(element) : null;
}

/** @param {number} handle */
function focusOn(handle) {
  const element = /** @type {HTMLElement} */ (elementOf(handle));
  requireUsable(element);
  element.focus({ preventScroll: true });
}

/**
 * Chooses from a native list, or says what sort of list it is.
 * @param {number} handle @param {string} wanted @returns {"done" | "open" | "closed"}
 */
function chooseNative(handle, wanted) {
  const select = elementOf(handle);
  if (!(select instanceof HTMLSelectElement)) {
    return select.localName === "fieldset" || withRole("listbox", "radiogroup")(select) ? "open" : "closed";
  }
  requireUsable(select);
  const likeness = likenessTo(wanted);
  const offered = [...select.options].filter((option) => !option.hidden);
  const ranked = offered.map((option) => ({ option, like: Math.min(likeness(option.label), option.value === wanted ? Likeness.STARTS - 0.5 : Likeness.NONE) }));
  const tier = (/** @type {number} */ like) => (like === Likeness.INCLUDES ? Likeness.STARTS : like);
  const best = Math.min(...ranked.map(({ like }) => tier(like)));
  const matches = ranked.filter(({ like }) => like < Likeness.NONE && tier(like) === best).map(({ option }) => option);
  const listed = (/** @type {HTMLOptionElement[]} */ options) => options.slice(0, 12).map(({ label }) => `"${shorten(label, 50)}"`).join(", ") + (options.length > 12 ? ", …" : "");
  if (!matches.length) throw new NotReady(`has no option "${wanted}". It offers ${listed(offered) || "nothing"}`);
  if (new Set(matches.map(({ value }) => value)).size > 1) throw new NotReady(`has several options like "${wanted}": ${listed(matches)}`);
  if (matches[0].matches(":disabled")) throw new NotReady(`has its option "${matches[0].label}" disabled`);
  select.focus({ preventScroll: true });
  matches[0].selected = true;
  announceChange(select);
  return "done";
}

/** What showed the option's text before the list was opened, and so is not one of its options. @type {Set<Element>} */
let shownBeforeOpening = new Set();

/** Says whether the list is open already. @param {number} handle @param {string} wanted */
function noteWhatIsShown(handle, wanted) {
  const list = elementOf(handle);
  // A floating panel may be this list's own, still open or still closing.
  const floats = (/** @type {Element} */ part) => getComputedStyle(part).position === "absolute" && part.clientHeight > 50 && !encloses(part, list);
  const shown = textHolders(scopesOf(null)[0] ?? [], wanted).filter((holder) => isVisible(holder) && !lineageOf(holder).some(floats));
  shownBeforeOpening = new Set(shown.flatMap(lineageOf).filter((element) => !element.closest("[role=listbox], [role=menu]")));
  return list.ariaExpanded === "true";
}

/** The options of an open list that answer to `wanted`. @param {number} handle @param {string} wanted @param {boolean} inside */
function optionsNamed(handle, wanted, inside) {
  const list = elementByHandle[handle]?.deref();
  const roots = inside && list ? [list] : (scopesOf(null)[0] ?? []);
  const isNew = (/** @type {Element} */ element) => inside || (!shownBeforeOpening.has(element) && element !== list && !element.closest("select"));
  const found = controlsIn(roots, wanted, null, "option").filter(({ element }) => isNew(element));
  const best = Math.min(...found.map(({ rank }) => rank));
  const options = found.filter(({ rank }) => rank === best);
  const innermost = options.filter(({ element }) => !options.some((other) => other.element !== element && encloses(element, other.element)));
  return innermost.map(({ element, exact }) => {
    const option = element.closest("[role=option]") ?? element;
    const takesSeveral = !!element.closest("[aria-multiselectable=true]") || (!!list && isStyledAs(list, /^multiple$/));
    // Some lists use aria-selected for the highlight, and a class for what is chosen.
    const isChosen = takesSeveral && (isStyledAs(option, /^selected$/) || (option.ariaSelected === "true" && !isStyledAs(option, /^selectable$/)));
    return { handle: handleOf(element), exact, name: shorten(bestNameOf(element), 50), takesSeveral, isChosen };
  });
}

/** The search box of an open list, if it has the focus. */
function focusedSearchBox() {
  const element = focusedElement();
  return element && takesText(element) && !element.matches("[readonly]") ? handleOf(element) : null;
}

/** The file field that an element stands for, if it has one. @param {number} handle */
function fileFieldOf(handle) {
  const element = elementOf(handle);
  const field = [element, element.closest("label")?.control].find((candidate) => candidate && isFileField(candidate));
  if (field && isDisabled(field)) throw new NotReady("is disabled");
  return field ? handleOf(field) : null;
}

/** @param {number} handle */
function isStillShown(handle) {
  const element = elementByHandle[handle]?.deref();
  return !!element?.isConnected && isVisible(element);
}

/** A long list may draw only the options in its window. Scrolls it on, and says whether it moved. @param {boolean} fromTheTop */
function scrollOptions(fromTheTop) {
  const lists = [...document.querySelectorAll("[role=listbox], [role=menu]")].filter((list) => list.checkVisibility());
  // Some keep the role on an empty stand-in, beside the part that scrolls.
  const around = lists.flatMap((list) => [...lineageOf(list).slice(0, 4), ...elementsUnder([list.parentElement ?? list]).slice(0, 40)]);
  const scrolls = (/** @type {Element} */ element) => element.scrollHeight > element.clientHeight + 20 && element.clientHeight > 20 && getComputedStyle(element).overflowY !== "visible";
  const scroller = around.find((element) => element !== document.body && element !== document.documentElement && scrolls(element));
  if (!scroller) return false;
  const before = scroller.scrollTop;
  scroller.scrollTo({ top: fromTheTop ? 0 : before + scroller.clientHeight * 0.9, behavior: "instant" });
  return nextFrame().then(nextFrame).then(() => fromTheTop || scroller.scrollTop !== before);
}

/** As WebDriver gives it: what a field holds now, a whole address, and "true" for a flag that is set. @param {number} handle @param {string} name */
function attributeOf(handle, name) {
  const element = elementOf(handle);
  const property = Reflect.get(element, name === "readonly" ? "readOnly" : name);
  if (typeof property === "boolean") return property ? "true" : (element.getAttribute(name) ?? "");
  const isLive = /^(value|href|src)$/.test(name) || !element.hasAttribute(name);
  return (isLive && /^(string|number)$/.test(typeof property) ? String(property) : (element.getAttribute(name) ?? "")).toWellFormed();
}
