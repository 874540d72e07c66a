// What this phone remembers. A browser that refuses storage remembers until the page is closed.

const held = {};

export function recall(name) {
  try {
    return held[name] ?? localStorage.getItem(name) ?? "";
  } catch {
    return "";
  }
}

export function remember(name, value) {
  held[name] = value;
  try {
    localStorage.setItem(name, value);
  } catch {}
}
