// What a page is, and how one page leads to another. To add a page, export one from a module and list it in app.js.

import { h } from "./dom.js";

/**
 * @typedef {object} Page
 * @property {string} name its element's id, by which `go` finds it
 * @property {string} title
 * @property {HTMLElement} element made by `pageElement`
 * @property {(state: companion.State, news: import("./link.js").News) => void} show is called at each change while
 *   it is in front
 * @property {string} [icon] an SVG path in a square of 24. With one, the page has a tab
 * @property {boolean} [listed] the page More has a button for it
 * @property {"too" | "only"} [scoreboard] whether a phone that has only the scoreboard has it
 * @property {(state: companion.State) => boolean} [hasContent] where it is false, the page is not offered
 */

/**
 * A page's element: a part that scrolls, and under it a dock that stays within the thumb's reach.
 * @param {import("./dom.js").Child} scrolling
 * @param {import("./dom.js").Child} docked
 */
export function pageElement(scrolling, docked = null) {
  return h("section.page", {}, h("div.scrolls", { tabindex: 0 }, scrolling), h("div.dock", {}, docked));
}

/** @param {string} name of the page to bring to the front */
export const go = (name) => dispatchEvent(new CustomEvent("go", { detail: name }));

/** Draws the page in front again, after a change that is this phone's own and so is not in the state. */
export const redraw = () => dispatchEvent(new Event("redraw"));

export const backToTable = () => h("button.large", { onclick: () => go("table") }, "Back to the table");
