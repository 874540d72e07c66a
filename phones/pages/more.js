// The game's menu in its named groups, the pages that have no tab, and this phone's settings.

import { available, button } from "./actions.js";
import { h, region } from "./dom.js";
import { go, pageElement } from "./navigation.js";
import { currentSettings, drawSettings } from "./settings.js";

/** @type {Set<string>} The labels of the groups that are unfolded. */
const unfolded = new Set();

/** @param {companion.Group} group */
function menuGroup({ label, actions, apart }) {
  const entries = available(actions).map((action) => button({ ...action, main: false }));
  if (entries.length === 0) return null;
  const group = h(
    "details.panel",
    { open: unfolded.has(label), is: { apart } },
    h("summary", {}, h("h2", {}, label)),
    h("div.list", {}, entries),
  );
  group.addEventListener("toggle", () => {
    if (group.hasAttribute("open")) unfolded.add(label);
    else unfolded.delete(label);
  });
  return group;
}

/** @param {companion.Group[]} groups */
const drawMenu = (groups) => groups.map(menuGroup);

/** @param {{name: string, title: string}[]} pages */
const drawLinks = (pages) => pages.map(({ name, title }) => h("button", { onclick: () => go(name) }, title));

const menu = region("div.stack", drawMenu);
const settings = region("div.panel", drawSettings);
export const otherPages = region("div.panel.list", drawLinks);

/** @type {import("./navigation.js").Page} */
export const morePage = {
  name: "more",
  title: "More",
  icon: "M4 7h16M4 12h16M4 17h16",
  scoreboard: "too",
  element: pageElement([h("h1", {}, "More"), h("div.halves", {}, menu, h("div.stack", {}, otherPages, settings))]),
  show({ table }) {
    menu.show(table?.menu);
    settings.show(currentSettings(table?.players ?? []));
  },
};
