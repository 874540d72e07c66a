// @ts-nocheck
// biome-ignore-all lint: not yet written out
// Follows the companion's state, and shows it on whichever page is in front.

import { bar, button, stillOpen } from "./actions.js";
import { keepAwake } from "./awake.js";
import { $, h, region, say, toast } from "./dom.js";
import { listen, OUT_OF_DATE } from "./link.js";
import { recall, remember } from "./memory.js";
import { applyTheme, showCamera, showMore } from "./more.js";
import { showPhotos } from "./photos.js";
import { forgetPictures } from "./pictures.js";
import { showScore } from "./score.js";
import { showBoard, showSheet } from "./sheet.js";
import { speak } from "./speech.js";
import { showTable } from "./table.js";
import { ignoreSecondTaps } from "./taps.js";
import { tokenInLink } from "./token.js";

const PAGES = {
  score: showScore,
  table: showTable,
  sheet: showSheet,
  photos: showPhotos,
  camera: showCamera,
  more: showMore,
  board: showBoard,
};
const SCOREBOARD_PAGES = ["score", "sheet", "more", "board"]; // all that a phone has until it joins over https
const TABS = {
  score: ["Score", "M5 20v-8M12 20V4M19 20V9"],
  table: ["Table", "M4 7l7-2 4 14-7 2zM13 4h7v14h-3"],
  sheet: ["Sheet", "M5 3h14v18H5zM5 8h14M12 8v13M5 16h14"],
  photos: ["Photos", "M3 5h18v14H3zM3 16l5-5 5 5 3-3 5 5M16 9h.1"],
  camera: ["Camera", "M3 7h12v10H3zM15 11l6-3v8l-6-3"],
  more: ["More", "M4 7h16M4 12h16M4 17h16"],
};
const RESULT_ON = { LookThrough: "photos", CountWonCards: "table", AddToGame: "sheet" }; // for the phone that asked, if it has waited

let news = null;
let page = Object.hasOwn(PAGES, recall("page")) ? recall("page") : "table";
if (tokenInLink && !isSecureContext && page !== "board") page = "score"; // a scan shows the way to join
let lastCue = 0;

function icon(outline) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  path.setAttribute("d", outline);
  svg.append(path);
  return h("span", { "aria-hidden": "true" }, svg);
}

const waiting = region("div", (text) => h("button.note.wide", { "data-go": "table" }, text), { "aria-live": "polite" });

const scoreboardOnly = () => news?.scoreboardOnly ?? !isSecureContext;
const hasPage = (name) => (scoreboardOnly() ? SCOREBOARD_PAGES.includes(name) : name !== "score");

/** What waits for an answer on the table's page. */
function waitingText({ table }) {
  if (!table || scoreboardOnly() || page === "table") return null;
  return table.alert?.headline ?? table.questions.find((each) => !each.finding)?.text;
}

function draw() {
  if (!hasPage(page)) page = scoreboardOnly() ? "score" : "table";
  document.body.dataset.page = page;
  keepAwake(page === "board");
  for (const name in PAGES) $(`#${name}`).hidden = name !== page || !news;
  for (const tab of $("nav").children) {
    tab.hidden = !hasPage(tab.dataset.go);
    tab.setAttribute("aria-current", tab.dataset.go === page ? "page" : "false");
  }
  if (!news) return;
  waiting.show(waitingText(news.state));
  PAGES[page](news.state, news);
}

function go(name) {
  remember("page", (page = name));
  draw();
  scrollTo(0, 0);
}

function hear(next) {
  const before = next.serverId === news?.serverId ? news.state : null;
  const { table, review, cues } = (news = next).state;
  if (!before) forgetPictures();
  for (const cue of cues.filter(({ id }) => before && id > lastCue)) {
    toast(cue.notice, cue.way_back && button(cue.way_back));
    speak(cue.speech);
  }
  lastCue = cues.at(-1)?.id ?? 0;
  bar(news.viewOnly ? "Phones can only watch. That is set on the computer." : "");
  say($("#link"), news.viewOnly ? "View only" : "");
  document.body.classList.remove("stale");
  if (news.scoreboardOnly) return draw();
  stillOpen(
    [table, review?.replay]
      .flatMap((each) => (each ? [each.alert, ...each.questions] : []))
      .map((each) => each?.id)
      .filter(Boolean),
  );
  draw();
  if (table?.alert && table.alert.id !== before?.table?.alert?.id)
    $("#table .alert")?.scrollIntoView({ block: "center" });
}

function lose(refusal) {
  let text = news ? OUT_OF_DATE : "Looking for the computer…";
  if (refusal.status) text = refusal.message;
  document.body.classList.add("stale");
  say($("#link"), text);
  if (refusal.status === 401) {
    bar(text);
    news = null;
    $("dialog").close();
    waiting.show(null);
    draw();
  }
}

$("nav").append(
  ...Object.entries(TABS).map(([name, [label, outline]]) => h("button", { "data-go": name }, icon(outline), label)),
);
$("#waiting").append(waiting);
$("#board").append(h("button.plain.leave", { "data-go": "table" }, "Back to the table"));
addEventListener("click", ({ target }) => {
  const name = target.closest("[data-go]")?.dataset.go;
  if (name) go(name);
});
addEventListener("done", ({ detail }) => detail.page === page && RESULT_ON[detail.name] && go(RESULT_ON[detail.name]));
addEventListener("settings", draw);
window.speechSynthesis?.addEventListener("voiceschanged", draw);
ignoreSecondTaps();
applyTheme();
draw();
listen(hear, lose);
