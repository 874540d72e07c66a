// Photographs of a deal, and its review, trick by trick.

import { buttons, request, send } from "./actions.js";
import { $, h, note, quiet, region } from "./dom.js";
import { recall } from "./memory.js";
import * as parts from "./parts.js";
import { picture } from "./pictures.js";
import { chooser, UPLOAD_WITHIN } from "./upload.js";

const LAYOUTS = { seats: "Tricks as they lie", row: "Tricks in rows", piles: "Won cards" };
const WAYS = [
  ["seats", "Photograph each trick", "One photograph for each trick, in the order of play."],
  ["piles", "Photograph the won cards", "One photograph of each player's won cards, in the order of the seats."],
];

let step = 0; // the trick that is shown
let review = null;
let uploads = Promise.resolve();
let unsent = [];

async function begin(layout) {
  if ((await send({ do: "BeginReview" })).refusal === "") await send({ do: "SetReview", layout });
}

/** One at a time, so that they keep their order. A failure on the way holds back the rest for the same reason. */
async function upload(files) {
  const refusals = [];
  files = [...unsent, ...files];
  for (unsent = []; files.length > 0; files.shift()) {
    progress.show({ busy: `Sending ${files[0].name}` + (files.length > 1 ? `, and ${files.length - 1} more…` : "…") });
    const reply = await request("/photo", { name: files[0].name }, files[0], UPLOAD_WITHIN);
    if (reply.refusal) refusals.push(reply.refusal);
    if (reply.passing) {
      unsent = files;
      break;
    }
  }
  progress.show({ refusals, left: unsent.length });
}

const add = (files) => (uploads = uploads.then(() => upload(files)));

const progress = region(
  "div",
  ({ busy, refusals = [], left }) => [
    quiet(busy),
    refusals.map(note),
    left > 0 && h("button.act.wide", { onclick: () => add([]) }, `Send the ${left} that did not go`),
  ],
  { role: "status" },
);

const start = region("div", () => [
  h("h1", {}, "Score from photographs"),
  WAYS.map(([layout, label, hint]) => h("div.panel.hinted", {}, h("button.act.main.wide", { onclick: () => begin(layout) }, label), quiet(hint))),
]);

const taking = region("div", ({ layout, about }) => [
  h("h1", {}, "Photographs"),
  buttons(Object.entries(LAYOUTS).map(([name, label]) => ({ label, checked: name === layout, command: { do: "SetReview", layout: name } }))),
  quiet(about),
  h("div.actions", {}, chooser("Take a photograph", { capture: "environment" }, add), chooser("Pick photographs", { multiple: true }, add)),
]);

const taken = region("ol.shots", (all) =>
  all.map(({ name, picture: id, actions }, n) => h("li.panel", {}, picture(id, name), h("p", {}, `${n + 1}. ${name}`), buttons(actions))),
);
const summary = h("summary");
const shots = h("details.panel", {}, summary, taken);

function stepper({ shown, n, count }) {
  const turn = (by, label, sign) => {
    const go = () => ((step = n + by), showPhotos({ review }));
    return h("button", { "aria-label": label, disabled: n + by < 0 || n + by >= count, onclick: go }, sign);
  };
  return [
    h("div.stepper", {}, turn(-1, "Earlier trick", "‹"), h("h2", {}, `Trick ${n + 1} of ${count}`), turn(1, "Later trick", "›")),
    parts.trick(shown.spots),
    h("p", {}, shown.story),
    quiet(shown.running),
    picture(shown.picture, `Trick ${n + 1}`),
  ];
}

const outcome = region("div", ([message, result, nothing]) => [result && h("p.status", {}, result), note(message), quiet(nothing)], { role: "status" });
const alert = region("div", parts.alert, { role: "alert" });
const questions = region("div", (all) => all.map(parts.question));
const calls = region("div", parts.calls);
const trick = region("div", stepper);
const actions = region("div", ({ all, deals, history }) => [buttons(all), buttons(deals), history && h("div.actions", {}, parts.undoing(history))]);
const halves = h("div.halves", {}, h("div", {}, taking, progress, outcome, alert, questions, calls, actions), h("div", {}, trick, shots));
$("#photos").append(start, halves);

export function showPhotos(state) {
  if (state.review?.id !== review?.id) [step, unsent] = [0, []];
  review = state.review;
  start.show(!review);
  halves.hidden = !review;
  if (!review) return progress.show(null);
  const { photos, replay } = review;
  const count = replay?.tricks.length ?? 0;
  const n = Math.min(step, count - 1);
  taking.show(photos && { layout: photos.layout, about: photos.about });
  shots.hidden = !photos?.photos.length;
  summary.textContent = photos ? `Photographs: ${photos.photos.length}` + (photos.unread ? `, ${photos.unread} being read` : "") : "";
  taken.show(photos?.photos);
  outcome.show([review.message, replay?.outcome, count === 0 && replay?.empty]);
  alert.show(replay?.alert);
  questions.show(replay?.questions);
  calls.show(replay && { all: replay.calls, me: recall("player") });
  trick.show(count > 0 && { shown: replay.tricks[n], n, count });
  const own = [photos && { label: "Players and rules…", command: { do: "SetReview" } }, { label: "Close", command: { do: "CloseReview" } }];
  const missing = own.filter((each) => each && !review.actions.some((given) => given.command?.do === each.command.do));
  const all = [...review.actions.filter((each) => each.command), ...missing];
  actions.show({ all, deals: replay?.deals.length > 1 ? replay.deals : [], history: replay?.undo.command && { undo: replay.undo, redo: replay.redo } });
}
