// What a person who has taken the browser over is pointing at, and where an element is for them to see.

/** The control at a point, or with `forCheck` whatever shows something there. @param {Point} point @param {boolean} forCheck */
function pointedAt(point, forCheck) {
  const hit = elementAt(point);
  if (!hit || hit === document.documentElement || (hit === document.body && !isEditor(hit))) return null;
  const lineage = lineageOf(hit).slice(0, 8);
  const control = lineage.find((element) => hasControlRole(element) && !withRole("listbox")(element)) ?? hit.closest("label")?.control ?? (forCheck ? null : lineage.find(isClickable));
  return handleOf(control ?? hit);
}

/** The corner of a frame's content, in this document. @param {Element} frame */
function cornerOf(frame) {
  const [box, style] = [frame.getBoundingClientRect(), getComputedStyle(frame)];
  return { x: box.left + frame.clientLeft + parseFloat(style.paddingLeft), y: box.top + frame.clientTop + parseFloat(style.paddingTop) };
}

/** A point of this document as one of the frame's, if it lies on that frame. @param {Element} frame @param {Point} point */
function intoFrame(frame, point) {
  const corner = cornerOf(frame);
  return elementAt(point) === frame ? { x: point.x - corner.x, y: point.y - corner.y } : null;
}

/** @param {number} handle */
function boxOf(handle) {
  const { x, y, width, height } = surfaceOf(elementOf(handle)).getBoundingClientRect();
  return [x, y, width, height];
}

/** The handle of the element that takes the keys, if that is in this frame. */
function focusedHandle() {
  const element = focusedElement();
  return element && roleOf(element) !== "frame" && takesText(element) && (window === top || document.hasFocus()) ? handleOf(element) : null;
}

/** @param {CSSStyleSheet} sheet */
function rulesOf(sheet) {
  try {
    return [...sheet.cssRules].flatMap((rule) => (rule instanceof CSSStyleRule || !(rule instanceof CSSGroupingRule) ? [rule] : [...rule.cssRules]));
  } catch {
    // A style sheet from another site cannot be read.
    return [];
  }
}

/** What a style sheet has the mouse rest on before it shows the element. @param {Element} element */
function hoverTriggerOf(element) {
  const reveals = (/** @type {CSSStyleRule} */ { selectorText, style }) => /:hover[\s>+~]/.test(selectorText) && (style.display || style.visibility) && style.display !== "none";
  const rules = [...document.styleSheets].flatMap(rulesOf).filter((rule) => rule instanceof CSSStyleRule).filter(reveals);
  const selectors = rules.flatMap(({ selectorText }) => selectorText.split(/,(?![^()]*\))/)).filter((selector) => /:hover[\s>+~]/.test(selector));
  const revealed = lineageOf(element).findLast((part) => selectors.some((selector) => part.matches(selector)));
  const holder = revealed && parentOf(revealed);
  if (!holder) return null;
  return [...holder.children].find((child) => child !== revealed && isVisible(child) && visibleText(child)) ?? holder;
}

/** @param {number} handle @param {boolean} withTrigger */
function natureOf(handle, withTrigger) {
  const element = elementOf(handle);
  const isDropdown = element instanceof HTMLSelectElement && !isListBox(element);
  const trigger = withTrigger && hoverTriggerOf(element);
  return {
    sort: isFileField(element) ? "file" : element.matches("input[type=range]") ? "slider" : takesText(element) ? "text" : isDropdown ? "list" : isTickable(element) ? "tick" : "other",
    value: contentOf(element),
    lines: visibleLines(element).slice(0, 2).map((line) => line.toWellFormed()),
    options: isDropdown ? [...element.options].filter((option) => !option.matches(":disabled") && option.label.trim()).map(({ label }) => label) : [],
    ticked: isTicked(element),
    isRadio: withRole("radio")(element),
    disabled: isDisabled(element),
    // A password field becomes an ordinary one when it is told to show its content.
    password: element.matches("input[type=password]") || (element.localName === "input" && takesText(element) && namesOf(element).some(({ text }) => /pass(word|code|phrase)|\b(pin|token|secret|api key)\b/i.test(text))),
    takesLines: takesText(element) && element.localName !== "input",
    trigger: trigger ? handleOf(trigger) : null,
  };
}

/** Whether the page shows a challenge that is made to keep programs out. */
function showsCaptcha() {
  const hints = (/** @type {Element} */ element) => ["src", "title", "id", "class", "alt"].map((name) => element.getAttribute(name) ?? "").join(" ");
  const isChallenge = (/** @type {Element} */ element) => /captcha|turnstile|challenges\./i.test(hints(element)) && !/badge|size=invisible/.test(hints(element));
  return [...document.querySelectorAll("iframe, img, div, canvas")].some((element) => isChallenge(element) && isVisible(element))
    || /not a robot|you are (a )?human/i.test(pageLines().join(" "));
}
