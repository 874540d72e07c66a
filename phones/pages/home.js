// The ways into a game, and the page of earlier games.

import { available, button, hintedButton } from "./actions.js";
import { h, quiet, region } from "./dom.js";
import { backToTable, go, pageElement } from "./navigation.js";

/** @param {companion.Action[]} games */
export function gameChoices(games) {
  const choices = available(games).map((game) => hintedButton(game));
  return h("div.games", {}, choices);
}

/** @param {companion.HomeScreen} home */
function drawGames({ title, games, earlier, standings }) {
  const toEarlier = earlier.length > 0 && h("button", { onclick: () => go("earlier") }, "Earlier games");
  const toStandings = standings && h("button", { onclick: () => go("standings") }, standings.label);
  return [h("h1", {}, title), gameChoices(games), toEarlier, toStandings];
}

/** @param {companion.Action[]} actions */
function drawShortcuts(actions) {
  return available(actions).map((action, n) => hintedButton({ ...action, main: n === 0 }));
}

const games = region("div.stack", drawGames);
const shortcuts = region("div.stack", drawShortcuts);
export const homeElement = pageElement(games, shortcuts);

/** @param {companion.HomeScreen} home */
export function showHome(home) {
  games.show(home);
  shortcuts.show(home.actions);
}

/** @param {companion.EarlierGame} game */
function earlierGame({ title, when, scores, outcome, open }) {
  const about = h("div", {}, h("h2", {}, title), quiet(`${when} · ${outcome}`), h("p", {}, scores));
  return h("li.panel.earlier", {}, about, open.command && button(open));
}

/** @param {companion.EarlierGame[]} all */
const drawEarlier = (all) => all.map(earlierGame);

const earlierGames = region("ul.stack", drawEarlier);

/** @type {import("./navigation.js").Page} */
export const earlierPage = {
  name: "earlier",
  title: "Earlier games",
  listed: true,
  hasContent: ({ home }) => home.earlier.length > 0,
  element: pageElement([h("h1", {}, "Earlier games"), earlierGames], backToTable()),
  show: ({ home }) => earlierGames.show(home.earlier),
};
