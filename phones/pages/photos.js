// Photographs of a deal, and its review, trick by trick.

import { available, button, buttons, hintedButton, whenDone } from "./actions.js";
import { alert, question } from "./asking.js";
import { callKeys } from "./calls.js";
import { doubtSign, h, note, quiet, region } from "./dom.js";
import { felt } from "./felt.js";
import { pageElement, redraw } from "./navigation.js";
import { picture } from "./pictures.js";
import { owner } from "./settings.js";
import { add, chooser, holdBack, progress } from "./upload.js";

const LAYOUTS = { seats: "Tricks as they lie", row: "Tricks in rows", piles: "Won cards" };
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
];

let step = 0; // the trick that is shown
/** @type {companion.ReviewScreen | null} The state's review, when the page was last drawn. */
let lastReview = null;
/** @type {companion.ReviewScreen | null} */
let onScreen = null;
let looking = false; // this phone asked for a played deal, and shows that in place of any photographs

whenDone((command) => {
  if (command.do !== "LookThrough" && command.do !== "CloseReview") return;
  looking = command.do === "LookThrough";
  redraw();
});

/** @param {{layout: string, about: string}} photos */
function drawTaking({ layout, about }) {
  const layouts = Object.entries(LAYOUTS).map(([name, label]) => {
    return { label, checked: name === layout, command: { do: "SetReview", layout: name } };
  });
  const take = chooser("Take a photograph", { capture: "environment" }, add);
  const pick = chooser("Pick photographs", { multiple: true }, add);
  return [buttons(layouts), quiet(about), h("div.actions", {}, take, pick)];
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

/** @param {{trick: companion.ReplayedTrick, n: number, count: number, owner: string}} shown */
function drawTrick({ trick, n, count, owner }) {
  /**
   * @param {number} to
   * @param {string} label
   * @param {string} sign
   */
  function stepKey(to, label, sign) {
    function turn() {
      step = to;
      redraw();
    }
    return h("button", { "aria-label": label, disabled: to < 0 || to >= count, onclick: turn }, sign);
  }
  const heading = h("h2", {}, `Trick ${n + 1} of ${count}`);
  return [
    h("div.stepper", {}, stepKey(n - 1, "Earlier trick", "‹"), heading, stepKey(n + 1, "Later trick", "›")),
    h("div.trick", {}, felt({ slots: trick.slots, owner })),
    h("p", {}, trick.story),
    quiet(trick.running),
    picture(trick.picture, `Trick ${n + 1}`),
  ];
}

/** @param {companion.Question} asked of seats, owners or order, with its picture large */
function drawAsked({ text, picture: pictureId, actions }) {
  const heading = h("h2", {}, doubtSign(), " ", text);
  return h("article.panel.question", {}, heading, picture(pictureId, "The photograph in question"), buttons(actions));
}

/** @param {companion.Replay} replay */
function drawOutcome({ outcome, sure, tricks, empty }) {
  return [h(sure ? "p.status" : "p.unsettled", {}, outcome), quiet(tricks.length === 0 && empty)];
}

/** @param {companion.Question[]} all */
const drawQuestions = (all) => all.map(question);

/**
 * The first call that is still to be made stands open.
 * @param {companion.Call[]} all
 */
function drawCalls(all) {
  const next = all.find(({ made }) => !made);
  return all.map((call) => {
    const summary = h("summary", {}, h("span", {}, call.label), h("b", {}, call.made));
    return h("details.panel", { open: call === next }, summary, callKeys(call));
  });
}

/** @param {companion.ReviewScreen} review */
function drawActions({ id, actions, photos, replay }) {
  const own = photos
    ? [{ label: "Players and rules…", command: { do: "SetReview" } }, ...photos.actions]
    : [{ label: "Close", command: { do: "CloseReview", review: id } }];
  const history = replay ? available([replay.undo, replay.redo]).map((action) => button(action)) : [];
  const deals = replay && replay.deals.length > 1 && buttons(replay.deals);
  return [buttons([...available(actions), ...own]), deals, h("div.actions", {}, history)];
}

const title = h("h1");
const start = h(
  "div.stack",
  {},
  h("p", {}, "No camera was watching? Photograph a deal afterwards, and it is scored and checked for a revoke."),
  WAYS.map((way) => hintedButton(way)),
);
const message = region("div", note, { role: "status" });
const asked = region("div", drawAsked);
const taking = region("div.stack", drawTaking);
const outcome = region("div.stack", drawOutcome, { role: "status" });
const alerting = region("div", alert, { role: "alert" });
const questions = region("div.stack", drawQuestions);
const calls = region("div.stack", drawCalls);
const actions = region("div.stack", drawActions);
const trick = region("div.stack", drawTrick);
const taken = region("ol.shots", drawTaken);
const summary = h("summary");
const shots = h("details.panel", {}, summary, taken);
const halves = h(
  "div.halves",
  {},
  h("div.stack", {}, message, asked, taking, outcome, alerting, questions, calls, actions),
  h("div.stack", {}, trick, shots),
);

/** @param {companion.ReviewScreen} review */
function showPhotographs({ photos, question }) {
  taking.show(photos && { layout: photos.layout, about: photos.about });
  taken.show(photos?.photos);
  shots.hidden = !photos?.photos.length;
  if (!photos) return;
  const listIsAskedAbout = question && (!question.picture || photos.layout === "piles");
  if (listIsAskedAbout) shots.toggleAttribute("open", true);
  const unread = photos.unread ? `, ${photos.unread} being read` : "";
  summary.textContent = `Photographs: ${photos.photos.length}${unread}`;
}

/** @param {companion.ReviewScreen} review */
function showReview(review) {
  const { replay } = review;
  const ownersAreKnown = !review.question?.picture;
  const tricks = replay && ownersAreKnown ? replay.tricks : [];
  const n = Math.min(step, tricks.length - 1);
  message.show(review.message);
  asked.show(review.question);
  showPhotographs(review);
  outcome.show(ownersAreKnown && replay);
  alerting.show(replay?.alert);
  questions.show(replay?.questions);
  calls.show(replay?.calls);
  trick.show(tricks.length > 0 && { trick: tricks[n], n, count: tricks.length, owner: owner() });
  actions.show(review);
}

/** @type {import("./navigation.js").Page} */
export const photosPage = {
  name: "photos",
  title: "Photos",
  icon: "M3 5h18v14H3zM3 16l5-5 5 5 3-3 5 5M16 9h.1",
  element: pageElement([title, progress, start, halves]),
  show({ review, played }) {
    if (lastReview?.photos && review?.id !== lastReview.id) holdBack();
    const playedDealWasClosed = onScreen && !onScreen.photos && review?.photos && !played;
    if (playedDealWasClosed) looking = false;
    lastReview = review;
    const shown = (looking && played) || review;
    if (shown?.id !== onScreen?.id) step = 0;
    onScreen = shown;
    title.textContent = shown && !shown.photos ? "After the hand" : "Score from photographs";
    start.hidden = Boolean(shown);
    halves.hidden = !shown;
    if (shown) showReview(shown);
  },
};
