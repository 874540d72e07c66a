// The board after the hand: one deal with all hands open, to step through. companion/board.py says what it draws.

import { button, send, whenDone } from "./actions.js";
import { face } from "./cards.js";
import { asImagined, asPlayed, drawPosition, momentSign, momentsAt, playedKey } from "./deal_position.js";
import { timeline } from "./deal_timeline.js";
import { h, quiet, region, say } from "./dom.js";
import { redraw } from "./navigation.js";
import { film } from "./pictures.js";

const PLAYING_PACE = 900; // ms for each card
const FIGURES = "Each figure is the tricks that its side then takes, at best play with all hands open.";

/** @type {companion.DealBoard | null} */
let board = null;
let step = 0;
let moved = false; // a person has chosen a step since this deal came up
let trying = false; // the what-if is shown here; it is shared, and each screen chooses
let player = 0; // the timer, while it plays by itself

function stopPlaying() {
  clearInterval(player);
  player = 0;
}

/**
 * Shows a step of the record.
 * @param {number} wanted
 * @param {boolean} playing by itself; otherwise that stops
 */
function goTo(wanted, playing = false) {
  const last = (board?.steps.length ?? 1) - 1;
  step = Math.max(Math.min(wanted, last), 0);
  moved = true;
  trying = false;
  if (step === last || !playing) stopPlaying();
  redraw();
}

/** @param {number} direction to the end of the next trick, or of the one before */
function skip(direction) {
  const ends = (board?.tricks ?? []).map(({ cards }) => cards[cards.length - 1].step);
  if (direction > 0) goTo(ends.find((end) => end > step) ?? step);
  else goTo(ends.findLast((end) => end < step) ?? 0);
}

function playOn() {
  const isSeen = stage.offsetParent && !document.querySelector("dialog[open]");
  goTo(isSeen ? step + 1 : step, Boolean(isSeen));
}

function togglePlaying() {
  if (player) {
    goTo(step);
    return;
  }
  player = setInterval(playOn, PLAYING_PACE);
  const isAtEnd = step + 1 === board?.steps.length;
  goTo(isAtEnd ? 0 : step + 1, true);
}

function seeWhatIf() {
  stopPlaying();
  trying = true;
  redraw();
  stage.scrollIntoView({ block: "start" });
}

whenDone((command) => {
  if (command.do === "TryLine") seeWhatIf();
});

/** @param {{trick: companion.BoardTrick, moments: companion.Moment[]}} shown */
function trickLine({ trick, moments }) {
  const keys = trick.cards.map((played) => {
    const marks = { took: played.took, moment: momentsAt(moments, played.step)[0] };
    return playedKey(played, marks, { "data-step": played.step, onclick: () => choose(played.step) });
  });
  const remarks = trick.cards
    .flatMap((played) => momentsAt(moments, played.step))
    .map((moment) => h("button.to-moment", { onclick: () => choose(moment.step) }, momentSign(moment), moment.text));
  return h("li", {}, h("p", {}, trick.story), h("div.line-of-cards", {}, keys), remarks);
}

/** @param {number} chosen in the list, from where the felt may be out of sight */
function choose(chosen) {
  goTo(chosen);
  stage.scrollIntoView({ block: "start" });
}

/** @param {{tricks: companion.BoardTrick[], moments: companion.Moment[]}} deal */
const drawTricks = ({ tricks, moments }) => tricks.map((trick) => trickLine({ trick, moments }));

/** @param {companion.Choice} choice */
function choiceKey({ card, command, tricks, best }) {
  const figure = tricks !== null && h("small", {}, tricks, h("span.unseen", {}, best ? "tricks, the most" : "tricks"));
  const attributes = { is: { took: best }, onclick: () => send(command) };
  return h("button.played", attributes, h("span.unseen", {}, "Play the"), face(card), figure);
}

/** @param {companion.WhatIf} whatIf */
function drawWhatIf({ text, choices, actions }) {
  const hasFigures = choices.some(({ tricks }) => tricks !== null);
  const waysBack = actions.map((action) => button(action));
  return [
    h("p.verdict", { role: "status" }, `What if… ${text}`),
    h("div.line-of-cards", {}, choices.map(choiceKey)),
    quiet(hasFigures && FIGURES),
    h("div.actions", {}, waysBack),
  ];
}

/** @param {companion.Action[]} actions */
const drawStepActions = (actions) => actions.map((action) => button(action));

/** @param {{id: string, trick: number}} shown */
const drawPicture = ({ id, trick }) => film(id, `Trick ${trick}`);

/** @param {companion.MakeableTable} table */
function drawMakeable({ title, trumps, rows }) {
  const headings = trumps.map((trump) => h("th", { scope: "col" }, trump));
  const lines = rows.map(({ declarer, tricks }) => {
    const figures = tricks.map((count) => h("td", {}, String(count)));
    return h("tr", {}, h("th", { scope: "row" }, declarer), figures);
  });
  return h("table.makeable", {}, h("caption", {}, title), h("tbody", {}, h("tr", {}, h("td"), headings), lines));
}

/** @param {string[]} notes */
const drawNotes = (notes) => notes.map(quiet);

/**
 * @param {string} sign
 * @param {string} name
 * @param {() => void} act
 */
const stepKey = (sign, name, act) => h("button", { "aria-label": name, onclick: act }, sign);

/** The page opens on the verdict. Once a key is pressed, the felt and the picture matter more. */
function bringIntoView() {
  const lowest = trickPicture.firstChild ? trickPicture : stage;
  const isHidden = lowest.getBoundingClientRect().bottom > stepKeys.getBoundingClientRect().top;
  if (isHidden) stage.scrollIntoView({ block: "start" });
}

const position = region("div", drawPosition);
const stepActions = region("div.actions", drawStepActions);
const trickPicture = region("div.trick-picture", drawPicture);
const running = h("p.quiet");
const line = timeline(goTo);
const notes = region("div", drawNotes);
const makeable = region("div.panel", drawMakeable);
const stage = h("div.stack.stage", {}, position);
const tricks = region("ol.trick-list", drawTricks, { "aria-label": "The tricks" });
const words = h("p.step-words", { "aria-live": "polite" });
const play = h("button.play", { onclick: togglePlaying });
const stepKeys = h(
  "div.stack",
  {},
  words,
  h(
    "div.stepper",
    { onclick: bringIntoView },
    stepKey("«", "Earlier trick", () => skip(-1)),
    stepKey("‹", "Back one card", () => goTo(step - 1)),
    play,
    stepKey("›", "On one card", () => goTo(step + 1)),
    stepKey("»", "Later trick", () => skip(1)),
  ),
);
const whatIfKeys = region("div.stack.what-if", drawWhatIf);
const toWhatIf = h("button", { onclick: seeWhatIf }, "See the what-if");
const ofTheRecord = h("div.stack", {}, line, trickPicture, running, stepActions, toWhatIf);

/** The parts of the board, for the page to place: `keys` belongs in its dock. */
export const dealParts = {
  table: h("div.stack", {}, stage, ofTheRecord, notes, makeable),
  tricks,
  keys: h("div.stack", {}, stepKeys, whatIfKeys),
};

addEventListener("keydown", (event) => {
  const isTyping = /** @type {Element} */ (event.target).closest("input, select, textarea, dialog");
  if (isTyping || !stepKeys.offsetParent || event.altKey || event.metaKey) return;
  if (event.key === "ArrowLeft") goTo(step - 1);
  if (event.key === "ArrowRight") goTo(step + 1);
});

/** @param {companion.DealBoard} shown */
function showStep(shown) {
  const { text, trick: number, what_if: whatIf } = shown.steps[step];
  const trick = shown.tricks[number - 1];
  const justPlayed = trick.cards.find((played) => played.step === step);
  const isTaken = justPlayed === trick.cards.at(-1);
  const moments = momentsAt(shown.moments, step);
  const sentences = moments.map((moment) => moment.text);
  if (!moments.some(({ kind }) => kind === "cost")) sentences.unshift(text); // a cost names its card itself
  say(words, sentences.join(" "));
  say(play, player ? "Pause" : "Play");
  say(running, [shown.trumps && `${shown.trumps}.`, isTaken && trick.running].filter(Boolean).join(" "));
  line.show(shown, step);
  trickPicture.show(trick.picture ? { id: trick.picture, trick: number } : null);
  const correct = { label: "Correct…", command: justPlayed?.command ?? null };
  stepActions.show(/** @type {companion.Action[]} */ (whatIf ? [correct, whatIf] : [correct]));
  for (const key of tricks.querySelectorAll("[data-step]")) {
    key.setAttribute("aria-current", key.getAttribute("data-step") === String(step) ? "step" : "false");
  }
}

/** @param {companion.DealBoard | null} shown */
export function showDeal(shown) {
  if (shown?.id !== board?.id) {
    moved = false;
    trying = false;
    stopPlaying();
  }
  const whatIfHasEnded = board?.what_if && !shown?.what_if;
  if (whatIfHasEnded) trying = false;
  board = shown;
  for (const part of Object.values(dealParts)) part.hidden = !shown;
  if (!shown) return;
  const hasSteps = shown.steps.length > 0;
  step = Math.max(Math.min(moved ? step : shown.start, shown.steps.length - 1), 0);
  const whatIf = trying ? shown.what_if : null; // the reply to its command may come before the state that has it
  stage.hidden = !hasSteps && shown.hands.length === 0;
  ofTheRecord.hidden = !hasSteps || Boolean(whatIf);
  stepKeys.hidden = !hasSteps || Boolean(whatIf);
  dealParts.keys.hidden = !hasSteps;
  notes.hidden = Boolean(whatIf);
  makeable.hidden = !shown.makeable || Boolean(whatIf);
  makeable.show(shown.makeable);
  toWhatIf.hidden = !shown.what_if;
  position.show(whatIf ? asImagined(whatIf) : asPlayed(shown, step));
  whatIfKeys.show(whatIf);
  const focusIsLost = !(/** @type {HTMLElement} */ (document.activeElement).offsetParent);
  if (whatIf && focusIsLost) whatIfKeys.querySelector("button")?.focus({ preventScroll: true });
  tricks.show({ tricks: shown.tricks, moments: shown.moments });
  notes.show(shown.graph ? [shown.graph.summary, ...shown.notes] : shown.notes);
  if (hasSteps) showStep(shown);
}
