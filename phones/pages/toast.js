// A notice that shows for a few seconds. It lies over the top of the page, away from the thumb, and moves nothing.

import { find, h } from "./dom.js";

const SHOWN_FOR = 3000; // ms
const LONGER_FOR_EACH_LETTER = 40;
const LONGER_FOR_A_WAY_BACK = 3000;

let timer = 0;

/**
 * @param {string | undefined} text
 * @param {HTMLElement | null} wayBack a button to show beside it
 */
export function toast(text, wayBack = null) {
  if (!text) return;
  const notice = find("#toast");
  notice.replaceChildren(h("p", {}, text));
  let lasts = SHOWN_FOR + LONGER_FOR_EACH_LETTER * text.length;
  if (wayBack) {
    notice.append(wayBack);
    lasts += LONGER_FOR_A_WAY_BACK;
  }
  clearTimeout(timer);
  timer = setTimeout(() => notice.replaceChildren(), lasts);
}
