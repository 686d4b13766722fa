// Puts a saved login's storage back before the site's own scripts run. It is not one of the joined scripts.

/** @param {string} origin @param {[string, string][][]} entries Of local storage, and of session storage. */
function restoreEntries(origin, entries) {
  if (location.origin !== origin || window !== top) return;
  [localStorage, sessionStorage].forEach((storage, index) => entries[index].forEach(([key, value]) => storage.setItem(key, value)));
}
