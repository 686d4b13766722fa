// Follows the page over time: what flashes up, what moves, and when it has finished reacting.

/** @param {object} message */
function report(message) {
  signoffReport(JSON.stringify(message));
}

/** Frames that are off screen get no animation frames, hence the timer. @returns {Promise<void>} */
function nextFrame() {
  return new Promise((done) => {
    requestAnimationFrame(() => done());
    setTimeout(done, 50);
  });
}

/** @param {Animation} animation */
function endsSoon({ effect, playState, currentTime }) {
  return playState === "running" && Number(effect?.getComputedTiming().endTime) - Number(currentTime) < 1000;
}

const JUST_NOW_MS = 40;
/** @type {WeakMap<Node, number>} */
const restyledAt = new WeakMap();
let scrolledAt = -Infinity;
let scrolls = 0;

/** @param {Element} element @param {number} withinMs */
function wasJustRestyled(element, withinMs) {
  return performance.now() - (restyledAt.get(element) ?? -Infinity) < withinMs;
}

/** A jump makes one scroll event; only a run of them is smooth scrolling. */
function wasJustScrolled() {
  return scrolls > 1 && performance.now() - scrolledAt < JUST_NOW_MS;
}

/** The page's lines as last seen, or null while no check cares. @type {string[] | null} */
let lastLines = null;
let nextSampleAt = 0;
let isSampleDue = false;
let isSignoffWaiting = false;

/** Reports the lines that have come and gone since the last look. */
function sample() {
  isSampleDue = false;
  if (!lastLines) return;
  const started = performance.now();
  const lines = pageLines();
  /** @param {string[]} these @param {string[]} those */
  const without = (these, those) => {
    const counts = new Map();
    for (const line of those) counts.set(line, (counts.get(line) ?? 0) + 1);
    return these.filter((line) => !(counts.set(line, (counts.get(line) ?? 0) - 1).get(line) >= 0)).join("\n").toWellFormed();
  };
  const added = without(lines, lastLines);
  const removed = without(lastLines, lines);
  if (added || removed) report({ type: "text", added, removed, isNewPage: !lastLines.length });
  lastLines = lines;
  // On a huge page, looking must not take the time that the page needs.
  nextSampleAt = performance.now() + 4 * (performance.now() - started);
}

function pageLines() {
  return document.documentElement ? visibleLines(document.documentElement) : [];
}

function noteChange() {
  if (isSignoffWaiting) report({ type: "changed" });
  isSignoffWaiting = false;
  if (!lastLines || isSampleDue) return;
  isSampleDue = true;
  setTimeout(() => nextFrame().then(() => isSampleDue && sample()), nextSampleAt - performance.now());
}

const observer = new MutationObserver((records) => {
  const now = performance.now();
  for (const { attributeName, target } of records) if (attributeName === "style") restyledAt.set(target, now);
  noteChange();
});

/** @param {Node} root */
function observe(root) {
  observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
}

/** @param {Node} node One that lies in a shadow root. */
function noteRootOf(node) {
  const root = node.getRootNode();
  if (!(root instanceof ShadowRoot)) return;
  shadowRoots.set(root.host, root);
  observe(root);
}

let wasSearchedForShadows = false;
const MOST_NODES_FOR_A_SNAPSHOT = 10000;

/** True once for a document that has loaded, unless it is so large that a snapshot would hold the test up. */
function mayHideShadows() {
  if (wasSearchedForShadows || document.readyState === "loading") return false;
  wasSearchedForShadows = true;
  return document.getElementsByTagName("*").length < MOST_NODES_FOR_A_SNAPSHOT;
}

let hasActed = false;

/** Marks the start of an action. @param {boolean} watchText Whether a check follows it. */
function beginAction(watchText) {
  hasActed = true;
  aimedAt = undefined;
  observe(document);
  dispatchEvent(new Event("signoff:action"));
  lastLines = watchText ? pageLines() : null;
}

function shortestTimer() {
  let shortest = Infinity;
  const listen = (/** @type {Event} */ event) => (shortest = /** @type {CustomEvent<number>} */ (event).detail);
  addEventListener("signoff:timers", listen);
  dispatchEvent(new Event("signoff:timers?"));
  removeEventListener("signoff:timers", listen);
  return shortest;
}

/**
 * Lets queued work run, then says whether more is about to happen.
 * @param {boolean} thoroughly Also counts timers up to a second, and animations.
 */
async function isReacting(thoroughly) {
  await new Promise((done) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = done;
    port2.postMessage(null);
  });
  if (!thoroughly) return shortestTimer() <= 20;
  if (shortestTimer() < Infinity) return true;
  await nextFrame();
  const mayChangeText = (/** @type {Animation} */ animation) =>
    endsSoon(animation) && !(animation instanceof CSSTransition && /color|shadow|border|outline|background/.test(animation.transitionProperty));
  if (shortestTimer() < Infinity || document.getAnimations().some(mayChangeText)) return true;
  if (isSampleDue) sample();
  return false;
}

function startWatching() {
  report({ type: "document", url: location.href });
  guardClicks();
  addEventListener("signoff:marker", (event) => {
    const marker = /** @type {Node} */ (/** @type {FocusEvent} */ (event).relatedTarget);
    marker.addEventListener("signoff:placed", () => noteRootOf(marker));
  });
  addEventListener("scroll", () => {
    scrolls = performance.now() - scrolledAt < JUST_NOW_MS ? scrolls + 1 : 1;
    scrolledAt = performance.now();
  }, true);
  for (const type of ["transitionstart", "transitionend", "animationstart", "animationend"]) addEventListener(type, noteChange, true);

  // Everything on a new page came after the action that led to it. What scripts hide while it loads was never shown.
  const watchNewPage = () => {
    if (hasActed || lastLines) return;
    observe(document);
    lastLines = [];
    noteChange();
  };
  if (document.readyState === "complete") observe(document);
  addEventListener("load", () => setTimeout(watchNewPage));
  addEventListener("DOMContentLoaded", () => setTimeout(watchNewPage, 150));
}
