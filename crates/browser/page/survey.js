// The page as an explorer reads it: its links, what can be done on it, its lists and its complaints.

const MONEY = /[-−]?\s?(?:\p{Sc}|USD|EUR|GBP|CHF)\s?[-−]?\d+(?:[.,]\d+)*|[-−]?\d+(?:[.,]\d+)*\s?(?:\p{Sc}|USD|EUR|GBP|CHF|kr\b|zł)(?!\d)/gu;
// Between two ordinary words it is prose, as in "a book on undefined behaviour".
const ODDITY = /(?<![\p{L}\d_])(?:(?<!\b\p{Ll}+ )(?:NaN|undefined|Invalid Date)(?![\p{L}\d_])|(?:NaN|undefined|Invalid Date)(?![\p{L}\d_]| \p{Ll}{3}))|\[object Object\]/u;
const MOST_RECORDS = 200;
const MOST_LINKS = 600;
const MOST_ACTIONS = 120;

/** The parts that every page of a site has. @param {Element} element */
function isChrome(element) {
  const around = element.closest("nav, header, footer, aside, [role=navigation], [role=banner], [role=contentinfo]");
  return !!around && !around.parentElement?.closest(`article, dialog, [role=dialog], form${around.matches("header, footer") ? ", section, main" : ""}`);
}

const looksLikeAMenu = withClass("menu|navbar|nav|tabs|breadcrumbs?|pagination|pager");
const looksLikeARecord = withClass("card|tile|item|row|line|entry|product|result|listing");

/** One of a list's things, such as a product or a row. @param {Element} element */
function isRecord(element) {
  if (lineageOf(element).slice(0, 4).some(looksLikeAMenu)) return false;
  if (element.localName === "tr") return !!element.querySelector("td");
  if (hasControlRole(element) || /^(form|label|p|td|th|body|main|fieldset)$/.test(element.localName) || (element.textContent ?? "").length > 1500) return false;
  if (element.localName === "article" || element.localName === "li") return isMadeOfParts(element);
  const hasASubject = () => !!element.querySelector("h2, h3, h4, h5, a[href], b, strong") || !!element.textContent?.match(MONEY);
  // A basket's only line has no sibling to be like.
  const isALine = () => element.querySelectorAll("input:not([type=hidden]), select").length === 1 && !!element.querySelector("input[type=number], select") && !!element.textContent?.match(MONEY);
  return isMadeOfParts(element) && (looksLikeARecord(element) || isALine() || (!!element.classList.length && isRepeated(element))) && hasASubject() && !element.querySelector("h1");
}

/** @param {Element} record */
function titleOf(record) {
  const parts = [...record.querySelectorAll("h2, h3, h4, h5, h6"), ...record.querySelectorAll("th, td, a, b, strong, label, span, p, div")];
  const isAName = (/** @type {Element} */ part) => !part.querySelector("button, select, input:not([type=hidden]), p, div, br") && !part.closest("button");
  const named = parts.slice(0, 40).find((part) => isAName(part) && /\p{L}{2}/u.test(visibleText(part).replace(MONEY, "")));
  const text = named ? visibleText(named) : (visibleLines(record)[0] ?? "");
  // A title that is cut short ends in half a word.
  return { text: text.replace(/\s*\S*(…|\.\.\.)$/, "").split(" ").slice(0, 10).join(" ").toWellFormed(), link: named?.closest("a") ?? named?.querySelector("a[href]") };
}

/** @param {Element} record */
function describeRecord(record) {
  const [text, title] = [visibleText(record).toWellFormed(), titleOf(record)];
  const struck = [...record.querySelectorAll("s, del, strike")].map(visibleText).join(" ");
  const field = [...record.querySelectorAll("input, select")].find((field) => isVisible(field) && /^-?\d+$/.test(contentOf(field) ?? "") && !isTickable(field));
  const counted = text.replace(MONEY, "¤").match(/(?:[×x]\s?|(?:qty|quantity):?\s?)(-?\d+)\b|(-?\d+)\s?[×x]\s/i);
  const cell = [...record.querySelectorAll("td")].find((cell) => /qty|quantity/i.test(columnHeadingOf(cell)) && /^-?\d+$/.test(visibleText(cell)));
  const quantity = (field && contentOf(field)) ?? (cell && visibleText(cell)) ?? counted?.[1] ?? counted?.[2];
  return {
    handle: handleOf(record),
    title: title.text,
    link: title.link ? handleOf(title.link) : null,
    text,
    amounts: (record.localName === "tr" ? [...record.children].map(visibleText) : [text]).flatMap((part) => part.match(MONEY) ?? []).map(tidy).filter((amount) => !struck.includes(amount)),
    quantity: quantity ? Number(quantity) : null,
    factors: [
      ...[...record.querySelectorAll("input, select")].filter((other) => other !== field && isVisible(other) && !isTickable(other)).map((other) => contentOf(other) ?? ""),
      ...(record.localName === "tr" ? [...record.children].filter((other) => other !== cell).map(visibleText) : [text.replace(counted?.[0] ?? "", "")]),
    ].flatMap((part) => part.replace(title.text, "").replace(MONEY, " ").match(/\d+(?:\.\d+)?%?/g) ?? []),
  };
}

/** @param {Element} element @param {number} depth */
const buildOf = (element, depth) => lineageOf(element).slice(0, depth).map((part) => `${part.localName}.${(part.classList[0] ?? "").replace(/\d+/g, "")}`).join("<");

/** @param {Element} element */
const complains = (element) => isStyledAs(element, /^(error|errors|errorlist|errornote|invalid|failure|negative|problem|err)$/) || (isStyledAs(element, /^danger$/) && kindFit(element, "message") >= 0);

/** @param {Element} field @param {Element[]} complaints */
function describeField(field, complaints) {
  const input = /** @type {HTMLInputElement} */ (field);
  const holder = lineageOf(field).slice(1, 5).findLast((part) => part.localName !== "form" && [...part.querySelectorAll(FIELDS)].filter(isVisible).length <= 1);
  const own = [...complaints.filter((complaint) => holder?.contains(complaint)), ...referencedBy(field, field.ariaInvalid === "true" ? "aria-describedby" : "aria-errormessage")].map(visibleText);
  const isInvalid = field.matches(":user-invalid") || field.ariaInvalid === "true" || field.classList.contains("is-invalid");
  const limits = ["min", "max", "step", "minlength", "maxlength", "pattern", "placeholder", "autocomplete", "name", "id"].map((name) => [name, field.getAttribute(name) ?? ""]);
  return {
    handle: handleOf(field),
    ...Object.fromEntries(limits),
    type: field instanceof HTMLInputElement ? field.type : field instanceof HTMLSelectElement ? "select" : "textarea",
    label: shortNameOf(field),
    required: input.required === true || field.ariaRequired === "true" || labelsOf(field).some((label) => /\*\s*:?\s*$/.test(label.textContent ?? "") || label.classList.contains("required")),
    value: isTickable(field) ? input.value : field instanceof HTMLSelectElement && !field.value ? "" : (contentOf(field) ?? ""),
    ticked: !!isTicked(field),
    is_picker: field.localName === "input" && (field.matches("[role=combobox], [aria-autocomplete]") || !!field.parentElement?.matches("[role=combobox], [class*=dropdown]")),
    options: field instanceof HTMLSelectElement ? [...field.options].filter((option) => option.value && !option.disabled).slice(0, 300).map(({ label }) => tidy(label)) : [],
    complaint: own.join(" ") || (isInvalid ? input.validationMessage || "invalid" : ""),
  };
}

/** Each button with the fields that go with it, and each field that has no button. @param {Element[]} shown @param {(element: Element) => Element | undefined} recordOf @param {Element[]} complaints */
function actionsAmong(shown, recordOf, complaints) {
  const formOf = (/** @type {Element} */ control) => /** @type {HTMLInputElement} */ (control).form ?? null;
  const fields = shown.filter((element) => (/^(input|select|textarea)$/.test(element.localName) && !isButtonInput(element) && !element.matches("[readonly]")) || isEditor(element));
  const isScripted = (/** @type {Element} */ link) => link.localName === "a" && (/^(#|javascript:.*)?$/.test(link.getAttribute("href") ?? "") || link.matches("[data-method], [data-turbo-method], [hx-post], [hx-delete]"));
  const submits = (/** @type {Element} */ button) => !!formOf(button) && /^(submit|image)$/.test(/** @type {HTMLInputElement} */ (button).type);
  const fieldsOf = (/** @type {Element} */ button) => {
    const [form, record] = [formOf(button), recordOf(button)];
    const inForm = fields.filter((field) => formOf(field) === form);
    if (form && !submits(button) && [...form.querySelectorAll("button, input")].some(submits)) return [];
    if (form) return record && form.contains(record) && inForm.some((field) => record.contains(field)) ? inForm.filter((field) => record.contains(field)) : inForm;
    const holder = lineageOf(button).slice(1, 4).find((part) => part !== document.body && part.localName !== "main" && inForm.some((field) => part.contains(field)));
    return button.localName === "a" ? [] : inForm.filter((field) => holder?.contains(field) && recordOf(field) === record);
  };
  const isAnEditorsTool = (/** @type {Element} */ element) => !!element.closest("form") && lineageOf(element).slice(1, 4).some((part) => /toolbar/i.test(`${part.localName} ${part.role} ${part.getAttribute("class")}`)) && !submits(element);
  const buttons = shown.filter((element) => ((roleOf(element) === "tab" && element.localName !== "a") || roleOf(element) === "button" || isScripted(element)) && !isAnEditorsTool(element));
  const groups = buttons.slice(0, MOST_ACTIONS).map((button) => ({ button: /** @type {Element | null} */ (button), own: fieldsOf(button) }));
  const taken = new Set(groups.flatMap(({ own }) => own));
  groups.push(...fields.filter((field) => !taken.has(field)).slice(0, 30).map((field) => ({ button: null, own: [field] })));
  /** @type {Map<Element, object>} */
  const described = new Map();
  return groups.map(({ button, own }) => {
    const anchor = button ?? own[0];
    const [form, record] = [formOf(anchor), recordOf(anchor)];
    const isSubmit = !!form && (!button || submits(button));
    const sent = form && isSubmit ? [...new FormData(form, /** @type {HTMLElement | null} */ (button))].filter(([, value]) => typeof value === "string") : [];
    return {
      button: button && handleOf(button),
      name: button ? shortNameOf(button) || (namesOf(button).at(-1)?.text ?? "") : "",
      is_nameless: !!button && !shortNameOf(button),
      is_get: isSubmit && (form.getAttribute("method") ?? "").toLowerCase() !== "post" && (form.hasAttribute("action") || form.hasAttribute("method") || roleOf(form) === "search"),
      is_submit: isSubmit,
      address: form && isSubmit ? new URL(button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "", location.href).href : "",
      is_chrome: isChrome(anchor),
      is_in_dialog: !!anchor.closest("dialog, [role=dialog], [role=alertdialog], .modal"),
      record: record ? handleOf(record) : null,
      fields: own.slice(0, 60).map((field) => described.get(field) ?? described.set(field, describeField(field, complaints)).get(field)),
      sent,
    };
  });
}

function survey() {
  const all = elementsUnder(scopesOf(null)[0] ?? []);
  const overlay = coveringOverlay();
  const isShown = (/** @type {Element} */ element) => concealment(element, "click") === 0 && !isBehind(element, overlay);
  const possible = new Set(all.filter((element) => isRecord(element) && !isChrome(element)).slice(0, 5 * MOST_RECORDS).filter(isVisible));
  // Of records within records, the one that is marked up as such is meant, or else the one that has a title and a price.
  const standing = (/** @type {Element} */ record) => Number(/^(tr|article)$/.test(record.localName)) * 2 + Number(!!record.querySelector("h2, h3, h4, h5, a[href]"));
  const holdsMany = (/** @type {Element} */ record) => [...record.querySelectorAll("*")].filter((inner) => possible.has(inner) && standing(inner) > 0 && isRepeated(inner)).length > 2;
  const single = new Set([...possible].filter((record) => !holdsMany(record)));
  const recordOf = (/** @type {Element} */ element) => lineageOf(element).filter((part) => single.has(part)).reduce((/** @type {Element | undefined} */ best, part) => (!best || standing(part) > standing(best) ? part : best), undefined);
  const records = [...single].filter((record) => recordOf(record) === record && ![...record.children].some((child) => single.has(child) && standing(child) >= standing(record))).slice(0, MOST_RECORDS);
  const complaints = all.filter((element) => complains(element) && !hasControlRole(element) && !element.querySelector(FIELDS) && isVisible(element) && visibleText(element));
  const controls = all.filter((element) => (hasControlRole(element) || element.localName === "a") && !isDisabled(element) && isShown(element));
  const links = all.filter((element) => element instanceof HTMLAnchorElement && /^https?:/.test(element.href) && element.getAttribute("href") !== "#" && !element.matches("[download], [data-method], [data-turbo-method]"));
  let prose = "";
  if (document.body) walkText(document.body, (piece) => (prose += piece), (element) => /^(code|pre|kbd|samp)$/.test(element.localName));
  const headings = all.filter((element) => /^h[1-3]$/.test(element.localName) && isVisible(element) && !isChrome(element));
  const firstLineOf = (/** @type {Element} */ element) => visibleLines(element)[0] ?? "";
  const shownControls = new Set(controls);
  return {
    title: document.title,
    heading: (headings.filter((heading) => heading.localName === "h1").map(firstLineOf).findLast(Boolean) ?? headings.map(firstLineOf).find(Boolean) ?? "").toWellFormed(),
    lines: pageLines().slice(0, 3000).map((line) => line.toWellFormed()),
    messages: prominentLines().alerts.map((line) => line.toWellFormed()),
    complaints: [...new Set(complaints.map(visibleText))].slice(0, 20).map((line) => line.toWellFormed()),
    oddity: prose.match(ODDITY)?.[0] ?? null,
    records: records.map((record) => ({ ...describeRecord(record), list: buildOf(record, 3) })),
    links: links.slice(0, MOST_LINKS).map((link) => {
      const record = recordOf(link);
      const isOnShow = shownControls.has(link);
      const name = isOnShow ? shortNameOf(link) : shorten(tidy(link.textContent ?? ""), 80);
      return { handle: handleOf(link), address: /** @type {HTMLAnchorElement} */ (link).href, name, is_shown: isOnShow, is_chrome: isChrome(link), is_a_helper: link.matches("form a[target]:not([target=_self], [target=_top]), form a[onclick*='open' i]"), record: record ? handleOf(record) : null, build: buildOf(link, 5) };
    }),
    actions: actionsAmong(controls, recordOf, complaints),
    is_html: /html/.test(document.contentType),
  };
}
