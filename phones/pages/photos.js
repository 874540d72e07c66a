// @ts-nocheck
// biome-ignore-all lint: not yet written out
// Photographs of a deal, and its review, trick by trick.

import { buttons, send } from "./actions.js";
import { $, h, note, quiet, region } from "./dom.js";
import { recall } from "./memory.js";
import * as parts from "./parts.js";
import { picture } from "./pictures.js";
import { add, chooser, holdBack, progress } from "./upload.js";

const LAYOUTS = { seats: "Tricks as they lie", row: "Tricks in rows", piles: "Won cards" };
const WAYS = [
  ["seats", "Photograph each trick", "One photograph for each trick, with each card lying toward its player."],
  ["piles", "Photograph the won cards", "One photograph of each player's won cards."],
];

let step = 0; // the trick that is shown
let state = {};
let review = null; // the one that is shown
let looking = false; // this phone asked for a played deal, and shows that in place of any photographs

const begin = (layout) => send({ do: "BeginReview", layout });

addEventListener("done", ({ detail }) => {
  if (detail.name !== "LookThrough" && detail.name !== "CloseReview") return;
  looking = detail.name === "LookThrough";
  if (review) showPhotos(state);
});

const start = region("div", () => [
  h("h1", {}, "Score from photographs"),
  WAYS.map(([layout, label, hint]) =>
    h("div.panel.hinted", {}, h("button.act.main.wide", { onclick: () => begin(layout) }, label), quiet(hint)),
  ),
]);

const taking = region("div", ({ layout, about }) => [
  h("h1", {}, "Photographs"),
  buttons(
    Object.entries(LAYOUTS).map(([name, label]) => ({
      label,
      checked: name === layout,
      command: { do: "SetReview", layout: name },
    })),
  ),
  quiet(about),
  h(
    "div.actions",
    {},
    chooser("Take a photograph", { capture: "environment" }, add),
    chooser("Pick photographs", { multiple: true }, add),
  ),
]);

const taken = region("ol.shots", (all) =>
  all.map(({ name, picture: id, actions, whose, owners }, n) =>
    h(
      "li.panel",
      {},
      whose && h("h2", {}, whose),
      picture(id, name),
      h("p", {}, `${n + 1}. ${name}`),
      buttons(owners),
      buttons(actions),
    ),
  ),
);
const summary = h("summary");
const shots = h("details.panel", {}, summary, taken);

function stepper({ shown, n, count }) {
  const turn = (by, label, sign) => {
    const go = () => ((step = n + by), showPhotos(state));
    return h("button", { "aria-label": label, disabled: n + by < 0 || n + by >= count, onclick: go }, sign);
  };
  return [
    h(
      "div.stepper",
      {},
      turn(-1, "Earlier trick", "‹"),
      h("h2", {}, `Trick ${n + 1} of ${count}`),
      turn(1, "Later trick", "›"),
    ),
    parts.trick(shown.slots),
    h("p", {}, shown.story),
    quiet(shown.running),
    picture(shown.picture, `Trick ${n + 1}`),
  ];
}

const message = region("div", note, { role: "status" });
const asked = region("div", ({ text, picture: id, actions }) =>
  h("article.panel.question", {}, h("h2", {}, text), picture(id, "The photograph in question"), buttons(actions)),
);
const outcome = region(
  "div",
  ({ text, sure, nothing }) => [h(sure ? "p.status" : "p.unsettled", {}, text), quiet(nothing)],
  { role: "status" },
);
const alert = region("div", parts.alert, { role: "alert" });
const questions = region("div", (all) => all.map(parts.question));
const calls = region("div", parts.calls);
const trick = region("div", stepper);
const actions = region("div", ({ all, deals, history }) => [
  buttons(all),
  buttons(deals),
  history && h("div.actions", {}, parts.undoing(history)),
]);
const halves = h(
  "div.halves",
  {},
  h("div", {}, message, asked, taking, outcome, alert, questions, calls, actions),
  h("div", {}, trick, shots),
);
$("#photos").append(progress, start, halves);

function showReview({ id, photos, replay, question, ...rest }) {
  const count = replay?.tricks.length ?? 0;
  const n = Math.min(step, count - 1);
  const guessed = Boolean(question?.picture); // whose cards they are is not known yet
  message.show(rest.message);
  asked.show(question);
  taking.show(photos && { layout: photos.layout, about: photos.about });
  shots.hidden = !photos?.photos.length;
  if (question && (!question.picture || photos.layout === "piles")) shots.open = true; // it is the list that is asked about
  summary.textContent = photos
    ? `Photographs: ${photos.photos.length}` + (photos.unread ? `, ${photos.unread} being read` : "")
    : "";
  taken.show(photos?.photos);
  outcome.show(replay && !guessed && { text: replay.outcome, sure: replay.sure, nothing: count === 0 && replay.empty });
  alert.show(replay?.alert);
  questions.show(replay?.questions);
  calls.show(replay && { all: replay.calls, me: recall("player") });
  trick.show(count > 0 && !guessed && { shown: replay.tricks[n], n, count });
  const own = photos
    ? [{ label: "Players and rules…", command: { do: "SetReview" } }, ...photos.actions]
    : [{ label: "Close", command: { do: "CloseReview", review: id } }];
  const all = [...rest.actions.filter((each) => each.command), ...own];
  const history = (replay?.undo.command || replay?.redo.command) && { undo: replay.undo, redo: replay.redo };
  actions.show({ all, deals: replay?.deals.length > 1 ? replay.deals : [], history });
}

export function showPhotos(next) {
  if (state.review?.photos && next.review?.id !== state.review.id) holdBack();
  if (review && !review.photos && next.review?.photos && !next.played) looking = false; // it was closed meanwhile
  state = next;
  const shown = (looking && state.played) || state.review;
  if (shown?.id !== review?.id) step = 0;
  review = shown;
  start.show(!review);
  halves.hidden = !review;
  if (review) showReview(review);
}
