// What this phone remembers. A browser that refuses storage remembers until the page is closed.

/** @type {Map<string, string>} */
const sincePageOpened = new Map();

/**
 * What was remembered under this name, or "".
 * @param {string} name
 */
export function recall(name) {
  try {
    return sincePageOpened.get(name) ?? localStorage.getItem(name) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {string} name
 * @param {string} value
 */
export function remember(name, value) {
  sincePageOpened.set(name, value);
  try {
    localStorage.setItem(name, value);
  } catch {
    // The browser refuses storage.
  }
}
