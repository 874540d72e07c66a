// @ts-nocheck
// Builds elements. Text only ever becomes a text node, so a name cannot be markup.

export const $ = (selector) => document.querySelector(selector);
export const find = $;

/** `h("p.note", {title: "…", onclick}, "text", child)`. A child that is false, null or empty is left out. */
export function h(kind, attributes, ...children) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag);
  if (classes.length > 0) element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "is") element.classList.add(...Object.keys(value).filter((each) => value[each]));
    else if (name.startsWith("aria-") ? value != null : value != null && value !== false) {
      element.setAttribute(name, value);
    }
  }
  element.append(...present(children));
  return element;
}

export const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

export function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

const nameOf = (element) => element.getAttribute("aria-label") ?? element.textContent;

/** An element that `show(data)` fills by `build(data)`, only if the data differ, so that no tap or focus is lost. */
export function region(kind, build, attributes) {
  const element = h(kind, attributes);
  let shown;
  element.show = (data) => {
    const text = JSON.stringify(data ?? null);
    if (text === shown) return;
    shown = text;
    const focused = element.contains(document.activeElement) && nameOf(document.activeElement);
    element.replaceChildren(...present([data && build(data)]));
    const again = focused && [...element.querySelectorAll("button, select")].find((each) => nameOf(each) === focused);
    if (again) again.focus({ preventScroll: true });
  };
  return element;
}

export const note = (text) => text && h("p.note", {}, text);
export const quiet = (text) => text && h("p.quiet", {}, text);
export const empty = (title, text) => h("div.empty", {}, h("h1", {}, title), quiet(text));

let fading;
/** `wayBack` is a button to show beside the text. */
export function toast(text, wayBack) {
  if (!text) return;
  $("#toast").replaceChildren(...present([text, wayBack]));
  clearTimeout(fading);
  fading = setTimeout(() => ($("#toast").textContent = ""), 3000 + 40 * text.length);
}
