// Brings an element within reach of the mouse, and makes sure that the click lands on it.

/** Whether input aimed at `hit` reaches `element`. @param {Element | null} hit @param {Element} element */
function reaches(hit, element) {
  if (!hit) return false;
  if (encloses(element, hit) || labelsOf(element).some((label) => encloses(label, hit))) return true;
  if (encloses(hit, element)) return getComputedStyle(element).pointerEvents === "none" && isClickable(hit) && !isDisabled(element);
  // A field's own floating label, placeholder or drawn tick box lies on top of it.
  if (!isField(element) || (hasControlRole(hit) && !isChooser(hit))) return false;
  const isOwnWrapper = (/** @type {Element} */ wrapper) => wrapper.querySelectorAll(FIELDS).length <= 1 && !wrapper.querySelector("[type=submit]");
  const isDecoration = !isVisible(element) || element.getBoundingClientRect().width < 40 || hit.localName === "label" || isStyledAs(hit, /^(placeholder|label|text|value)$/);
  return isDecoration && lineageOf(element).slice(1, 4).some((wrapper) => wrapper !== document.body && isOwnWrapper(wrapper) && encloses(wrapper, hit));
}

/** A point on screen at which the mouse would reach the element. @param {Element} element @returns {Point | undefined} */
function reachablePoint(element) {
  const surface = surfaceOf(element);
  const boxes = [...surface.getClientRects(), ...[...surface.children].slice(0, 3).map((child) => child.getBoundingClientRect())];
  const spots = [[0.5, 0.5], [0.1, 0.5], [0.9, 0.5], [0.5, 0.15], [0.5, 0.85]];
  const reachable = [];
  for (const box of boxes.slice(0, 6)) {
    const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
    const [width, height] = [Math.min(box.right, innerWidth) - left, Math.min(box.bottom, innerHeight) - top];
    for (const [across, down] of width > 0 && height > 0 ? spots : []) {
      const point = { x: left + width * across, y: top + height * down };
      const hit = elementAt(point);
      if (!reaches(hit, element) && !encloses(surface, hit)) continue;
      // The middle of a row may be its Delete button, and the middle of a label a link.
      const lineage = lineageOf(hit);
      const isAnotherControl = lineage.slice(0, Math.max(lineage.indexOf(surface), 0)).some((inner) => inner !== element && hasControlRole(inner));
      if (!isAnotherControl) return point;
      reachable.push(point);
    }
  }
  return reachable[0];
}

/** @param {Element} element */
function bringIntoReach(element) {
  let point = reachablePoint(element);
  const surface = surfaceOf(element);
  for (const block of /** @type {ScrollLogicalPosition[]} */ (["center", "end", "start"])) {
    if (point) return point;
    surface.scrollIntoView({ block, inline: "center", behavior: "instant" });
    point = reachablePoint(element);
  }
  if (point) return point;
  const { x, y, width, height } = surface.getBoundingClientRect();
  const cover = elementAt({ x: x + width / 2, y: y + height / 2 });
  if (!cover) throw new NotReady("lies outside the window, and scrolling does not bring it in");
  throw new NotReady(encloses(cover, element) ? "does not take clicks" : `is covered by ${inWords(cover)}`);
}

const GEOMETRY = /^(transform|translate|scale|rotate|top|left|right|bottom|inset|margin|(max|min)?(height|width))/i;

/** @param {Element} element */
async function requireStill(element) {
  const lineage = lineageOf(element);
  const moves = (/** @type {Animation} */ { effect, playState }) =>
    playState !== "finished" && effect instanceof KeyframeEffect && !effect.pseudoElement && lineage.includes(/** @type {Element} */ (effect.target)) &&
    effect.getKeyframes().some((frame) => Object.keys(frame).some((property) => GEOMETRY.test(property)));
  const animations = document.getAnimations().filter(moves);
  // Libraries hold an opening animation paused at its start for a frame or two.
  const isAboutToStart = (/** @type {Animation} */ { playState, currentTime }) => playState === "paused" && !currentTime && lineage.some((part) => wasJustRestyled(part, 200));
  if (animations.some((animation) => endsSoon(animation) || isAboutToStart(animation))) throw new NotReady("is still moving");
  // Watching it for two frames takes longer than the rest of a step, so that is done only if something may move it.
  if (!animations.length && !lineage.some((part) => wasJustRestyled(part, JUST_NOW_MS)) && !wasJustScrolled()) return;
  const centre = () => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  const [x, y] = centre();
  await nextFrame();
  await nextFrame();
  if (Math.hypot(centre()[0] - x, centre()[1] - y) > 0.5) throw new NotReady("is still moving");
}

/** @type {{element: Element, landed?: boolean} | undefined} */
let aimedAt;

/** The page may change between aiming and clicking. A click that would land elsewhere is swallowed. @param {Event} event */
function guardClick(event) {
  if (!aimedAt || !event.isTrusted) return;
  if (aimedAt.landed === undefined) {
    const { clientX: x, clientY: y } = /** @type {MouseEvent} */ (event);
    // The event's own target is what the page will act on, but it does not show inside a closed shadow root.
    const target = /** @type {Element} */ (event.composedPath()[0]);
    const hit = shadowOf(target) ? elementAt({ x, y }) : target;
    aimedAt.landed = reaches(hit, aimedAt.element) || encloses(surfaceOf(aimedAt.element), hit);
    report({ type: "click", landed: aimedAt.landed });
  }
  if (aimedAt.landed) {
    aimedAt = undefined;
  } else {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}

function guardClicks() {
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "dblclick", "auxclick", "contextmenu"]) {
    addEventListener(type, guardClick, true);
  }
}

/** Ends the guard, and says whether the click that it waited for came and landed. */
function releaseAim() {
  const landed = !aimedAt;
  aimedAt = undefined;
  return landed;
}

/** @param {number} handle @param {boolean} toClick */
async function aim(handle, toClick) {
  const element = elementOf(handle);
  if (toClick && isDisabled(element)) throw new NotReady("is disabled");
  await requireStill(element);
  const point = bringIntoReach(element);
  // It may show only under the mouse, so Signoff moves there and asks again.
  const transparent = concealment(element, "click") === Penalty.TRANSPARENT;
  if (toClick && !transparent) {
    aimedAt = { element };
    guardClicks();
  }
  return { ...point, transparent };
}

/** Where a point of a frame's content lies in this document. @param {Element} frame @param {Point} point */
function throughFrame(frame, { x, y }) {
  const locate = () => {
    const box = frame.getBoundingClientRect();
    const style = getComputedStyle(frame);
    const scale = box.width / /** @type {HTMLElement} */ (frame).offsetWidth;
    return { x: box.left + (frame.clientLeft + parseFloat(style.paddingLeft) + x) * scale, y: box.top + (frame.clientTop + parseFloat(style.paddingTop) + y) * scale };
  };
  if (elementAt(locate()) !== frame) {
    frame.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
    if (elementAt(locate()) !== frame) scrollBy({ left: locate().x - innerWidth / 2, top: locate().y - innerHeight / 2, behavior: "instant" });
  }
  const cover = elementAt(locate());
  if (cover !== frame) throw new NotReady(cover ? `is covered by ${inWords(cover)}` : "lies outside the window");
  return locate();
}

/** Scrolls the page and every list on it. False when all are at their end. @param {number} screens */
function scrollScreens(screens) {
  const scrolls = (/** @type {Element} */ element) => element.scrollHeight > element.clientHeight + 1 && /auto|scroll/.test(getComputedStyle(element).overflowY);
  const scrollers = [document.scrollingElement ?? document.documentElement, ...elementsUnder(scopesOf(null)[0] ?? []).filter(scrolls)];
  const moved = scrollers.map((scroller) => {
    const before = scroller.scrollTop;
    scroller.scrollBy({ top: scroller.clientHeight * screens, behavior: "instant" });
    return scroller.scrollTop !== before;
  });
  return nextFrame().then(() => moved.includes(true));
}
