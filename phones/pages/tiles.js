// Each side's total.

import { doubtSign, h } from "./dom.js";

const SHORT_NAME = 6; // letters, of which four fit across a narrow phone; three longer ones do

/** @param {companion.Tile} side */
function tile({ name, total, note, marked, sure, due }) {
  return h(
    "li.tile",
    { is: { marked, due, unsure: !sure } },
    h("span.name", {}, marked && h("span", { role: "img", "aria-label": "Winner" }, "★ "), name),
    h("span.total", {}, h("strong", {}, total), !sure && doubtSign()),
    h("small", {}, note),
  );
}

/**
 * The tiles, in even rows.
 * @param {companion.Tile[]} sides
 */
export function tiles(sides) {
  const words = sides.flatMap(({ name }) => name.split(" "));
  const mostAcross = words.every((word) => word.length <= SHORT_NAME) ? 4 : 3;
  const rows = Math.ceil(sides.length / mostAcross);
  const columns = Math.ceil(sides.length / rows);
  const attributes = {
    "aria-label": "Scores",
    "--sides": sides.length,
    "--columns": columns,
    // On the large scoreboard, upright and on its side.
    "--upright": Math.ceil(Math.sqrt(sides.length / 2)),
    "--sideways": Math.min(Math.ceil(sides.length / 2), Math.ceil(Math.sqrt(sides.length * 2))),
    is: { crowded: rows > 1, pairs: rows > 1 && columns === 2, few: sides.length <= 3 },
  };
  return h("ul.tiles", attributes, sides.map(tile));
}
