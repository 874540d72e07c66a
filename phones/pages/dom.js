// Builds elements. Text only ever becomes a text node, so a name cannot be markup.

/** @typedef {Node | string | number | boolean | null | undefined | Children} Child what is empty or false is left out */
/** @typedef {Child[]} Children */
/** @typedef {Record<string, any>} Attributes */

/**
 * An element that the page is known to have.
 * @param {string} selector
 */
export const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/**
 * Makes an element: `h("p.note", {title: "…", onclick, is: {marked: true}}, "text", child)`.
 * `is` gives the classes that depend on something.
 * @param {string} kind a tag, and any classes after dots
 * @param {Attributes} attributes
 * @param {Children} children
 */
export function h(kind, attributes = {}, ...children) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag);
  for (const name of classes) element.classList.add(name);
  for (const [name, value] of Object.entries(attributes)) setAttribute(element, name, value);
  element.append(...nodes(children));
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {any} value
 */
function setAttribute(element, name, value) {
  if (value === null || value === undefined) return;
  if (name.startsWith("on")) {
    element.addEventListener(name.slice(2), value);
  } else if (name === "is") {
    for (const [className, applies] of Object.entries(value)) element.classList.toggle(className, Boolean(applies));
  } else if (name.startsWith("--")) {
    element.style.setProperty(name, value);
  } else if (value !== false || name.startsWith("aria-")) {
    element.setAttribute(name, value);
  }
}

/**
 * @param {Child} child
 * @returns {(Node | string)[]}
 */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (typeof child === "number") return [String(child)];
  if (!child || child === true) return [];
  return [child];
}

/**
 * Sets an element's text only if it differs, so that a screen reader does not say it again.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {Element} element */
const nameOf = (element) => element.getAttribute("aria-label") ?? element.textContent;

/**
 * An element that `show(data)` fills by `build(data)`, or empties if there are no data.
 * It is built again only if the data differ, so that no tap or focus is lost.
 * @template T
 * @param {string} kind
 * @param {(data: T) => Child} build
 * @param {Attributes} attributes
 */
export function region(kind, build, attributes = {}) {
  const element = h(kind, attributes);
  let shown = "";

  /** @param {T | null | undefined | false} data */
  function show(data) {
    const text = JSON.stringify(data ?? null);
    if (text === shown) return;
    shown = text;
    const focused = element.querySelector(":focus");
    element.replaceChildren(...nodes(data ? build(data) : null));
    if (!focused) return;
    const controls = /** @type {HTMLElement[]} */ ([...element.querySelectorAll("button, select, input")]);
    controls.find((control) => nameOf(control) === nameOf(focused))?.focus({ preventScroll: true });
  }

  return Object.assign(element, { show });
}

/**
 * Something worth noticing that is neither a doubt nor a revoke.
 * @param {string | undefined} text
 */
export const note = (text) => text && h("p.note", {}, text);

/** @param {string | false | undefined} text */
export const quiet = (text) => text && h("p.quiet", {}, text);

/** The amber sign of doubt. */
export const doubtSign = () => h("span.sign.doubt", { role: "img", "aria-label": "not sure" });

/** The red sign of a revoke. */
export const revokeSign = () => h("span.sign.revoke", { role: "img", "aria-label": "revoke" });

/** @param {string} outline an SVG path in a square of 24 */
export function icon(outline) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", outline);
  svg.append(path);
  return svg;
}
