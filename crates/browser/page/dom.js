// The page as it is drawn: one tree through shadow roots and slots, and what can be seen of it.

/** @type {WeakMap<Element, ShadowRoot>} */
const shadowRoots = new WeakMap();

/** @param {Element} element */
function shadowOf(element) {
  return element.shadowRoot ?? shadowRoots.get(element);
}

/** @param {Node} node @returns {Element | null} */
function parentOf(node) {
  const parent = /** @type {Element} */ (node).assignedSlot ?? node.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  return parent instanceof Element ? parent : null;
}

/** @param {Element} element @returns {Iterable<Node>} */
function childrenOf(element) {
  if (element instanceof HTMLSlotElement) {
    const assigned = element.assignedNodes();
    if (assigned.length) return assigned;
  }
  const children = [];
  for (let child = (shadowOf(element) ?? element).firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/** The element and then its ancestors. @param {Element | null} element */
function lineageOf(element) {
  const lineage = [];
  for (; element; element = parentOf(element)) lineage.push(element);
  return lineage;
}

/** @param {Element} ancestor @param {Element | null} element */
function encloses(ancestor, element) {
  return ancestor.contains(element) || lineageOf(element).includes(ancestor);
}

const NEVER_DRAWN = new Set(["script", "style", "template", "noscript", "head", "title", "datalist"]);

/** The roots and all below them, in drawing order. @param {Element[]} roots */
function elementsUnder(roots) {
  /** @type {Element[]} */
  const elements = [];
  /** @param {Element} element */
  const visit = (element) => {
    if (NEVER_DRAWN.has(element.localName)) return;
    elements.push(element);
    // Touching a text node from a script costs as much as touching an element, and most nodes are text.
    if (element.localName === "slot") for (const child of childrenOf(element)) child instanceof Element && visit(child);
    else for (let child = (shadowOf(element) ?? element).firstElementChild; child; child = child.nextElementSibling) visit(child);
  };
  roots.forEach(visit);
  return elements;
}

/** A collapsed panel, or text kept for screen readers alone. @param {Element} element @param {CSSStyleDeclaration} style */
function clipsEverything(element, style) {
  if (style.transform.startsWith("matrix(0, 0, 0, 0") || style.scale === "0") return true;
  if (style.overflowX === "visible" && style.overflowY === "visible" && style.clip === "auto") return false;
  if (element === document.body || element === document.documentElement) return false;
  if (style.display === "inline" || style.display === "contents") return false;
  const { width, height } = element.getBoundingClientRect();
  return width <= 1 || height <= 1 || (style.position === "absolute" && style.clip === "rect(0px, 0px, 0px, 0px)");
}

/** Takes up room on the page, though it may be transparent. @param {Element} element @returns {boolean} */
function isLaidOut(element) {
  if (element instanceof HTMLOptionElement) {
    const select = element.closest("select");
    return !!select && isListBox(select) && isLaidOut(select) && getComputedStyle(element).display !== "none";
  }
  const hasContent = () => [...childrenOf(element)].some((child) => child instanceof Element && isLaidOut(child));
  if (!element.checkVisibility({ visibilityProperty: true })) {
    return getComputedStyle(element).display === "contents" && hasContent();
  }
  const { width, height } = element.getBoundingClientRect();
  if (!(width > 0 && height > 0) && !hasContent()) return false;
  for (const ancestor of lineageOf(element)) {
    const style = getComputedStyle(ancestor);
    if (clipsEverything(ancestor, style)) return false;
    if (style.position === "fixed") break;
  }
  return true;
}

/** @param {Element} element */
function isVisible(element) {
  return isLaidOut(element) && lineageOf(element).every((ancestor) => getComputedStyle(ancestor).opacity !== "0");
}

/** @param {Element} element */
function isListBox(element) {
  return element instanceof HTMLSelectElement && (element.multiple || element.size > 1);
}

/** A code editor takes its keys through a speck of a field, and draws the text itself. This is that editor. @param {Element} field */
function editorAround(field) {
  if (field.localName !== "textarea" || !field.checkVisibility({ visibilityProperty: true })) return undefined;
  const isSpeck = (/** @type {Element} */ element) => element.getBoundingClientRect().width < 5;
  const [own, wrapper, ...outer] = lineageOf(field);
  return isSpeck(own) || (wrapper && isSpeck(wrapper)) ? [wrapper, ...outer].slice(0, 3).find((element) => !isSpeck(element) && isVisible(element)) : undefined;
}

/** The innermost element at a point. @param {Point} point */
function elementAt({ x, y }) {
  let element = document.elementFromPoint(x, y);
  for (;;) {
    const inner = element && shadowOf(element)?.elementFromPoint(x, y);
    if (!inner || inner === element) return element;
    element = inner;
  }
}

function focusedElement() {
  let element = document.activeElement;
  for (;;) {
    const inner = element && shadowOf(element)?.activeElement;
    if (!inner) return element;
    element = inner;
  }
}

/** The modal dialog or backdrop that covers the viewport, if there is one. */
function coveringOverlay() {
  const corners = [[0.03, 0.03], [0.96, 0.03], [0.03, 0.96], [0.96, 0.96]];
  /** @param {Element} element */
  const covers = (element) => {
    if (element.matches(":modal")) return true;
    const { position, zIndex } = getComputedStyle(element);
    if (position !== "fixed" || Number(zIndex) < 0) return false;
    const { width, height } = element.getBoundingClientRect();
    return width * height > 0.85 * innerWidth * innerHeight;
  };
  const found = corners.map(([x, y]) => lineageOf(elementAt({ x: x * innerWidth, y: y * innerHeight })).find(covers));
  return found.find((overlay) => overlay && found.filter((other) => other === overlay).length >= 2);
}

/** @param {Element} element @param {Element | undefined} overlay */
function isBehind(element, overlay) {
  if (!overlay || encloses(overlay, element) || encloses(element, overlay)) return false;
  // A dialog is often the backdrop's sibling, and a list of options is often attached to the body.
  const floating = lineageOf(element).filter((ancestor) => /fixed|absolute/.test(getComputedStyle(ancestor).position));
  return ![element, ...floating].some((part) => {
    const { left, top, right, bottom } = part.getBoundingClientRect();
    const x = (Math.max(left, 0) + Math.min(right, innerWidth)) / 2;
    const hit = elementAt({ x, y: (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2 });
    return encloses(part, hit) && !encloses(part, overlay);
  });
}

/** @type {WeakMap<Element, number>} */
const handleByElement = new WeakMap();
/** @type {WeakRef<Element>[]} */
const elementByHandle = [];

/** A number by which Signoff refers to an element. @param {Element} element */
function handleOf(element) {
  if (!handleByElement.has(element)) handleByElement.set(element, elementByHandle.push(new WeakRef(element)) - 1);
  return /** @type {number} */ (handleByElement.get(element));
}

/** Thrown where trying again later may succeed. */
class NotReady extends Error {}

/** @param {number} handle */
function elementOf(handle) {
  const element = elementByHandle[handle]?.deref();
  if (!element?.isConnected) throw new NotReady("is no longer on the page");
  return element;
}
