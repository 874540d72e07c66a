// Follows the companion's state, and shows it on whichever page is in front.

import { bar, button, noteOpenQuestions, whenDone } from "./actions.js";
import { keepAwake } from "./awake.js";
import { boardPage } from "./board.js";
import { dialog } from "./dialog.js";
import { doubtSign, find, h, icon, region, revokeSign, say } from "./dom.js";
import { earlierPage } from "./home.js";
import { listen, NOT_PAIRED } from "./link.js";
import { recall, remember } from "./memory.js";
import { morePage, otherPages } from "./more.js";
import { go } from "./navigation.js";
import { cameraPage } from "./offer_camera.js";
import { photosPage } from "./photos.js";
import { forgetPictures } from "./pictures.js";
import { scorePage } from "./score.js";
import { applyTheme } from "./settings.js";
import { sheetPage } from "./sheet.js";
import { speak } from "./speech.js";
import { standingsPage } from "./standings.js";
import { tablePage, tricksPage, waitingPage } from "./table.js";
import { ignoreSecondTaps } from "./taps.js";
import { toast } from "./toast.js";
import { tokenInLink } from "./token.js";

/** @typedef {import("./navigation.js").Page} Page */

/** Every page. Tabs, and the buttons on the page More, stand in this order. */
const PAGES = [
  scorePage,
  tablePage,
  sheetPage,
  photosPage,
  cameraPage,
  morePage,
  boardPage,
  earlierPage,
  standingsPage,
  tricksPage,
  waitingPage,
];
/** @type {Record<string, string>} By a command's name, the page on which its result shows. */
const RESULT_ON = { LookThrough: "photos", CountWonCards: "table", AddToGame: "sheet", Switch: "more" };
const LEADING_TO_THE_TABLE = ["more", "earlier", "waiting"]; // pages whose other commands show their result there

/** @type {import("./link.js").News | null} */
let news = null;
let inFront = recall("page");
let lastCue = 0;

const scoreboardOnly = () => news?.scoreboardOnly ?? !isSecureContext;

/** @param {Page} page */
function isOffered(page) {
  if (scoreboardOnly() && !page.scoreboard) return false;
  if (!scoreboardOnly() && page.scoreboard === "only") return false;
  return !news || !page.hasContent || page.hasContent(news.state);
}

/** @param {{text: string, revoke: boolean}} shown */
function drawReminder({ text, revoke }) {
  const attributes = { is: { revoke }, onclick: () => go("table") };
  return h("button.reminder", attributes, revoke ? revokeSign() : doubtSign(), h("span", {}, text));
}

const reminder = region("div", drawReminder, { "aria-live": "polite" });

/**
 * On other pages, what waits for an answer on the table's.
 * @param {companion.Table | null} table
 */
function showReminder(table) {
  const elsewhere = !scoreboardOnly() && !["table", "board", "waiting"].includes(inFront);
  const text = table?.alert?.headline ?? table?.question?.text;
  reminder.show(elsewhere && text ? { text, revoke: Boolean(table?.alert) } : null);
}

/** @param {Page} page */
function makeTab({ name, title, icon: outline = "" }) {
  return h("button", { onclick: () => go(name) }, icon(outline), title);
}

const tabs = new Map(PAGES.filter((page) => page.icon).map((page) => [page, makeTab(page)]));

function draw() {
  const offered = PAGES.filter(isOffered);
  const front = offered.find(({ name }) => name === inFront) ?? offered[0];
  inFront = front.name;
  document.body.dataset.page = inFront;
  keepAwake(front === boardPage);
  for (const page of PAGES) page.element.hidden = page !== front || !news;
  for (const [page, tab] of tabs) {
    tab.hidden = !offered.includes(page);
    tab.setAttribute("aria-current", page === front ? "page" : "false");
  }
  showReminder(news?.state.table ?? null);
  if (!news) return;
  otherPages.show(offered.filter(({ listed }) => listed).map(({ name, title }) => ({ name, title })));
  front.show(news.state, news);
}

/** @param {companion.State} state */
function idsOfOpenQuestions({ table, review }) {
  const all = [table?.alert, table?.question, ...(table?.waiting ?? [])];
  all.push(review?.replay?.alert, ...(review?.replay?.questions ?? []));
  return all.flatMap((each) => (each ? [each.id] : []));
}

/** @param {import("./link.js").News} next */
function receive(next) {
  const sameServer = next.serverId === news?.serverId;
  const { cues } = next.state;
  news = next;
  if (!sameServer) forgetPictures();
  for (const cue of cues.filter(({ id }) => sameServer && id > lastCue)) {
    toast(cue.notice, cue.way_back && button(cue.way_back));
    speak(cue.speech);
  }
  lastCue = cues.at(-1)?.id ?? 0;
  bar(next.viewOnly ? "Phones can only watch. That is set on the computer." : "");
  say(find("#link"), next.viewOnly ? "View only" : "");
  document.body.classList.remove("stale");
  if (!next.scoreboardOnly) noteOpenQuestions(idsOfOpenQuestions(next.state));
  draw();
}

/** @param {import("./link.js").Refusal} refusal */
function showLoss({ status, message }) {
  const paired = status !== NOT_PAIRED;
  document.body.classList.add("stale");
  say(find("#link"), news && paired ? `Out of date. ${message}` : message);
  if (paired) return;
  bar(message);
  news = null;
  dialog.close();
  draw();
}

for (const { element, name } of PAGES) element.id = name;
find("main").append(reminder, ...PAGES.map(({ element }) => element));
find("nav").append(...tabs.values());

addEventListener("go", (event) => {
  inFront = /** @type {CustomEvent<string>} */ (event).detail;
  remember("page", inFront);
  draw();
});
whenDone((command, sentFrom) => {
  if (sentFrom !== inFront) return; // another page has been chosen since
  if (command.do in RESULT_ON) go(RESULT_ON[command.do]);
  else if (LEADING_TO_THE_TABLE.includes(sentFrom)) go("table");
});
addEventListener("redraw", draw);
addEventListener("resize", draw);
window.speechSynthesis?.addEventListener("voiceschanged", draw);

const justScanned = tokenInLink && !isSecureContext;
if (justScanned && inFront !== "board") inFront = "score"; // it shows the way to join
ignoreSecondTaps();
applyTheme();
draw();
listen(receive, showLoss);
