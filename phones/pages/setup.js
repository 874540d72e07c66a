// The set-up of a new game, a step at a time. The game can start from any step, as soon as it has its players.

import { available, button, buttons, formBody, hintedButton, largeButton, send, whenDone } from "./actions.js";
import { h, icon, quiet, region } from "./dom.js";
import { gameChoices } from "./home.js";
import { pageElement, redraw } from "./navigation.js";
import { cameraLink } from "./offer_camera.js";

/** @typedef {companion.SetupStep["name"]} StepName */

/** @type {Record<StepName, string>} */
const TABS = { game: "Game", players: "Players", rules: "Rules", camera: "Camera" };
/** @type {Record<string, string>} By the name of a seat's action. */
const SEAT_ICONS = { earlier: "M6 14l6-6 6 6", later: "M6 10l6 6 6-6", remove: "M7 7l10 10M17 7L7 17" };

/** @type {StepName | null} The step that this phone shows. It is null until a set-up has been shown. */
let step = null;
let namesAdded = 0; // each time, the field for a name is drawn afresh
let addsNames = ""; // the name of that field's command

/** @param {StepName} name */
function turnTo(name) {
  step = name;
  redraw();
  setupElement.firstElementChild?.scrollTo(0, 0);
}

whenDone((command) => {
  if (command.do !== addsNames) return;
  namesAdded += 1;
  redraw();
});

/** @param {companion.Action} action */
function seatButton(action) {
  if (!(action.name in SEAT_ICONS)) return button(action);
  const attributes = { "aria-label": action.label, disabled: !action.command };
  return h(
    "button.act.plain.icon",
    { ...attributes, onclick: () => send(action.command) },
    icon(SEAT_ICONS[action.name]),
  );
}

/** @param {companion.SetupSeat} shown */
function seat({ name, note, actions }) {
  return h("li.seat", {}, h("div", {}, h("b", {}, name), quiet(note)), actions.map(seatButton));
}

/** @param {companion.SetupPlayers} players */
function drawSeats({ about, seats }) {
  return [seats.length > 0 && h("ol.panel.seating", {}, seats.map(seat)), quiet(about)];
}

/** @param {companion.Action[]} known */
function drawKnown(known) {
  return known.length > 0 && [quiet("Or tap someone who has played here."), buttons(known)];
}

/** @param {{form: companion.Form, namesAdded: number}} shown */
const drawAdding = ({ form }) => formBody(form);

/** @param {companion.SetupRule} rule */
function ruleButton({ label, sentence, unusual, change }) {
  const words = [h("small", {}, label, unusual && h("b", {}, " · house rule")), " ", h("span", {}, sentence)];
  return h("button.act", { disabled: !change.command, onclick: () => send(change.command) }, words);
}

/** @param {companion.SetupRules} shown */
function drawRules({ presets, rules }) {
  const chosen = presets.find(({ checked }) => checked);
  const choices = available(presets).map((preset) => button(preset));
  return [h("div.actions", {}, choices), quiet(chosen?.hint), h("div.panel.list.rules", {}, rules.map(ruleButton))];
}

/** @param {companion.CameraCheck} check */
function cameraCheck({ label, passed, advice }) {
  let verdict = "not yet";
  if (passed !== null) verdict = passed ? "✓" : "will not do";
  return h("li", { is: { passed } }, h("b", {}, label), " ", h("span", {}, verdict), quiet(advice));
}

/** @param {companion.SetupCamera} camera */
function drawCamera({ choices, next_step, checks, actions }) {
  const sources = available(choices).map((choice) => hintedButton(choice));
  return [
    h("div.stack", {}, sources, cameraLink()),
    h("p.verdict", { role: "status" }, next_step),
    checks.length > 0 && h("ul.panel.checks", {}, checks.map(cameraCheck)),
    buttons(available(actions)),
  ];
}

/** @param {{title: string, cancel: companion.Action, steps: companion.SetupStep[], shown: StepName}} head */
function drawHead({ title, cancel, steps, shown }) {
  const leave = button(cancel);
  leave.classList.add("plain");
  const tabs = steps.map(({ name }) => {
    return h("button", { "aria-current": name === shown ? "step" : null, onclick: () => turnTo(name) }, TABS[name]);
  });
  return [
    h("div.heading", {}, h("h1", {}, title), cancel.command && leave),
    steps.length > 1 && h("div.tabs", { role: "group", "aria-label": "Steps" }, tabs),
    h("h2", {}, steps.find(({ name }) => name === shown)?.title),
  ];
}

/** @param {{start: companion.Action, next?: StepName}} foot */
function drawFoot({ start, next }) {
  const onward = next && h("button", { onclick: () => turnTo(next) }, `${TABS[next]} ›`);
  return [quiet(!start.command && start.hint), h("div.starting", {}, largeButton(start), onward)];
}

const head = region("div.stack", drawHead);
const games = region("div", gameChoices);
const adding = region("div.adding", drawAdding);
const known = region("div.stack", drawKnown);
const seats = region("div.stack", drawSeats);
const rules = region("div.stack", drawRules);
const camera = region("div.stack", drawCamera);
const foot = region("div.stack", drawFoot);
export const setupElement = pageElement([head, games, adding, known, seats, rules, camera], foot);

/**
 * Where a set-up opens: at what keeps it from starting, or else at the players.
 * @param {companion.SetupStep[]} steps
 */
function firstStep(steps) {
  const first = steps.find(({ problem }) => problem) ?? steps.find(({ name }) => name === "players") ?? steps[0];
  return first.name;
}

/** @param {companion.SetupScreen | null} setup */
export function showSetup(setup) {
  if (!setup) {
    step = null;
    return;
  }
  const names = setup.steps.map(({ name }) => name);
  const shown = step && names.includes(step) ? step : firstStep(setup.steps);
  step = shown;
  const players = shown === "players" ? setup.players : null;
  addsNames = players?.add.command?.do ?? "";
  head.show({ title: setup.title, cancel: setup.cancel, steps: setup.steps, shown });
  games.show(shown === "game" && setup.games);
  adding.show(players && { form: players.add, namesAdded });
  known.show(players?.known);
  seats.show(players);
  rules.show(shown === "rules" && setup.rules);
  camera.show(shown === "camera" && setup.camera);
  foot.show({ start: setup.start, next: names[names.indexOf(shown) + 1] });
}
