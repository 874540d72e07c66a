// The page for after the hand: photographs of a deal, its board, a dispute, and the reviews that are kept.

import { available, button, buttons, hintedButton, whenDone } from "./actions.js";
import { alert, question } from "./asking.js";
import { makeCallsRegion, showCalls } from "./calls.js";
import { dealParts, showDeal } from "./deal.js";
import { doubtSign, h, note, quiet, region } from "./dom.js";
import { pageElement, redraw } from "./navigation.js";
import { picture } from "./pictures.js";
import { add, chooser, holdBack, progress } from "./upload.js";
import { drawDealVerdict, drawDisputedTricks, drawDisputeSteps, drawKept, drawVerdict, saveAsPage } from "./verdict.js";

const LAYOUTS = { seats: "Tricks as they lie", row: "Tricks in rows", piles: "Won cards", hands: "Bridge hands" };
const WAYS = [
  {
    label: "Photograph each trick",
    hint: "One photograph for each trick, with each card lying toward its player.",
    command: { do: "BeginReview", layout: "seats" },
    main: true,
  },
  {
    label: "Photograph the won cards",
    hint: "One photograph of each player's won cards.",
    command: { do: "BeginReview", layout: "piles" },
  },
  {
    label: "Photograph a deal of Bridge",
    hint: "All four hands laid out, to see what each side can make.",
    command: { do: "BeginReview", layout: "hands" },
  },
  {
    label: "Settle one dispute",
    hint: "Photograph just the two tricks in question.",
    command: { do: "SettleDispute" },
  },
];
const OPENING = ["LookThrough", "OpenKeptReview"]; // commands that open a deal beside any photographs

/** @type {companion.ReviewScreen | null} The state's review, when the page was last drawn. */
let lastReview = null;
/** @type {companion.ReviewScreen | null} */
let onScreen = null;
let looking = false; // this phone asked for a played deal, and shows that in place of any photographs

whenDone((command) => {
  if (!OPENING.includes(command.do) && command.do !== "CloseReview") return;
  looking = OPENING.includes(command.do);
  redraw();
});

/** @param {{layout: string, about: string, disputing: boolean}} photos */
function drawTaking({ layout, about, disputing }) {
  const layouts = Object.entries(LAYOUTS).map(([name, label]) => {
    return { label, checked: name === layout, command: { do: "SetReview", layout: name } };
  });
  const take = chooser("Take a photograph", { capture: "environment" }, add);
  const pick = chooser("Pick photographs", { multiple: true }, add);
  return [!disputing && buttons(layouts), quiet(about), h("div.actions", {}, take, pick)];
}

/** @param {companion.Photo[]} photos */
function drawTaken(photos) {
  return photos.map(({ name, picture: pictureId, actions, whose, owners }, n) =>
    h(
      "li.panel",
      {},
      whose && h("h2", {}, whose),
      picture(pictureId, name),
      h("p", {}, `${n + 1}. ${name}`),
      buttons(owners),
      buttons(actions),
    ),
  );
}

/** @param {companion.Question} asked of seats, owners or order, with its picture large */
function drawAsked({ text, picture: pictureId, actions }) {
  const heading = h("h2", {}, doubtSign(), " ", text);
  return h("article.panel.question", {}, heading, picture(pictureId, "The photograph in question"), buttons(actions));
}

/** @param {companion.Question[]} all */
const drawQuestions = (all) => all.map(question);

/** @param {companion.ReviewScreen} review */
function actionsOf({ id, actions, photos, replay, board, dispute }) {
  const own = photos
    ? [{ label: "Players and rules…", command: { do: "SetReview" } }, ...photos.actions]
    : [{ label: "Close", command: { do: "CloseReview", review: id } }];
  return {
    id,
    offered: [...available(actions), ...own],
    waysBack: available(replay ? [replay.undo, replay.redo] : (dispute?.actions ?? [])),
    deals: replay && replay.deals.length > 1 ? replay.deals : [],
    hasVerdict: Boolean(board ?? dispute?.verdict),
  };
}

/** @param {ReturnType<typeof actionsOf>} all */
function drawActions({ id, offered, waysBack, deals, hasVerdict }) {
  const save = hasVerdict && h("button", { onclick: () => saveAsPage(id) }, "Save as a web page");
  const history = waysBack.map((action) => button(action));
  return [h("div.actions", {}, history, save), buttons(offered), buttons(deals)];
}

/** @param {string[]} ids */
const drawPictures = (ids) => ids.map((id) => picture(id, "A photograph of the deal"));

function goToRuling() {
  alerting.scrollIntoView({ block: "start" });
  alerting.querySelector("button")?.focus({ preventScroll: true });
}

const title = h("h1");
const start = h(
  "div.stack",
  {},
  h("p", {}, "No camera was watching? Photograph a deal afterwards, and it is scored and checked for a revoke."),
  WAYS.map((way) => hintedButton(way)),
);
const kept = region("div.stack", drawKept);
const message = region("div", note, { role: "status" });
const disputeSteps = region("ol.dispute-steps", drawDisputeSteps);
const asked = region("div", drawAsked);
const dealVerdict = region("div", drawDealVerdict, { role: "status" });
const disputeVerdict = region("div", drawVerdict, { role: "status" });
const disputed = region("div.stack", drawDisputedTricks);
const taking = region("div.stack", drawTaking);
const takingFirst = h("div.taking");
const takingLast = h("div.taking");
const alerting = region("div", alert, { role: "alert" });
const toRuling = h("button", { onclick: goToRuling }, "Rule on it");
const questions = region("div.stack", drawQuestions);
const findings = region("div.stack", drawQuestions);
const callsToMake = makeCallsRegion();
const callsMade = makeCallsRegion();
const actions = region("div.stack", drawActions);
const keptPictures = region("div.stack", drawPictures);
const taken = region("ol.shots", drawTaken);
const summary = h("summary");
const shots = h("details.panel", {}, summary, taken);
const halves = h(
  "div.halves",
  {},
  h(
    "div.stack",
    {},
    disputeSteps,
    message,
    asked,
    dealVerdict,
    toRuling,
    disputeVerdict,
    takingFirst,
    questions,
    callsToMake,
    dealParts.table,
  ),
  h(
    "div.stack",
    {},
    disputed,
    alerting,
    findings,
    callsMade,
    actions,
    keptPictures,
    shots,
    takingLast,
    dealParts.tricks,
  ),
);

/** @param {companion.ReviewScreen} review */
function showPhotographs({ photos, question, board, dispute }) {
  taking.show(photos && { layout: photos.layout, about: photos.about, disputing: Boolean(dispute) });
  const hasEnough = Boolean(dispute?.tricks.length) || board?.sure || board?.verdict.finding === "revoke";
  const place = hasEnough ? takingLast : takingFirst;
  if (taking.parentElement !== place) place.append(taking);
  taken.show(photos?.photos);
  keptPictures.show(!photos && board?.photographs);
  shots.hidden = !photos?.photos.length;
  if (!photos) return;
  const listIsAskedAbout = question && (!question.picture || photos.layout === "piles");
  if (listIsAskedAbout) shots.toggleAttribute("open", true);
  const unread = photos.unread ? `, ${photos.unread} being read` : "";
  summary.textContent = `Photographs: ${photos.photos.length}${unread}`;
}

/** @param {companion.DealBoard | null} board */
function showVerdict(board) {
  if (!board) {
    dealVerdict.show(null);
    return;
  }
  const { verdict, highlight, scores, sure, how_sure } = board;
  dealVerdict.show({ verdict, highlight, scores, sure, how_sure });
}

/**
 * They stand above the felt while one is still to be made, since the points wait for it.
 * @param {companion.CallRound | null} round
 */
function showDealsCalls(round) {
  const allAreMade = round?.current === null;
  showCalls(allAreMade ? null : round, true, callsToMake);
  showCalls(allAreMade ? round : null, true, callsMade);
}

/** @param {companion.ReviewScreen} review */
function showReview(review) {
  const { replay, dispute } = review;
  const board = review.question?.picture ? null : review.board; // the answer may change all of it
  message.show(review.message);
  asked.show(review.question);
  showPhotographs(review);
  showVerdict(board);
  showDeal(board);
  disputeSteps.show(!dispute?.verdict && dispute?.steps);
  disputeVerdict.show(dispute?.verdict);
  disputed.show(dispute?.tricks);
  alerting.show(replay?.alert);
  toRuling.hidden = !replay?.alert;
  questions.show(replay?.questions.filter(({ finding }) => !finding));
  findings.show(replay?.questions.filter(({ finding }) => finding));
  showDealsCalls(replay?.calling ?? null);
  actions.show(actionsOf(review));
}

/** @param {companion.ReviewScreen | null} review */
function titleOf(review) {
  if (review?.dispute) return "One dispute";
  return review?.board ? "After the hand" : "Score from photographs";
}

/** @type {import("./navigation.js").Page} */
export const photosPage = {
  name: "photos",
  title: "Photos",
  icon: "M3 5h18v14H3zM3 16l5-5 5 5 3-3 5 5M16 9h.1",
  element: pageElement([title, progress, start, halves, kept], dealParts.keys),
  show({ review, played, kept_reviews: keptReviews }) {
    if (lastReview?.photos && review?.id !== lastReview.id) holdBack();
    const playedDealWasClosed = onScreen && !onScreen.photos && review?.photos && !played;
    if (playedDealWasClosed) looking = false;
    lastReview = review;
    const shown = (looking && played) || review;
    const isAnother = shown?.id !== onScreen?.id || shown?.question?.id !== onScreen?.question?.id;
    onScreen = shown;
    title.textContent = titleOf(shown);
    title.classList.toggle("unseen", Boolean(shown?.board)); // the verdict is the heading
    start.hidden = Boolean(shown);
    halves.hidden = !shown;
    kept.show((!shown || shown.photos?.photos.length === 0) && keptReviews);
    if (shown) showReview(shown);
    else showDeal(null);
    if (isAnother) title.parentElement?.scrollTo(0, 0);
  },
};
