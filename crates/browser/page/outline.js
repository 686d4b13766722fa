// The page as a model reads it: its text, with each control marked where it stands.

/** @param {Element} element */
function controlInOutline(element) {
  const kind = isFileField(element) ? "file field" : element.matches("[type=password]") ? "password field" : (kindOf(element) ?? "clickable");
  const own = bestNameOf(element);
  const hint = own ? "" : (namesOf(element).at(-1)?.text ?? "");
  const value = isTickable(element) || (roleOf(element) === "listbox" && !isListBox(element)) ? null : contentOf(element);
  const options = element instanceof HTMLSelectElement ? [...element.options].map(({ label }) => shorten(label, 40)) : [];
  const parts = [
    `\u0001${handleOf(element)}\u0002 ${kind}`,
    own && JSON.stringify(shorten(own, 100)),
    hint && `(${shorten(hint, 40)})`,
    value && value !== own && (kind === "password field" ? "= ••••" : `= ${JSON.stringify(shorten(tidy(value), 200))}`),
    options.length > 0 && `of ${options.slice(0, 10).join("|")}${options.length > 10 ? `|+${options.length - 10} more` : ""}`,
    isTicked(element) && (isTickable(element) ? "checked" : "selected"),
    element.ariaExpanded === "true" && "open",
    element.matches(":required") && "required",
    element.matches(":user-invalid") && `invalid: ${/** @type {HTMLInputElement} */ (element).validationMessage}`,
    isDisabled(element) && "disabled",
  ];
  return ` [${parts.filter(Boolean).join(" ")}] `;
}

/** One line for each block. A control's handle stands between U+0001 and U+0002. @param {string[]} frameNames */
function outline(frameNames) {
  namesFromParentFrame = frameNames;
  const overlay = coveringOverlay();
  let [text, lastLink] = ["", ""];
  /** @param {string} piece */
  const emit = (piece) => {
    text += piece;
  };
  const root = document.body ?? document.documentElement;
  if (!root) return [];
  // eslint-disable-next-line no-control-regex -- page text must not forge a handle
  walkText(root, (piece) => emit(piece.replace(/[\u0001\u0002]/g, "")), (element, style) => {
    if (overlay && isBehind(element, overlay) && !element.querySelector("[role=dialog], dialog, [role=listbox]")) return true;
    const role = roleOf(element);
    if (role === "heading") emit("# ");
    if (role === "cell" && element.previousElementSibling) emit("| ");
    if (/^(dialog|alertdialog|alert|status)$/.test(role) && isVisible(element) && visibleText(element)) emit(`(${role}) `);
    // Its text is already the name of its field.
    if (element instanceof HTMLLabelElement && element.control && !element.contains(element.control) && concealment(element.control, "check") === 0) return true;
    if (element instanceof HTMLInputElement && element.type === "hidden") return true;
    if (!(hasControlRole(element) || (style.cursor === "pointer" && isClickable(element))) || concealment(element, "click") === undefined) return false;
    const holdsMore = !isField(element) || !/^(select|textarea)$/.test(element.localName)
      ? !takesText(element) && [...element.querySelectorAll("a[href], button, input:not([type=hidden]), select, [role]")].some((inner) => hasControlRole(inner) && isVisible(inner))
      : false;
    if (holdsMore && !isChooser(element)) return false;
    // A product's picture and its title are often two links to the same place.
    const link = element instanceof HTMLAnchorElement ? `${element.href} ${bestNameOf(element)}` : "";
    if (!link || link !== lastLink) emit(controlInOutline(element));
    lastLink = link;
    return !holdsMore;
  });
  for (const hidden of document.querySelectorAll("input[type=file]")) {
    if (concealment(hidden, "click") === undefined && !overlay) emit(`\n${controlInOutline(hidden)}`);
  }
  return text.split("\n").map(tidy).filter((line) => /[^\s|#]/.test(line)).map((line) => line.toWellFormed());
}

/** The texts that announce an outcome: alerts first, then headings. */
function prominentLines() {
  const elements = elementsUnder(scopesOf(null)[0] ?? []);
  const [alerts, headings] = [(/** @type {Element} */ element) => kindFit(element, "message") >= 0, withRole("heading")].map((fits) =>
    elements.filter((element) => fits(element) && isVisible(element)).slice(0, 20).flatMap(visibleLines));
  return { alerts, headings };
}
