// The page of the score sheet.

import { available, offer } from "./actions.js";
import { h, quiet, region } from "./dom.js";
import { sheetRegion } from "./grid.js";
import { pageElement } from "./navigation.js";

/** @param {{title: string, actions: companion.Action[]}} shown */
function drawHeading({ title, actions }) {
  const more = h("button.small", { onclick: () => offer("Add to the sheet", actions) }, "Add…");
  return [h("h1", {}, title), actions.length > 0 && more];
}

/** @param {{outcome: string, legend: string, advice: string}} shown */
function drawFoot({ outcome, legend, advice }) {
  return [outcome && h("p.verdict", {}, outcome), quiet([legend, advice].filter(Boolean).join(" "))];
}

const heading = region("div.heading", drawHeading);
const sheet = sheetRegion();
const foot = region("div.stack", drawFoot);

/** @type {import("./navigation.js").Page} */
export const sheetPage = {
  name: "sheet",
  title: "Sheet",
  icon: "M5 3h14v18H5zM5 8h14M12 8v13M5 16h14",
  scoreboard: "too",
  element: pageElement([heading, h("div.holder", {}, sheet.element), foot]),
  show({ table }, { scoreboardOnly, viewOnly }) {
    sheet.element.hidden = !table;
    if (!table) {
      heading.show({ title: "No game yet", actions: [] });
      foot.show({ outcome: "", legend: "", advice: "The sheet fills as deals are played." });
      return;
    }
    const { grid } = table;
    const advice = scoreboardOnly || viewOnly ? "" : "Tap a figure to put it right.";
    heading.show({ title: grid.title || table.title, actions: available(grid.actions ?? []) });
    foot.show({ outcome: grid.outcome, legend: grid.legend, advice });
    sheet.show(grid);
  },
};
