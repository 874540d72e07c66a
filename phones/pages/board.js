// The large scoreboard, for a tablet or a television across the room.

import { h, region, revokeSign } from "./dom.js";
import { go } from "./navigation.js";
import { tiles } from "./tiles.js";

/**
 * The one line that a scoreboard shows under the totals.
 * @param {{headline: string, revoke: boolean}} shown
 */
export function drawHeadline({ headline, revoke }) {
  return h("p.status", { is: { revoke } }, revoke && revokeSign(), " ", headline);
}

/** @param {companion.Table | null} table */
export const headlineOf = (table) => ({ headline: table?.headline ?? "No game yet", revoke: Boolean(table?.alert) });

const scores = region("div.scores", tiles);
const headline = region("div", drawHeadline, { role: "status" });
const leave = h("button.plain", { onclick: () => go("table") }, "Back to the table");

/** @type {import("./navigation.js").Page} */
export const boardPage = {
  name: "board",
  title: "Large scoreboard",
  listed: true,
  scoreboard: "too",
  element: h("section", {}, h("h1.unseen", {}, "Scoreboard"), scores, headline, leave),
  show({ table }) {
    scores.show(table?.sides);
    headline.show(headlineOf(table));
  },
};
