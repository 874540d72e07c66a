// A deal's calls: a chip for each, and under them the keys of the one that is to be made.

import { button, whenDone } from "./actions.js";
import { h, quiet, region } from "./dom.js";
import { tickBox } from "./fields.js";
import { redraw } from "./navigation.js";
import { arriving } from "./taps.js";

const MOST_CHIPS = 6; // that stay in view during the play; more would crowd the table out
const LONGEST_KEY = 4; // letters; a longer label takes the room of two keys

let tapped = ""; // the label of the call whose chip was tapped, until one of its keys is pressed
let switchedOn = ""; // the label of the call whose tick is on

whenDone(() => {
  if (!tapped && !switchedOn) return;
  tapped = "";
  switchedOn = "";
  redraw();
});

/**
 * @param {companion.Call} call
 * @param {boolean} open its keys are shown
 */
function chip(call, open) {
  function toggle() {
    tapped = tapped === call.label ? "" : call.label;
    redraw();
  }
  const attributes = { title: call.label, "aria-expanded": open };
  const made = call.made || h("span", { role: "img", "aria-label": "not yet" }, "·");
  const words = [h("small", {}, call.chip || call.label), h("b", {}, made)];
  return h("button.chip", { ...attributes, onclick: toggle }, words);
}

/** @param {companion.CallRound} round */
function oneChipForAll({ calls, about }) {
  function unfold() {
    tapped = calls[0].label;
    redraw();
  }
  const words = [h("small", {}, about), h("b", {}, "Change a call")];
  return h("button.chip", { "aria-expanded": false, onclick: unfold }, words);
}

/**
 * @param {companion.Action} action
 * @param {boolean} narrow it shares its row with a name, so "♥ Hearts" is shown by its sign alone
 */
function key(action, narrow) {
  const sign = narrow && /^\p{S}(?= )/u.exec(action.label)?.[0];
  const label = sign ? `${sign}\ufe0e` : action.label;
  const element = button({ ...action, label, main: false });
  element.setAttribute("aria-label", action.label);
  element.classList.toggle("suit-sign", Boolean(sign));
  element.classList.toggle("likeliest", action.main);
  element.classList.toggle("long", label.length > LONGEST_KEY);
  return element;
}

/** @param {companion.Group} row */
function keyRow({ label, actions }) {
  const wordy = actions.every((action) => action.label.length > LONGEST_KEY);
  const keys = actions.map((action) => key(action, Boolean(label)));
  const attributes = { role: "group", "aria-label": label || null, is: { labelled: label, wordy } };
  return h("div.keyrow", attributes, label && h("span", {}, label), keys);
}

/**
 * The keys of one call.
 * @param {companion.Call} call
 * @param {boolean} switched its tick is on
 */
function callKeys(call, switched) {
  /** @param {boolean} on */
  function setSwitch(on) {
    switchedOn = on ? call.label : "";
    redraw();
  }
  let rows = switched ? call.switched_rows : call.rows;
  if (rows.length === 0) rows = [{ label: "", actions: call.actions, apart: false }];
  const tick = call.switch && tickBox(call.switch, { checked: switched, "aria-label": call.switch }, setSwitch);
  const barred = rows.flatMap(({ actions }) => actions).find(({ command, hint }) => !command && hint);
  return h(
    "div.call",
    { role: "group", "aria-label": call.label },
    h("div.heading", {}, h("h2", {}, call.label), tick, quiet(barred?.hint)),
    rows.map(keyRow),
  );
}

/** @param {{round: companion.CallRound, open: number, switched: boolean}} shown `open` is -1 where no keys are */
function drawRound({ round, open, switched }) {
  if (open < 0 && round.calls.length > MOST_CHIPS) return oneChipForAll(round);
  const onlyOneToMake = round.calls.length === 1 && open === round.current;
  const chips = round.calls.map((call, n) => chip(call, n === open));
  return [
    !onlyOneToMake && h("div.chips", {}, chips),
    open >= 0 && quiet(round.about),
    open >= 0 && callKeys(round.calls[open], switched),
  ];
}

export const makeCallsRegion = () => region("div.calls", drawRound);
export const callsRegion = makeCallsRegion();

let lastOpen = ""; // the label of the call whose keys the table shows
let tappedSince = false; // this phone has tapped the calls since they were shown

function noteTap() {
  tappedSince = true;
}
callsRegion.addEventListener("click", noteTap, { capture: true });

/**
 * Where another screen has moved the calls on, the same keys are now someone else's.
 * @param {string} nowOpen
 */
function guardAgainstOthersCalls(nowOpen) {
  if (nowOpen === lastOpen) return;
  if (lastOpen && !tappedSince) arriving(callsRegion);
  lastOpen = nowOpen;
  tappedSince = false;
}

/**
 * Shows the calls, and returns whether one has its keys open.
 * @param {companion.CallRound | null} round
 * @param {boolean} asking nothing else asks before them
 * @param {typeof callsRegion} within the table's, unless another is given
 */
export function showCalls(round, asking, within = callsRegion) {
  if (!round) {
    within.show(null);
    return false;
  }
  let open = round.calls.findIndex(({ label }) => label === tapped);
  if (open < 0 && asking) open = round.current ?? -1;
  if (within === callsRegion) guardAgainstOthersCalls(round.calls[open]?.label ?? "");
  within.show({ round, open, switched: round.calls[open]?.label === switchedOn });
  return open >= 0;
}
