// @ts-nocheck
// The score sheet, and the large scoreboard.

import { buttons, send } from "./actions.js";
import { $, empty, h, region, say } from "./dom.js";
import { tiles } from "./parts.js";

function cell(kind, { text, command, marked }, attributes, doubt) {
  const inside = [text, marked && h("sup", { role: "img", "aria-label": "changed by hand" }, "*"), doubt];
  return h(kind, attributes, command ? h("button.plain", { onclick: () => send(command) }, inside) : inside);
}

function row({ label, cells, remark, notes, sure, figures = [] }) {
  const words = [...figures.map((figure) => figure.in_words), remark, ...notes].filter(Boolean).join(" · ");
  const doubt = !sure && h("sup", { role: "img", "aria-label": "not sure" }, "?");
  return h(
    "tbody",
    { is: { unsure: !sure } },
    h(
      "tr",
      {},
      cell("th", label, { scope: "row" }, doubt),
      cells.map((each) => cell("td", each)),
    ),
    words && h("tr", {}, h("td.remark", { colspan: cells.length + 1 }, words)),
  );
}

const sheet = region("div", ({ sheet: shown }) => {
  if (!shown) return empty("No game yet", "The sheet fills as deals are played.");
  const { players, rows, totals, outcome, actions = [] } = shown;
  const names = h(
    "tr",
    {},
    h("td"),
    players.map((each) => cell("th", each, { scope: "col" })),
  );
  const sums = h(
    "tr",
    {},
    h("th", { scope: "row" }, "Total"),
    totals.map((each) => cell("td", each)),
  );
  return [
    h("h1", {}, "Score sheet"),
    outcome && h("p.status", {}, outcome),
    h("div.panel.scrolls", {}, h("table", {}, h("thead", {}, names), rows.map(row), h("tfoot", {}, sums))),
    buttons(actions.filter((each) => each.command)),
  ];
});
$("#sheet").append(sheet);

export const showSheet = ({ table }) => sheet.show({ sheet: table?.sheet });

const scores = region("ul.tiles", tiles, { "aria-label": "Scores" });
const headline = h("p.status", { role: "status" });
$("#board").append(scores, headline);

export function showBoard({ table }) {
  scores.show(table?.tiles);
  say(headline, table?.headline ?? "No game yet");
  headline.classList.toggle("danger", Boolean(table?.alert));
}
