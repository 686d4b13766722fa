// The text that a person can read on the page.

const BUTTON_INPUTS = new Set(["submit", "button", "reset", "image"]);

/** @param {Element} element */
function isButtonInput(element) {
  return element instanceof HTMLInputElement && BUTTON_INPUTS.has(element.type);
}

/** @param {HTMLInputElement} input */
function captionOf(input) {
  return input.value || input.alt || { submit: "Submit", reset: "Reset" }[input.type] || "";
}

/** The root of a rich-text editor. @param {Element} element */
function isEditor(element) {
  if (!(element instanceof HTMLElement) || !element.isContentEditable) return false;
  return element === document.body || (element !== document.documentElement && !element.parentElement?.isContentEditable);
}

/** @param {string} text */
function tidy(text) {
  return text.replace(/\s+/g, " ").trim();
}

/** @param {string} text @param {number} most */
function shorten(text, most) {
  return (text.length > most ? `${text.slice(0, most - 1)}…` : text).toWellFormed();
}

/**
 * Walks what is drawn under `root`, giving its text and its line breaks to `emit`.
 * @param {Element} root
 * @param {(text: string) => void} emit
 * @param {(element: Element, style: CSSStyleDeclaration) => boolean} [takeOver] Returns true to skip the content.
 */
function walkText(root, emit, takeOver) {
  /** @param {Element} element @param {boolean} inRow */
  const visit = (element, inRow) => {
    const tag = element.localName;
    if (NEVER_DRAWN.has(tag)) return;
    const style = getComputedStyle(element);
    const { display } = style;
    if (display === "none" || style.contentVisibility === "hidden") return;
    if (tag === "br") return emit("\n");
    const isSpaced = () => parseFloat(style.marginLeft) + parseFloat(style.paddingLeft) + parseFloat(style.marginRight) + parseFloat(style.paddingRight) > 0;
    const isInline = display === "inline" || display === "contents";
    const isBlock = !isInline && !display.startsWith("inline") && display !== "table-cell" && !inRow;
    const edge = isBlock ? "\n" : !isInline || isSpaced() ? " " : "";
    emit(edge);
    if (!takeOver?.(element, style) && style.opacity !== "0" && !clipsEverything(element, style)) {
      const shown = style.visibility === "visible";
      if (element instanceof HTMLInputElement && isButtonInput(element)) {
        if (shown) emit(captionOf(element));
      } else if (tag !== "textarea" && tag !== "iframe" && (tag !== "select" || isListBox(element)) && !isEditor(element)) {
        const folded = element instanceof HTMLDetailsElement && !element.open;
        const laysOutInRow = display === "table-row" || (inRow && tag !== "table") || (!!takeOver && display.endsWith("flex") && style.flexDirection === "row" && element.clientHeight < 70);
        for (const child of childrenOf(element)) {
          if (child instanceof Element) {
            if (!folded || child.localName === "summary") visit(child, laysOutInRow);
          } else if (child instanceof Text && shown && !folded) emit(child.data.replace(/\s+/g, " "));
        }
      }
    }
    emit(edge);
  };
  visit(root, false);
}

/** Hidden text and the values of fields are left out. @param {Element} root */
function visibleLines(root) {
  let text = "";
  walkText(root, (piece) => (text += piece));
  return text.split("\n").map(tidy).filter(Boolean);
}

/** @param {Element} root */
function visibleText(root) {
  return visibleLines(root).join(" ");
}

/** What a screen reader would say for the content: with hidden labels and alternative texts. @param {Node} node @returns {string} */
function spokenText(node) {
  if (node instanceof Text) return node.data;
  if (!(node instanceof Element) || /^(script|style|select|textarea)$/.test(node.localName)) return "";
  const content = [...childrenOf(node)].map((child) => {
    if (!(child instanceof Element)) return spokenText(child);
    if (child.ariaHidden === "true" || (child.localName !== "title" && getComputedStyle(child).display === "none")) return "";
    return child.ariaLabel || child.getAttribute("alt") || spokenText(child);
  });
  return content.join("");
}

/** Case, spacing, accents' encoding and punctuation do not matter in a name. @param {string} text */
function wordsOf(text) {
  return text.normalize("NFKC").toLowerCase().match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
}

const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

/** How well a text answers to a name. */
const Likeness = { SAME: 0, EQUIVALENT: 1, STARTS: 2, INCLUDES: 3, NONE: 9 };

/** @param {string} name @returns {(text: string) => number} */
function likenessTo(name) {
  const literal = tidy(name).toLowerCase();
  const wanted = wordsOf(name).join("");
  const digits = (/** @type {string} */ text) => (text.match(/\d+/g) ?? []).join(" ");
  return (text) => {
    const plain = tidy(text).toLowerCase();
    if (plain === literal) return Likeness.SAME;
    if (!wanted) return plain.split(" ").includes(literal) ? Likeness.INCLUDES : Likeness.NONE;
    const words = wordsOf(text);
    const joined = words.join("");
    if (!joined.includes(wanted)) return Likeness.NONE;
    // "1.5" and "15" differ only in punctuation, but are not the same name.
    if (joined === wanted) return digits(plain) === digits(literal) ? Likeness.EQUIVALENT : Likeness.NONE;
    if (UNSPACED_SCRIPT.test(wanted)) return Likeness.INCLUDES;
    for (let start = 0; start < words.length; start++) {
      let run = "";
      for (let end = start; end < words.length && wanted.startsWith(run + words[end]); end++) run += words[end];
      if (run === wanted && /(^| )(not|no|never|don t)$/.test(words.slice(0, start).join(" "))) continue;
      if (run === wanted) return start === 0 ? Likeness.STARTS : Likeness.INCLUDES;
    }
    return Likeness.NONE;
  };
}

/** The smallest elements under `roots` whose text may hold `name`. @param {Element[]} roots @param {string} name */
function textHolders(roots, name) {
  const wanted = wordsOf(name).join("");
  const squash = wanted ? (/** @type {string} */ text) => (/\S/.test(text) ? wordsOf(text).join("") : "") : tidy;
  const needle = wanted || tidy(name);
  /** @type {Element[]} */
  const holders = [];
  /** Returns the element's text, in which a mark stands for what a smaller holder took. @param {Element} element @returns {string} */
  const visit = (element) => {
    if (NEVER_DRAWN.has(element.localName) || element.localName === "textarea") return "";
    let text = "";
    for (const child of childrenOf(element)) {
      if (child instanceof Element) text += visit(child);
      else if (child instanceof Text) text += squash(child.data);
    }
    if (text.includes(needle)) {
      holders.push(element);
      return "\0";
    }
    return text.length > 2 * needle.length ? `${text.slice(0, needle.length)}\0${text.slice(-needle.length)}` : text;
  };
  roots.forEach(visit);
  return holders;
}
