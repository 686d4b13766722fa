// Keeps secrets that the page shows out of its screenshots.

/** The text nodes and the fields of the page. */
function textCarriers() {
  const elements = elementsUnder(document.documentElement ? [document.documentElement] : []);
  const texts = elements.flatMap((element) => [...childrenOf(element)].filter((node) => node instanceof Text));
  return { texts, fields: elements.filter((element) => element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) };
}

/** All that a secret could be found in. A frame is told of no secret that it does not hold already. */
function everyText() {
  const { texts, fields } = textCarriers();
  return [texts.map(({ data }) => data).join(""), ...fields.filter(({ type }) => type !== "hidden").map(({ value }) => value)].join("\n").toWellFormed();
}

const maskStyle = new CSSStyleSheet();

/** Paints over the text without touching it, so that checks read what they would have. @param {string[]} secrets */
function mask(secrets) {
  const { texts, fields } = textCarriers();
  for (const field of fields) if (secrets.some((secret) => field.value.includes(secret))) field.style.setProperty("-webkit-text-security", "disc");
  const whole = texts.map(({ data }) => data).join("");
  const spans = secrets.flatMap((secret) => {
    const found = [];
    for (let at = whole.indexOf(secret); at >= 0; at = whole.indexOf(secret, at + 1)) found.push([at, at + secret.length]);
    return found;
  });
  maskStyle.replaceSync("::highlight(signoff-secret) { color: transparent; background: #555; text-shadow: none }");
  const highlight = new Highlight();
  let offset = 0;
  for (const text of texts) {
    for (const [start, end] of spans.filter(([start, end]) => start < offset + text.length && end > offset)) {
      highlight.add(new StaticRange({ startContainer: text, startOffset: Math.max(start - offset, 0), endContainer: text, endOffset: Math.min(end - offset, text.length) }));
      const root = /** @type {Document | ShadowRoot} */ (text.getRootNode());
      if (!root.adoptedStyleSheets.includes(maskStyle)) root.adoptedStyleSheets.push(maskStyle);
    }
    offset += text.length;
  }
  CSS.highlights.set("signoff-secret", highlight);
}
