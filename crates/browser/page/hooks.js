// The one script that runs in the page's own world. It reports what the other scripts cannot see from theirs:
// timers that are about to fire, and closed shadow roots.
(() => {
  const dispatch = EventTarget.prototype.dispatchEvent;
  const sourceOf = Function.prototype.toString;
  const [Custom, Focus, Plain, Marker] = [CustomEvent, FocusEvent, Event, Comment];
  const [Table, apply] = [Map, Reflect.apply];

  const LONGEST_REACTION_MS = 1000;
  /** A timer that comes round this often after one action is polling, not reacting. */
  const ROUNDS_OF_POLLING = 4;

  /** @type {Map<number, number>} The delay of each timer that counts as a reaction. */
  const pending = new Table();
  /** @type {Map<string, number>} */
  const rounds = new Table();
  let inBackground = false;

  /**
   * @param {Function} callback
   * @param {() => boolean} onFire Says whether this firing is background work.
   */
  const tracked = (callback, onFire) =>
    /** @this {unknown} @param {unknown[]} given */
    function (...given) {
      inBackground = onFire();
      try {
        return apply(callback, this, given);
      } finally {
        inBackground = false;
      }
    };

  /**
   * A proxy keeps the function's name, length and native look.
   * @param {any} owner
   * @param {string} name
   * @param {(original: Function, self: any, given: any[]) => unknown} replacement
   */
  const wrap = (owner, name, replacement) => {
    owner[name] = new Proxy(owner[name], { apply: replacement });
  };

  wrap(window, "setTimeout", (original, self, given) => {
    if (typeof given[0] !== "function") return apply(original, self, given);
    const delay = Number(given[1]) || 0;
    const key = delay + apply(sourceOf, given[0], []).slice(0, 200);
    const reacts = !inBackground && delay < LONGEST_REACTION_MS && (rounds.get(key) ?? 0) < ROUNDS_OF_POLLING;
    given[0] = tracked(given[0], () => {
      pending.delete(id);
      if (reacts) rounds.set(key, (rounds.get(key) ?? 0) + 1);
      return !reacts;
    });
    /** @type {number} */
    const id = apply(original, self, given);
    if (reacts) pending.set(id, delay);
    return id;
  });
  wrap(window, "setInterval", (original, self, given) => {
    if (typeof given[0] === "function") given[0] = tracked(given[0], () => true);
    return apply(original, self, given);
  });
  for (const name of ["clearTimeout", "clearInterval"]) {
    wrap(window, name, (original, self, given) => {
      pending.delete(given[0]);
      return apply(original, self, given);
    });
  }

  addEventListener("signoff:action", () => rounds.clear());
  addEventListener("signoff:timers?", () => {
    let shortest = Infinity;
    pending.forEach((delay) => (shortest = Math.min(shortest, delay)));
    apply(dispatch, window, [new Custom("signoff:timers", { detail: shortest })]);
  });

  // Only nodes cross between worlds, and only while nothing hides them: the marker is handed over first,
  // and then put into the root for a moment.
  wrap(Element.prototype, "attachShadow", (original, self, given) => {
    /** @type {ShadowRoot} */
    const root = apply(original, self, given);
    const marker = new Marker();
    apply(dispatch, window, [new Focus("signoff:marker", { relatedTarget: marker })]);
    root.appendChild(marker);
    apply(dispatch, marker, [new Plain("signoff:placed")]);
    marker.remove();
    return root;
  });
})();
