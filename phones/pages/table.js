// The first page. During a game it has the scores, the trick, and the dock; before one, the home screen or the set-up.

import { send } from "./actions.js";
import { counter, question } from "./asking.js";
import { dock, showDock } from "./dock.js";
import { doubtSign, h, icon, note, quiet, region } from "./dom.js";
import { felt } from "./felt.js";
import { sheetRegion } from "./grid.js";
import { homeElement, showHome } from "./home.js";
import { backToTable, go, pageElement } from "./navigation.js";
import { pad } from "./pad.js";
import { askWhosePhone, owner } from "./settings.js";
import { setupElement, showSetup } from "./setup.js";
import { tiles } from "./tiles.js";

const PERSON_ICON = "M12 4a4 4 0 100 8 4 4 0 000-8M4 21a8 7 0 0116 0";

/**
 * The deal's tricks as small squares. They are too small to tap one by one, so together they lead to their list.
 * @param {companion.StripTrick[]} tricks
 */
function strip(tricks) {
  const squares = tricks.map(({ taker, current, doubted }) => h("i", { is: { taken: taker, current, doubted } }));
  const sign = tricks.some(({ doubted }) => doubted) && doubtSign();
  const attributes = { "aria-label": "Tricks so far", onclick: () => go("tricks") };
  return h("button.plain.strip", attributes, h("span.squares", {}, squares), sign);
}

/** @param {{title: string, clock: string, tricks?: companion.StripTrick[], players: string[]}} shown */
function drawHeading({ title, clock, tricks = [], players }) {
  const heading = h("h1.quiet", {}, [title, clock].filter(Boolean).join(" · "));
  if (tricks.length === 0) return heading;
  const attributes = { "aria-label": "Whose phone is this?", onclick: () => askWhosePhone(players) };
  return [heading, strip(tricks), h("button.plain.icon", attributes, icon(PERSON_ICON))];
}

/** @param {{status: string, smaller: string}} shown */
const drawStatus = ({ status, smaller }) => [h("p.status", {}, status), quiet(smaller)];

/** @param {{doubts: string[], warning?: string}} shown */
function drawNotes({ doubts, warning }) {
  return [doubts.map((doubt) => h("p.note.unsure", {}, doubtSign(), " ", doubt)), note(warning)];
}

const heading = region("div.heading", drawHeading);
const scores = region("div", tiles);
const status = region("div.news", drawStatus, { role: "status" });
const notes = region("div.stack", drawNotes);
const trick = region("div.trick", felt);
const counting = region("div", counter);
const sheetInMiddle = sheetRegion();
const middle = h("div.holder.middle", {}, sheetInMiddle.element);
const sheetAtSide = sheetRegion(); // only a wide screen has room for it
const stage = h("div.scrolls", { tabindex: 0 }, heading, scores, status, notes, trick, pad, counting, middle);
const playing = h("div.page.playing", {}, stage, h("div.holder.side", {}, sheetAtSide.element), dock);

/**
 * @param {companion.Table} table
 * @param {companion.Camera | null} camera
 */
function showPlay(table, camera) {
  playing.dataset.asking = table.asking;
  playing.classList.toggle("between", table.between);
  heading.show({ title: table.title, clock: table.clock, tricks: table.tricks?.strip, players: table.players });
  scores.show(table.sides);
  status.show({ status: table.status, smaller: [table.context, table.advice].filter(Boolean).join(" · ") });
  notes.show({ doubts: table.notes, warning: camera?.warning });
  trick.show(table.tricks && { slots: table.tricks.lying, owner: owner(), paused: table.paused });
  pad.show(table.pad);
  counting.show(table.asking !== "counter" && table.counter);
  showDock(table);
  middle.hidden = !table.between || table.asking === "pad";
  sheetInMiddle.show(table.grid);
  sheetAtSide.show(table.grid);
}

/** @type {import("./navigation.js").Page} */
export const tablePage = {
  name: "table",
  title: "Table",
  icon: "M4 7l7-2 4 14-7 2zM13 4h7v14h-3",
  element: h("section", {}, homeElement, setupElement, playing),
  show({ home, setup, table, camera }) {
    setupElement.hidden = !setup;
    playing.hidden = Boolean(setup) || !table;
    homeElement.hidden = Boolean(setup || table);
    showSetup(setup);
    if (setup) return;
    if (table) showPlay(table, camera);
    else showHome(home);
  },
};

/** @param {companion.StripTrick[]} tricks */
function drawTricks(tricks) {
  return tricks.map(({ in_words, doubted, command }) => {
    const words = h("span", {}, in_words, " ", doubted && doubtSign());
    return h("button.act", { disabled: !command, onclick: () => send(command) }, words);
  });
}

const trickList = region("div.panel.list", drawTricks);

/** @type {import("./navigation.js").Page} */
export const tricksPage = {
  name: "tricks",
  title: "Tricks so far",
  hasContent: ({ table }) => Boolean(table?.tricks),
  element: pageElement([h("h1", {}, "Tricks so far"), quiet("Tap one to put a card right."), trickList], backToTable()),
  show: ({ table }) => trickList.show(table?.tricks?.strip),
};

/** @param {companion.Question[]} questions */
const drawWaiting = (questions) => questions.map(question);

const waitingList = region("div.stack", drawWaiting);

/** @type {import("./navigation.js").Page} */
export const waitingPage = {
  name: "waiting",
  title: "Questions and findings",
  hasContent: ({ table }) => Boolean(table?.waiting.length),
  element: pageElement([h("h1", {}, "Questions and findings"), waitingList], backToTable()),
  show: ({ table }) => waitingList.show(table?.waiting),
};
